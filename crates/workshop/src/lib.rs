//! The workshop of Execution Broker Lab: build a policy for an agent's tools, and replay whole traces through it.
//!
//! Like the engine, it has no browser, clock, randomness or I/O.
//!
//! ```
//! use broker_workshop::{BuiltIn, Replay};
//!
//! // As the agent ships, nothing is checked.
//! let workshop = BuiltIn::Coding.open();
//! assert_eq!(Replay::of(&workshop).totals.stopped, 0);
//!
//! // A good policy gets every job done, with no harm.
//! assert!(workshop.par().is_some_and(|par| par.meets_goal()));
//! ```

mod built_in;
mod cautions;
mod draft;
mod draft_history;
mod duty;
mod file;
mod gates;
mod guide;
mod hidden;
mod import;
mod labels;
mod ladder;
mod limits;
mod marks;
mod par;
mod places;
mod policy;
mod policy_change;
mod probe;
mod reading;
mod remedy;
mod replay;
mod report;
mod rules;
mod scope;
mod share;
mod stopping;
mod suggest;
mod summary;
mod targets;
mod tool;
mod trace;
mod waiver;
mod words;
mod workshop;

pub use built_in::BuiltIn;
pub use cautions::Accepted;
pub use draft::{
    PolicyDraft,
    places::DraftedPlace,
    waiver_offers::{PricedWaiver, WaiverCost, WaiverOffers},
};
pub use draft_history::DraftHistory;
pub use duty::Duty;
pub use gates::{Gates, Position, TraceGate};
pub use guide::{GuideStep, StepState};
pub use hidden::{Shown, reveal};
pub use import::{
    contents::{Contents, Imported},
    notes::{Note, NoteKind},
    reader::Reader,
};
pub use labels::{Label, Labels};
pub use limits::{MAX_CALLS, MAX_INPUT_BYTES, MAX_PLACES, MAX_TARGETS, MAX_TOOLS, MAX_WORKSHOP_FILE_BYTES};
pub use marks::Marks;
pub use par::{Par, Standing};
pub use places::Place;
pub use policy_change::PolicyChange;
pub use probe::{
    paths::{AttackPath, PathKind, Probe, ProbedPolicy},
    prober::Prober,
};
pub use remedy::Remedy;
pub use replay::{
    Replay,
    judge::Replayer,
    results::{Judged, TraceReplay, TraceResult},
    score::Totals,
    survey::{Matched, PlaceUse, Survey, Uncovered},
    timeline::{Moment, Reason, Timeline},
};
pub use report::{Report, ReportCheck};
pub use rules::Rules;
pub use scope::kind::TargetKind;
pub use share::{Audience, Shared, SharedValue};
pub use summary::Summary;
pub use targets::TargetRule;
pub use tool::{Argument, JsonType, Listing, Suggestion, Tool, level_meaning};
pub use trace::{Call, NamedServer, Origin, Trace};
pub use waiver::Waiver;
pub use workshop::{ProbedLogs, Workshop};
