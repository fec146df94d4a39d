//! What the stage shows, worked out from a record. It decides nothing, so it cannot disagree with the engine, and it
//! knows no browser.
//!
//! ```
//! use broker_engine::{Gate, Scenario, State};
//! use broker_stage::{Proposal, Scene};
//!
//! let record = State::new(Scenario::find("production-delete")?).run(&[])?;
//! let picture = Scene::of(record).picture(None);
//! assert_eq!(picture.proposal, Proposal::StoppedAt(Gate::HighImpact));
//! assert_eq!(picture.target.caption, "Untouched");
//! # Ok::<(), broker_engine::InputError>(())
//! ```

mod bar;
mod cast;
mod drawing;
mod false_beliefs;
mod figures;
mod group;
mod headline;
mod icon;
mod message;
mod named_gates;
mod objects;
mod picture;
mod plane_by_plane;
mod record_lines;
mod record_outline;
mod request;
mod scene;
mod term;
mod ticket;
mod trail;

pub use bar::{Answer, Bar};
pub use cast::{NaiveLane, Signer, Verifier};
pub use drawing::{Anchor, Drawing, Mark};
pub use false_beliefs::FalseBeliefs;
pub use figures::{
    asking::{Round, RoundEnding},
    catalog::ToolShelf,
    inheritance::Inheritance,
    ladder::Rung,
    limits::LimitPicture,
    look_up::LookUp,
    permit_uses::PermitUse,
    planes::PlanesPicture,
    record_parts::ProvenPart,
    silence::{AfterSilence, SilentWorld},
    swap::{Swap, SwapEnding},
};
pub use group::Group;
pub use headline::{Headline, Mood};
pub use icon::{Icon, Ink, Shape};
pub use message::Message;
pub use named_gates::NamedGates;
pub use objects::{Fate, Objects};
pub use picture::{Picture, Proposal};
pub use record_lines::RecordLine;
pub use record_outline::RecordPart;
pub use request::level_words;
pub use scene::{Scene, Withheld};
pub use term::Term;
pub use ticket::{Cargo, Station, TicketPicture};
