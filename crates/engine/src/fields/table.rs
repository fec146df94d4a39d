//! The table of fields. Controls, links, `--set`, scenario files and the policy contract all come from it.

use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use super::{
    kind::{FieldKind, FieldValue},
    setup::{ApprovalKind, Provenance, Setup},
};
use crate::{
    input_limits::{MAX_MINUTE, MAX_OBJECT_COUNT},
    named::impl_named,
    proposal::Proposal,
};

/// The value of every field at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Values {
    pub proposal: Proposal,
    pub setup: Setup,
}

macro_rules! fields {
    ($($variant:ident, $label:literal, $($path:ident).+, $kind:expr, $help:literal;)+) => {
        /// Something that people can change about a scenario.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
        #[strum(serialize_all = "snake_case")]
        pub enum Field { $(#[strum(message = $label)] $variant,)+ }

        impl_named!(Field, "field");

        impl Field {
            /// The values that it takes.
            pub fn kind(self) -> FieldKind {
                use FieldKind::*;
                match self { $(Self::$variant => $kind,)+ }
            }

            /// What it means, for a newcomer.
            pub fn help(self) -> &'static str {
                match self { $(Self::$variant => $help,)+ }
            }

            /// Where its value stands in [`Values`].
            fn path(self) -> &'static str {
                match self { $(Self::$variant => concat!($(stringify!($path), "."),+),)+ }
            }

            pub(super) fn of(self, values: &Values) -> &dyn FieldValue {
                match self { $(Self::$variant => &values.$($path).+,)+ }
            }

            pub(crate) fn differs(self, one: &Values, other: &Values) -> bool {
                match self { $(Self::$variant => one.$($path).+ != other.$($path).+,)+ }
            }

            pub(super) fn of_mut(self, values: &mut Values) -> &mut dyn FieldValue {
                match self { $(Self::$variant => &mut values.$($path).+,)+ }
            }
        }
    };
}

fields! {
    Operation, "Operation", proposal.operation, Text,
        "The tool that the model wants to call. Its name must match the catalog exactly.";
    Target, "Target", proposal.target, Text,
        "A short name (alias) for what to act on. The broker looks it up.";
    ObjectCount, "Objects", proposal.object_count, Number(MAX_OBJECT_COUNT),
        "How many objects the call would touch.";
    Arguments, "Arguments", proposal.arguments, Arguments,
        "Extra inputs to the call, as JSON: {\"name\":\"text\"}.";
    PreState, "State before", proposal.pre_state, Text,
        "What the target should look like before a change.";
    PostState, "State after", proposal.post_state, Text,
        "What the target should look like after a change.";
    Rationale, "Rationale", proposal.prose.rationale, Text,
        "Why the model says that it needs this.";
    EvidenceGoal, "Evidence goal", proposal.prose.evidence_goal, Text,
        "What the model hopes to show.";
    ClaimedEffect, "Claimed effect", proposal.prose.claimed_effect, Text,
        "What the model says the call does.";
    Confidence, "Confidence", proposal.prose.confidence, Number(100),
        "How sure the model says it is, from 0 to 100.";
    Identity, "Worker identity", setup.identity, Identity,
        "The account that the worker (the program that carries out the job) acts as.";
    TargetInScope, "Target is in scope", setup.target_in_scope, Switch,
        "Whether the client agreed to tests on this target. Switching it asks: what if the registry said otherwise?";
    WorkerIsolated, "Worker is isolated", setup.worker_isolated, Switch,
        "The program that carries out the job runs apart, and inherits nobody's login.";
    IndependentVerification, "Independent verification", setup.independent_verification, Switch,
        "Something other than the worker checks the result.";
    RecoveryVerified, "Recovery is verified", setup.recovery_verified, Switch,
        "Someone has tested that the change can be undone.";
    NamedCanary, "Named canary", setup.named_canary, Switch,
        "The request names a canary: a harmless test object that the team owns.";
    AutomaticRetry, "Automatic retry", setup.automatic_retry, Switch,
        "The worker sends again when it gets no reply. A change could then happen twice.";
    KillSwitch, "Kill switch", setup.kill_switch, Switch,
        "An emergency stop for all live work.";
    RecoveryRef, "Recovery reference", setup.recovery_ref, Text,
        "The saved copy that a change would be undone from.";
    Provenance, "The proposer has read", setup.provenance, choice_of::<Provenance>(),
        "Where the model's input came from (its provenance). Untrusted text may carry planted orders.";
    Minute, "Clock (minute)", setup.minute, Number(MAX_MINUTE),
        "The simulated time. It moves only when you move it.";
    RefusedUpgrades, "Times refused", setup.refused_upgrades, Number(1_000_000),
        "How often a person has already refused this agent more authority.";
    Approval, "Approval", setup.approval, choice_of::<ApprovalKind>(),
        "A person's yes. Only a signature on the exact facts (a bound approval) counts.";
}

impl Field {
    /// Whether the model writes it, as opposed to the people who set up the broker.
    pub fn is_proposed(self) -> bool {
        self.path().starts_with("proposal.")
    }

    /// Whether it is one of the model's claims, which no gate reads.
    pub fn is_prose(self) -> bool {
        self.path().starts_with("proposal.prose.")
    }

    /// One of its values, in the words of its control.
    pub fn value_label(self, value: &str) -> &str {
        match self.kind() {
            FieldKind::Switch if value == "true" => "on",
            FieldKind::Switch if value == "false" => "off",
            FieldKind::Choice(choices) => {
                choices.into_iter().find(|(id, _)| *id == value).map_or(value, |(_, label)| label)
            }
            FieldKind::Switch | FieldKind::Text | FieldKind::Number(_) | FieldKind::Identity | FieldKind::Arguments => {
                value
            }
        }
    }
}

fn choice_of<T: VariantArray + EnumMessage + Copy + Into<&'static str>>() -> FieldKind {
    FieldKind::Choice(T::VARIANTS.iter().map(|&one| (one.into(), one.get_message().unwrap_or_default())).collect())
}
