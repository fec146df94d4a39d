//! The first lesson. It opens with no broker, and builds one a gate at a time.

use broker_engine::{Edit, Gate, InputError, Plane, Record, Verdict};
use serde::Deserialize;

use crate::{content::built_in, link::Link};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StartHere {
    chapters: Vec<Chapter>,
    /// For the recap: what each plane does.
    pub planes: Vec<(Plane, String)>,
    /// What a broker does not solve.
    pub limits: Vec<String>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub title: String,
    /// What has happened so far.
    pub text: String,
    link: String,
    /// The gates that join the broker as it opens.
    #[serde(default)]
    meets: Vec<Gate>,
    pub turn: Turn,
    /// What to take from it, once the trainee has had their turn.
    pub lesson: String,
}

/// What the trainee does.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Turn {
    /// Adds gates or makes edits, and sees what that does.
    Press {
        button: String,
        #[serde(default)]
        meets: Vec<Gate>,
        #[serde(default)]
        edits: Vec<Edit>,
    },
    /// Predicts the verdict.
    Verdict,
    /// Predicts whether a change is sent again.
    Resend,
}

/// A run by the broker as it stands at one point in the lesson.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub record: Record,
    /// The gates met so far. All others are off.
    pub gates: Vec<Gate>,
}

/// One answer to a prediction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guess {
    pub words: &'static str,
    pub about: &'static str,
    pub is_right: bool,
}

/// A chapter, as the engine plays it.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayedChapter {
    pub chapter: &'static Chapter,
    pub before: Moment,
    pub after: Moment,
}

impl StartHere {
    pub fn get() -> &'static Self {
        built_in!(StartHere, "start.json")
    }

    pub fn chapters(&self) -> &[Chapter] {
        &self.chapters
    }

    /// The chapter at this index, from 0.
    pub fn play(&'static self, index: usize) -> Result<PlayedChapter, InputError> {
        let chapter = self.chapters.get(index).ok_or_else(|| InputError::new("Start here has no such step"))?;
        let earlier =
            self.chapters.iter().take(index).flat_map(|earlier| earlier.meets.iter().chain(earlier.turn.meets()));
        let met: Vec<Gate> = earlier.chain(&chapter.meets).copied().collect();
        let edits = if let Turn::Press { edits, .. } = &chapter.turn { &edits[..] } else { &[] };
        let after = chapter.moment([&met, chapter.turn.meets()].concat(), edits)?;
        Ok(PlayedChapter { chapter, before: chapter.moment(met, &[])?, after })
    }
}

impl Chapter {
    fn moment(&self, gates: Vec<Gate>, edits: &[Edit]) -> Result<Moment, InputError> {
        let link: Link = self.link.parse()?;
        let (faults, mut state) = (link.faults()?, link.state.with(edits)?);
        Gate::ALL.iter().for_each(|gate| state.switch_gate(*gate, gates.contains(gate)));
        Ok(Moment { record: state.run(&faults)?, gates })
    }
}

impl Turn {
    fn meets(&self) -> &[Gate] {
        match self {
            Self::Press { meets, .. } => meets,
            Self::Verdict | Self::Resend => &[],
        }
    }
}

impl PlayedChapter {
    /// The question and its answers, if it asks for a prediction.
    pub fn prediction(&self) -> Option<(&'static str, Vec<Guess>)> {
        let (decision, run) = self.after.record.decision().zip(self.after.record.run())?;
        let verdict =
            |verdict: Verdict, about| Guess { words: verdict.label(), about, is_right: decision.verdict == verdict };
        match self.chapter.turn {
            Turn::Press { .. } => None,
            Turn::Verdict => Some((
                "What will the broker say?",
                vec![
                    verdict(Verdict::Allow, "go ahead"),
                    verdict(Verdict::Hold, "agreed, not yet"),
                    verdict(Verdict::Deny, "not agreed"),
                ],
            )),
            Turn::Resend => Some((
                "What will the broker do?",
                vec![
                    Guess { words: "Send it again", about: "", is_right: run.sends > 1 },
                    Guess { words: "Stop and look", about: "", is_right: run.sends <= 1 },
                ],
            )),
        }
    }
}
