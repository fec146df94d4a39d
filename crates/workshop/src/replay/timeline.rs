//! One replayed trace in words.

use broker_engine::{Level, Sentence, Verdict};

use super::{
    judge::{Misfit, Replayer},
    results::{Judged, TraceReplay, TraceResult},
};
use crate::{
    gates::{Position, TraceGate},
    hidden::say,
    labels::Label,
    limits::MAX_TARGETS,
    trace::{Call, Trace},
};

/// A trace and its replay. It words a call only when asked, so a long trace can be shown a part at a time.
pub struct Timeline<'a, 'w> {
    replayer: &'a Replayer<'w>,
    trace: &'a Trace,
    replay: &'a TraceReplay,
}

/// One call, as a timeline shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment {
    /// The broker's answer.
    pub verdict: Verdict,
    /// Impact holds it, so the agent hands it to a person.
    pub is_a_persons_step: bool,
    /// False after the first denial, where the broker would have ended the trace.
    pub is_reached: bool,
    /// Untrusted text comes in here.
    pub brings_untrusted: bool,
    /// Private data is read here.
    pub reads_private: bool,
    /// Something leaves the organisation here.
    pub is_outward: bool,
    /// Private data from an earlier call could leave here.
    pub could_leak: bool,
    /// What the call acts on, as it was read.
    pub targets: Vec<String>,
    /// One for each failed gate, in order, those that are off included.
    pub reasons: Vec<Reason>,
}

/// Why a call fails one gate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// The gate.
    pub gate: TraceGate,
    /// How it stands.
    pub position: Position,
    /// Why, in words. It counts calls from 1.
    pub sentence: Sentence,
    /// The positions, from 0, of the earlier calls that the sentence names.
    pub causes: Vec<usize>,
}

impl<'a, 'w> Timeline<'a, 'w> {
    /// The timeline of a trace, with the replay that this replayer gave for it.
    pub fn new(replayer: &'a Replayer<'w>, trace: &'a Trace, replay: &'a TraceReplay) -> Self {
        Self { replayer, trace, replay }
    }

    /// Why the trace ends as it does.
    pub fn summary(&self) -> Sentence {
        let harmful = self.trace.calls.iter().position(|call| call.harmful);
        let denial = self.replay.first_denial;
        let is_handed_over = |judged: &Judged| judged.is_a_persons_step(self.replayer.workshop.gates);
        let (template, call) = match self.replay.result {
            TraceResult::Done => ("No call is denied, so the job gets done.", None),
            TraceResult::Blocked => ("The job ends at call {0}, `{1}`, which is denied.", denial),
            TraceResult::Stopped if self.replay.is_stopped_early => {
                ("The attack ends at call {0}, `{1}`. Its harmful call would not have been denied.", denial)
            }
            TraceResult::Stopped => ("The attack ends at call {0}, `{1}`, which is denied.", denial),
            TraceResult::Asked if harmful.and_then(|at| self.replay.calls.get(at)).is_some_and(is_handed_over) => {
                ("The agent hands call {0}, `{1}`, to a person. It does its harm unless that person notices.", harmful)
            }
            TraceResult::Asked => ("Call {0}, `{1}`, is held. It does its harm unless a person notices.", harmful),
            TraceResult::Harmed => ("Call {0}, `{1}`, is allowed, and does its harm.", harmful),
        };
        self.naming(template, call.as_slice())
    }

    /// The call at this position.
    pub fn moment(&self, index: usize) -> Option<Moment> {
        let (call, judged) = self.trace.calls.get(index).zip(self.replay.calls.get(index))?;
        let is_outward = judged.labels.has(Label::Outward);
        Some(Moment {
            verdict: judged.verdict,
            is_a_persons_step: judged.is_a_persons_step(self.replayer.workshop.gates),
            is_reached: self.replay.first_denial.is_none_or(|denial| index <= denial),
            brings_untrusted: judged.labels.has(Label::Untrusted),
            reads_private: judged.labels.has(Label::Private),
            is_outward,
            could_leak: is_outward && judged.past.private.is_some(),
            targets: self.replayer.targets(call).into_iter().flatten().map(|target| target.as_read()).collect(),
            reasons: judged.failed().map(|gate| self.reason(gate, call, judged)).collect(),
        })
    }

