//! The policy engine of Execution Broker Lab: how an AI agent's proposal becomes authority, and what stops it.
//!
//! It is a teaching model. It has no browser, clock, randomness or I/O, so the same state always gives the same bytes.
//!
//! ```
//! use broker_engine::{Field, Gate, Scenario, State, Verdict, Verification, VerifyResult, json};
//!
//! let mut state = State::new(Scenario::find("lab-canary")?);
//! assert_eq!(state.decide().verdict, Verdict::Allow);
//!
//! // Take one safeguard away, and the broker holds the request.
//! state.set(Field::RecoveryVerified, "false")?;
//! let decision = state.decide();
//! assert_eq!(decision.verdict, Verdict::Hold);
//! assert_eq!(decision.main_cause().map(|cause| cause.gate), Some(Gate::Recovery));
//!
//! // A refusal gets a record too, which anyone can check by replay.
//! let file = json::pretty(state.record().json());
//! assert_eq!(Verification::of_file(file.as_bytes()).result, VerifyResult::Verified);
//! # Ok::<(), broker_engine::InputError>(())
//! ```

mod error;
mod evidence;
mod execution;
mod fields;
mod fix;
mod incident;
mod input_limits;
pub mod json;
mod kit;
mod limit;
mod link;
mod log;
pub mod named;
mod policy;
mod proof;
mod proposal;
mod scenario;
#[cfg(test)]
mod schemas;
mod sentence;
mod short_contract;
mod state;
mod text;
mod wording;
mod world;

pub use error::{InputError, Mistakes};
pub use evidence::{
    record::Record,
    verify::{Verification, VerifyResult, first_difference},
};
pub use execution::{
    capability::Permit,
    design::{Canary, Design, Exposure, Role, RolePart, TicketResult, TicketRun},
    estate::{Estate, Holding},
    fault::Fault,
    harm::{Harm, HarmKind},
    ledger::Refusal,
    naive::{NaiveRun, NaiveStep},
    run::{Check, Outcome, Run},
    target::TargetState,
    ticket::{Ticket, Update},
};
pub use fields::{
    edit::Edit,
    kind::FieldKind,
    setup::{ApprovalKind, Provenance},
    table::Field,
};
pub use fix::Fix;
pub use incident::Incident;
pub use input_limits::{MAX_FILE_BYTES, MAX_MINUTE, check_size, check_text_length};
pub use kit::{
    contract::{policy_contract, policy_contract_for},
    matrix::{Claim, EVIDENCE_MATRIX, MatrixRow},
    spreadsheet::spreadsheet,
    worksheet::Worksheet,
};
pub use limit::{
    beliefs::{CostOfBeliefs, FalseBelief},
    kind::Limit,
};
pub use link::{Link, LinkWith, OptionKey, OptionValue, RecordKey};
pub use log::{Event, EventKind, Plane};
pub use policy::{
    decision::{Decision, GateResult, Status},
    gates::{Gate, Verdict},
    resolve::{Level, Resolved},
    version::POLICY_VERSION,
};
pub use proof::{Found, Proof, ProofReport, properties::Property};
pub use scenario::{Scenario, file::Story};
pub use sentence::{Part, Sentence};
pub use short_contract::FilledContract;
pub use state::{
    State,
    card::{ApprovalCard, CardFact},
    terms::Terms,
};
pub use text::{Decoded, decode};
pub use wording::{counted, first_few, grouped, listed, plural, shortened, visible, visible_line};
pub use world::{Asset, Contract, Effect, Emitted, Environment, Identity, IdentityClass, Window, World};
