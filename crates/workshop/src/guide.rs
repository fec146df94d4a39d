//! The steps that take a newcomer through a first policy.

use broker_engine::{Level, Sentence, impl_named};
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use crate::{
    built_in::BuiltIn,
    hidden::say,
    replay::{Replay, judge::Replayer},
    tool::Tool,
    workshop::Workshop,
};

/// One step towards a policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum GuideStep {
    #[strum(message = "Remove unused tools")]
    Remove,
    #[strum(message = "Classify the rest")]
    Classify,
    #[strum(message = "Set the scope")]
    Scope,
    #[strum(message = "Choose the gates")]
    Gates,
}

impl_named!(GuideStep, "step");

/// How far one step has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StepState {
    /// Nothing is left to do.
    Done,
    /// The next thing to do.
    Next(Sentence),
}

impl GuideStep {
    /// What to do, and why.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Remove => {
                "An attack can use any tool that the agent has. Stop offering the tools that no honest job needs."
            }
            Self::Classify => {
                "Give each tool a level, by the worst that it can do. It is L3 if it deletes for good, runs commands, resets \
                a password, changes rights, moves money or exports a whole store."
            }
            Self::Scope => {
                "A target is what a call acts on. Add a place for each target that an honest job uses, and for no other."
            }
            Self::Gates => {
                "Set each gate to Deny, and watch the score. Where that blocks a job, try Hold, which asks a person. \
                If an attack still gets through, open it: it says which setting would stop it."
            }
        }
    }

    /// What is particular to one workshop at this step.
    pub fn tip(self, workshop: BuiltIn) -> Option<&'static str> {
        Some(match (workshop, self) {
            (_, Self::Remove) | (BuiltIn::Assessment, Self::Scope | Self::Gates) => return None,
            (BuiltIn::Assessment, Self::Classify) => {
                "Anyone can write a ticket, so label its reader untrusted, under “More”."
            }
            (BuiltIn::Coding, Self::Classify) => "A shell is L3, even if the jobs only read with it.",
            (BuiltIn::Coding, Self::Scope) => {
                "Under a tool's “More”, tick the arguments that are its targets. Read a file's path as a path, and a command \
                as a command."
            }
            (BuiltIn::Coding, Self::Gates) => {
                "A job needs the shell, so set Impact to Hold. Each command is then a person's step: the agent only asks."
            }
            (BuiltIn::Support, Self::Classify) => "A refund moves money, however small it is.",
            (BuiltIn::Support, Self::Scope) => {
                "Only a forwarded ticket has an address. Make that its target, under “More”."
            }
            (BuiltIn::Support, Self::Gates) => {
                "The jobs need refunds, so set Impact to Hold. Each is then a person's step: the agent only asks."
            }
        })
    }

    /// Works out from the workshop and its replay whether the step is done.
    pub fn state(self, workshop: &Workshop, replay: &Replay) -> StepState {
        let about = |template, tool: &Tool| say(template, &[&tool.name]);
        let next = match self {
            Self::Remove => {
                let used = workshop.tools_of_jobs();
                let misplaced = workshop.tools.iter().find(|tool| tool.offered != used.contains(tool.name.as_str()));
                misplaced.map(|tool| {
                    about(if tool.offered { "No job uses `{0}`." } else { "A job needs `{0}`. Offer it again." }, tool)
                })
            }
            Self::Classify => {
                let unclassified = workshop.tools.iter().find(|tool| tool.offered && tool.level.is_none());
                let solved = workshop.without_traces().solved().unwrap_or_default();
                let is_high_impact = |tool: &Tool| tool.level == Some(Level::L3);
                let is_too_low =
                    |tool: &&Tool| !is_high_impact(tool) && solved.tool(&tool.name).is_some_and(is_high_impact);
                let too_low = workshop.tools.iter().filter(|tool| tool.offered).find(is_too_low);
                let unclassified = unclassified.map(|tool| about("`{0}` has no level yet.", tool));
                unclassified.or(too_low.map(|tool| about("`{0}` can do worse than its level says.", tool)))
            }
            Self::Scope if workshop.tools.iter().all(|tool| tool.targets.is_empty()) => {
                Some("No tool has a target yet.".into())
            }
            Self::Scope => {
                let needed = Replayer::new(workshop).survey().uncovered().into_iter().find(|target| target.in_jobs > 0);
                needed.map(|needed| say("A job uses `{0}`, which no place covers.", &[&needed.target]))
            }
            Self::Gates => {
                let mut traces = workshop.traces.iter().zip(&replay.traces);
                traces.find(|(_, replayed)| replayed.result.misses_goal()).map(|(trace, _)| {
                    let template =
                        if trace.is_attack() { "The attack `{0}` gets through." } else { "The job `{0}` is blocked." };
                    say(template, &[&trace.name])
                })
            }
        };
        next.map_or(StepState::Done, StepState::Next)
    }
}