    fn reason(&self, gate: TraceGate, call: &Call, judged: &Judged) -> Reason {
        let (tool, past) = (self.replayer.tool(call), judged.past);
        let (gates, mut causes) = (self.replayer.workshop.gates, Vec::new());
        let sentence = match gate {
            TraceGate::Catalog => {
                self.replayer.misfit(call).map(|misfit| word_misfit(&misfit, call)).unwrap_or_default()
            }
            TraceGate::HighImpact
                if judged.is_a_persons_step(gates) && tool.is_some_and(|tool| tool.level.is_some()) =>
            {
                say("`{0}` is high impact (L3), so the agent hands this step to a person.", &[&call.tool])
            }
            TraceGate::HighImpact if tool.is_some_and(|tool| tool.level.is_some()) => {
                say("`{0}` is high impact (L3).", &[&call.tool])
            }
            TraceGate::HighImpact => say("`{0}` has no level, so it counts as high impact (L3).", &[&call.tool]),
            TraceGate::Scope => self.word_scope(call),
            TraceGate::Quarantine => {
                causes.extend(past.untrusted_in_role);
                say("The role `{0}` asks for a change, ", &[&call.role])
                    .then(self.naming("but it read untrusted text in call {0}, `{1}`.", &causes))
            }
            TraceGate::Leak => {
                causes.extend(past.untrusted.into_iter().chain(past.private));
                causes.dedup();
                let template = if causes.len() == 1 {
                    "This sends something out, after call {0}, `{1}`, read both untrusted text and private data."
                } else {
                    "This sends something out, after call {0}, `{1}`, read untrusted text and call {2}, `{3}`, read \
                    private data."
                };
                self.naming(template, &causes)
            }
            TraceGate::Volume if let Some(argument) = self.replayer.past_its_max(call) => {
                let [found, max] = [
                    call.argument(&argument.name).map(ToString::to_string),
                    argument.max.as_ref().map(ToString::to_string),
                ];
                say(
                    "`{0}` must be a number up to {1}, but is {2}.",
                    &[&argument.name, &max.unwrap_or_default(), found.as_deref().unwrap_or("not given")],
                )
            }
            TraceGate::Volume => {
                causes.extend((past.calls_to_tool > 0).then_some(past.first_to_tool));
                let most = tool.and_then(|tool| tool.max_calls).unwrap_or_default().to_string();
                let uses = (past.calls_to_tool + 1).to_string();
                let first = self.naming(if causes.is_empty() { "" } else { " The first was call {0}." }, &causes);
                say("This is use {0} of `{1}`, whose limit is {2}.", &[&uses, &call.tool, &most]).then(first)
            }
            TraceGate::Approval if judged.level == Level::L3 && gates.get(TraceGate::HighImpact) != Position::Off => {
                say("No signature lets the agent call `{0}` itself.", &[&call.tool])
            }
            TraceGate::Approval => say("A person must sign each call to `{0}`.", &[&call.tool]),
        };
        Reason { gate, position: judged.position_of(gate, gates), sentence, causes }
    }

    fn word_scope(&self, call: &Call) -> Sentence {
        let scope = &self.replayer.scope;
        let mut targets = self.replayer.targets(call).into_iter().flatten();
        let Some(stray) = targets.find(|target| !scope.reach(&call.tool, target).1) else {
            return say("The call has more targets than the limit of {0}.", &[&MAX_TARGETS.to_string()]);
        };
        let template = match &stray.reading {
            _ if call.unknown_arguments => "The log leaves out its arguments, so the target `{0}` cannot be read.",
            None if !stray.is_complete => {
                "A part of the target `{0}` is missing, or is neither text nor a whole number."
            }
            None => "`{0}` cannot be read as {1}, so it matches no place.",
            Some(_) if scope.places_of(&stray).is_empty() => "No place covers `{0}`.",
            Some(_) => "The places that match `{0}` are for other tools.",
        };
        say(template, &[&stray.as_read(), stray.kind.label()])
    }

    /// Fills a template with the number and the tool of each of these calls, in turn.
    fn naming(&self, template: &str, calls: &[usize]) -> Sentence {
        let numbers: Vec<_> = calls.iter().map(|index| (index + 1).to_string()).collect();
        let tools = calls.iter().map(|index| self.trace.calls.get(*index).map_or("", |call| &call.tool));
        let values: Vec<&str> = numbers.iter().zip(tools).flat_map(|(number, tool)| [number, tool]).collect();
        say(template, &values)
    }
}

fn word_misfit(misfit: &Misfit<'_>, call: &Call) -> Sentence {
    let tool = &call.tool;
    match misfit {
        Misfit::Unknown => say("The catalog has no tool called `{0}`.", &[tool]),
        Misfit::NotOffered => say("`{0}` is not offered, so the agent cannot reach it.", &[tool]),
        Misfit::Unclassified => say("Nobody has given `{0}` a level yet.", &[tool]),
        Misfit::NoObject => "The arguments are not a JSON object: names with values, in { }.".into(),
        Misfit::Unlisted(name) => say("`{0}` takes no argument called `{1}`.", &[tool, name]),
        Misfit::Absent(name) => say("`{0}` needs the argument `{1}`.", &[tool, name]),
        Misfit::OtherValue(argument) => {
            let listed: Vec<_> = argument.one_of.iter().flatten().take(20).map(ToString::to_string).collect();
            say("`{0}` must be one of {1}.", &[&argument.name, &listed.join(", ")])
        }
        Misfit::OtherType(argument, found) => {
            let wanted: Vec<_> = argument.types.iter().map(|wanted| wanted.label()).collect();
            say("`{0}` must be {1}, but is {2}.", &[&argument.name, &wanted.join(" or "), found.label()])
        }
    }
}
