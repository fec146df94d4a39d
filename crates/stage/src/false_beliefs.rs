//! What the broker believed of a job, beside what was true.

use broker_engine::{FalseBelief, Record, Sentence};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FalseBeliefs {
    pub beliefs: Vec<FalseBelief>,
    /// Whether the broker's own verifier noticed afterwards. It is told only where those beliefs did harm.
    pub noticing: Option<&'static str>,
}

impl FalseBeliefs {
    /// There are none where the broker is right about all that this request touches.
    pub fn of(record: &Record) -> Option<Self> {
        let beliefs = record.state().false_beliefs();
        let noticing = record.cost_of_beliefs().map(|cost| match cost.was_noticed {
            true => "The broker's verifier noticed, but only afterwards.",
            false => "The broker's verifier noticed nothing.",
        });
        (!beliefs.is_empty()).then_some(Self { beliefs, noticing })
    }

    pub(crate) fn in_words(&self) -> Sentence {
        let tell = |so_far: Sentence, FalseBelief { source, believed, truly, .. }: FalseBelief| {
            so_far
                .then(Sentence::verbatim(format!(" {source}: ")))
                .then(believed)
                .then(" In truth: ".into())
                .then(truly)
        };
        let noticing = self.noticing.map(|words| Sentence::verbatim(format!(" {words}")));
        self.beliefs.iter().cloned().fold(Sentence::default(), tell).then(noticing.unwrap_or_default())
    }
}
