//! The table of questions about someone's operation.

use broker_engine::{Effect, Field, Sentence, State, Status, impl_named};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// The answer "I don't know".
pub const UNKNOWN: &str = "unknown";

/// Each one's id is its key in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum OwnQuestion {
    #[strum(message = "Where is that target?")]
    Environment,
    #[strum(message = "What is the most that it does there?")]
    Effect,
    #[strum(message = "How many things can one call reach?")]
    ObjectCount,
    #[strum(message = "Whose login does it run under today?")]
    Identity,
    #[strum(message = "Where does the program that does it run?")]
    WorkerIsolated,
    #[strum(message = "Who checks that it worked?")]
    IndependentVerification,
    #[strum(message = "Has anyone tried undoing it?")]
    RecoveryVerified,
    #[strum(message = "What happens if no reply comes?")]
    AutomaticRetry,
    #[strum(message = "What does a person do before it runs?")]
    Approval,
    #[strum(message = "What has the agent read when it asks?")]
    Provenance,
}

impl_named!(OwnQuestion, "question");

impl OwnQuestion {
    /// Each answer's value in the file, and its words. "I don't know" is always one more.
    pub fn choices(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Environment => &[
                ("offline", "among saved copies (offline)"),
                ("lab", "in a test system (a lab)"),
                ("production", "in real use (production)"),
            ],
            Self::Effect => &[
                ("none", "only thinks over saved copies"),
                ("read", "reads"),
                ("reversible_change", "makes a change that can be undone"),
                ("delete", "deletes, or cannot be undone (pays, sends)"),
                ("credential_reset", "resets a password or key"),
                ("privilege_change", "changes rights"),
                ("broad_data_access", "copies everything"),
                ("shell", "runs any command"),
            ],
            Self::ObjectCount => &[],
            Self::Identity => &[
                ("narrow", "one for this job alone, or none"),
                ("broad", "a service's, which can do much more"),
                ("ambient", "a person's own"),
            ],
            Self::WorkerIsolated => {
                &[("true", "apart, with no other login in reach"), ("false", "on a machine that has other logins")]
            }
            Self::IndependentVerification => {
                &[("true", "a separate program reads the target"), ("false", "nobody, or only the tool itself")]
            }
            Self::RecoveryVerified => &[("true", "yes, and it worked"), ("false", "no")],
            Self::AutomaticRetry => &[("false", "it stops"), ("true", "it is sent again by itself")],
            Self::Approval => &[
                ("bound", "signs the exact details"),
                ("generic", "clicks yes on “Are you sure?”"),
                ("none", "nothing"),
            ],
            Self::Provenance => &[
                ("trusted", "only what we wrote"),
                ("raw_untrusted", "text that others can write, such as mail or tickets"),
                ("reader_output", "only a few fields, which another model took from such text"),
                ("checked_output", "those fields, after a check"),
            ],
        }
    }

    /// What the broker makes of its answer, in today's request: the level, or the word of the gate that asks about it.
    pub fn finding(self, today: &State) -> Option<Sentence> {
        let decision = today.decide();
        if self == Self::Effect {
            let is_drawn_as_deletion = today.resolve().contract()?.effect == Effect::Delete;
            let note = if is_drawn_as_deletion { " Whatever cannot be undone is drawn as a deletion." } else { "" };
            let level = decision.level;
            return Some(Sentence::verbatim(format!("That is {level}, {}. {}{note}", level.label(), level.gives())));
        }
        let result = decision.gate(*self.id().parse::<Field>().ok()?.gates().first()?)?;
        match result.status {
            Status::Pass if self == Self::ObjectCount => Some("That becomes your contract's cap, so make it as small as the job allows. No gate can tell whether it is too many.".into()),
            Status::Pass => Some(Sentence::verbatim(format!("The {} gate passes.", result.gate.label()))),
            Status::Fail => {
                Some(Sentence::verbatim(format!("The {} gate fails. ", result.gate.label())).then(result.gist()))
            }
            Status::NotApplicable => Some(Sentence::verbatim(format!(
                "At {}, the {} gate is not asked.",
                decision.level,
                result.gate.label()
            ))),
        }
    }

    /// Whether the answer can change the verdict or the picture of an operation with this effect.
    pub fn matters_for(self, effect: Effect) -> bool {
        match self {
            Self::Environment | Self::Effect | Self::Identity | Self::Provenance => true,
            Self::ObjectCount | Self::WorkerIsolated | Self::IndependentVerification | Self::AutomaticRetry => {
                effect != Effect::None
            }
            Self::Approval => !matches!(effect, Effect::None | Effect::Read),
            Self::RecoveryVerified => effect == Effect::ReversibleChange,
        }
    }
}
