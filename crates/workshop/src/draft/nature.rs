//! What a tool does: by a person's choice, by its server's hints, or else by a guess from its words.

use broker_engine::{Level, Sentence};

use crate::{
    cautions::{READS, word_for_change},
    hidden::say,
    labels::{Label, Labels},
    scope::kind::TargetKind,
    tool::Tool,
    words::{has, is_in, words},
};

const MORE_READS: &str = "browse check count diff glob grep inspect log lookup ls query retrieve status";
/// How a description of a read begins.
const READS_IN_PROSE: &str = "checks fetches finds gets lists looks reads retrieves return returns searches shows";
const THOUGHTS: &str = "calculate calculator compute think thinking";
const SENDS: &str =
    "comment email forward invite mail message notify pay post publish push reply send share transfer upload";

pub(super) struct Nature {
    pub level: Level,
    pub reason: Sentence,
    pub is_guess: bool,
}

impl Nature {
    pub fn of(tool: &Tool) -> Self {
        let known = |level, reason: &str| Self { level, reason: say(reason, &[]), is_guess: false };
        let has_caution = !tool.signs_of_more_than_reading().is_empty();
        match (tool.level, tool.hint("readOnlyHint"), tool.hint("destructiveHint")) {
            (Some(level), ..) => known(level, "It had its level already."),
            (None, Some(true), _) if has_caution => {
                Self::guess(Level::L2, "It claims only to read, but looks able to do more.".into())
            }
            (None, Some(true), _) => known(Level::L1, "Its server says that it only reads."),
            (None, _, Some(true)) => known(Level::L3, "Its server says that it may destroy things."),
            (None, Some(false), _) | (None, _, Some(false)) => {
                known(Level::L2, "Its server says that it makes changes.")
            }
            (None, None, None) => Self::by_words(tool, has_caution),
        }
    }

    /// Whatever is not plainly a read counts as a change.
    fn by_words(tool: &Tool, has_caution: bool) -> Self {
        let own_name = tool.name.rsplit("__").next().unwrap_or_default();
        let by_name = |level, word: &str| Self::guess(level, say("Its name says `{0}`.", &[word]));
        // The verb comes first, or after a server's name.
        let verb = |list| words(own_name).into_iter().take(2).find(|word| is_in(list, word));
        let opening = words(&tool.description)
            .into_iter()
            .next()
            .filter(|word| is_in(READS, word) || is_in(READS_IN_PROSE, word));
        if let Some(word) = word_for_change(own_name) {
            by_name(Level::L2, &word)
        } else if let Some(word) = verb(THOUGHTS) {
            by_name(Level::L0, &word)
        } else if has_caution {
            Self::guess(Level::L2, "It takes a command, code, a query or a file to write.".into())
        } else if let Some(word) = verb(READS).or_else(|| verb(MORE_READS)) {
            by_name(Level::L1, &word)
        } else if let Some(word) = opening {
            Self::guess(Level::L1, say("Its description begins with `{0}`.", &[&word]))
        } else {
            Self::guess(Level::L2, "Nothing shows that it only reads.".into())
        }
    }

    fn guess(level: Level, reason: Sentence) -> Self {
        Self { level, reason, is_guess: true }
    }

    /// The labels for a tool that has its targets.
    pub fn labels(&self, tool: &Tool) -> Labels {
        let aims_at = |kind| tool.targets.iter().any(|rule| rule.kind == kind);
        let is_open = tool.hint("openWorldHint");
        let is_on_the_web = is_open.unwrap_or(aims_at(TargetKind::Url) || has(&tool.name, "web internet"));
        let labels = Labels::default();
        match self.level {
            Level::L0 => labels,
            Level::L1 if aims_at(TargetKind::Url) && is_on_the_web => Labels::OPEN_WORLD,
            Level::L1 => labels
                .with(Label::Untrusted, is_open != Some(false))
                .with(Label::Private, is_open.is_some() || !is_on_the_web)
                .with(Label::Outward, is_on_the_web),
            Level::L2 | Level::L3 if tool.runs_a_program() => Labels::ALL,
            Level::L2 | Level::L3 => labels.with(
                Label::Outward,
                is_open.unwrap_or(is_on_the_web || aims_at(TargetKind::Email) || has(&tool.name, SENDS)),
            ),
        }
    }
}
