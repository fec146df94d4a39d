//! The stage at one moment.

use broker_engine::{Gate, Level, Permit, Sentence};

use crate::{
    bar::{Answer, Bar},
    cast::{NaiveLane, Signer, Verifier},
    false_beliefs::FalseBeliefs,
    icon::Icon,
    message::Message,
    objects::Objects,
    request::level_words,
};

/// Where the agent's proposal is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Proposal {
    #[default]
    Waiting,
    StoppedAt(Gate),
    /// It ends inside the broker all the same. Only a permit leaves.
    Through,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    pub wish: Sentence,
    /// Whether the agent has read text that anyone can write.
    pub has_planted_text: bool,
    pub look_up: Sentence,
    pub level: Option<Level>,
    /// In the order in which the proposal meets them. Without any, there is no broker.
    pub bars: Vec<Bar>,
    pub proposal: Proposal,
    /// What the broker made of it, in a line.
    pub flag: String,
    /// The rule that makes it a Deny or a Hold. Only a lesson shows it.
    pub rule: Option<&'static str>,
    pub signer: Option<Signer>,
    pub permit: Option<Permit>,
    /// Whether the log has closed or revoked it.
    pub has_permit_ended: bool,
    /// What the worker holds.
    pub worker: &'static str,
    pub message: Message,
    pub target: Objects,
    pub neighbour: Option<Objects>,
    pub verifier: Option<Verifier>,
    pub naive: Option<NaiveLane>,
    /// The log so far.
    pub milestones: Vec<&'static str>,
    /// The event on show, while someone steps through the log.
    pub event: Option<Sentence>,
    /// The worst harm, in a few words.
    pub harm: Option<String>,
    pub false_beliefs: Option<FalseBeliefs>,
}

impl Picture {
    pub fn bar(&self, gate: Gate) -> Option<Bar> {
        self.bars.iter().copied().find(|bar| bar.gate == gate)
    }

    pub fn permit_icon(&self) -> Icon {
        match (&self.permit, self.has_permit_ended) {
            (None, _) => Icon::NoPermit,
            (Some(_), false) => Icon::Permit,
            (Some(_), true) => Icon::EndedPermit,
        }
    }

    pub fn has_broker(&self) -> bool {
        !self.bars.is_empty()
    }

    /// The same for someone who cannot see it.
    pub fn in_words(&self) -> Sentence {
        let mut parts = Vec::new();
        if self.has_broker() {
            parts.extend(self.level.map(|level| format!("The level is {}.", level_words(level))));
            parts.extend(
                [Answer::Denies, Answer::Holds]
                    .map(|answer| self.list(answer.words(), |bar| bar.is_on && bar.answer() == answer))
                    .into_iter()
                    .flatten(),
            );
            parts.extend(self.list("is switched off", |bar| !bar.is_on));
            parts.extend([self.flag.clone(), format!("Worker: {}.", self.worker)]);
            parts.extend(self.rule.map(String::from));
        }
        parts.extend(self.message.trouble().map(|trouble| format!("{trouble}.")));
        parts.push(format!("Target: {}.", self.target.caption));
        parts.extend(self.neighbour.as_ref().map(|neighbour| format!("Its neighbour: {}.", neighbour.caption)));
        parts.extend(self.verifier.map(|verifier| format!("{}.", verifier.words)));
        parts.extend(self.harm.as_ref().map(|harm| format!("Harm: {harm}.")));
        parts.extend(
            self.naive
                .as_ref()
                .map(|naive| format!("An agent with no broker: {} Its target: {}.", naive.words, naive.target.caption)),
        );
        let broker = match self.has_broker() {
            true => Sentence::from(" The broker gets the proposal. ").then(self.look_up.clone()),
            false => " There is no broker.".into(),
        };
        Sentence::from("The agent says: ")
            .then(self.wish.clone())
            .then(broker)
            .then(Sentence::verbatim(format!(" {}", parts.join(" "))))
            .then(self.false_beliefs.as_ref().map(FalseBeliefs::in_words).unwrap_or_default())
    }

    fn list(&self, verb: &str, is_listed: impl Fn(&Bar) -> bool) -> Option<String> {
        let lines: Vec<_> =
            self.bars.iter().filter(|bar| is_listed(bar)).map(|bar| format!("{} {verb}.", bar.gate.label())).collect();
        (!lines.is_empty()).then(|| lines.join(" "))
    }
}
