//! What a tool does: by a person's choice, by its server's hints, or else by a guess from its words.

use broker_engine::{Level, Sentence};

use crate::{
    hidden::say,
    labels::{Label, Labels},
    scope::kind::TargetKind,
    tool::Tool,
    trace::Call,
    words::has,
};

const SENDS: &str =
    "comment email forward invite mail message notify pay post publish push reply send share transfer upload";

pub(super) struct Nature {
    pub level: Level,
    pub reason: Sentence,
    pub is_guess: bool,
}

impl Nature {
    pub fn of(tool: &Tool) -> Self {
        tool.level.map_or_else(|| Self::afresh(tool), |level| Self::known(level, "It had its level already.".into()))
    }

    /// Whatever level it has. A server's hint can raise a tool to L3, and never lowers one from there.
    pub fn afresh(tool: &Tool) -> Self {
        let has_caution = !tool.signs_of_more_than_reading().is_empty();
        match (tool.hint("readOnlyHint"), tool.hint("destructiveHint"), tool.sign_of_high_impact()) {
            (None | Some(false), Some(true), _) => Self::known(
                Level::L3,
                tool.disagreement().unwrap_or("Its server says that it may destroy things.".into()),
            ),
            (.., Some(sign)) => Self::guess(Level::L3, sign),
            (Some(true), ..) if has_caution => {
                Self::guess(Level::L2, "It claims only to read, but looks able to do more.".into())
            }
            (Some(true), ..) => Self::known(Level::L1, "Its server says that it only reads.".into()),
            (Some(false), ..) | (_, Some(false), _) => {
                Self::known(Level::L2, "Its server says that it makes changes.".into())
            }
            (None, None, None) => Self::by_words(tool, has_caution),
        }
    }

    /// Whatever is not plainly a read counts as a change.
    fn by_words(tool: &Tool, has_caution: bool) -> Self {
        let by_name = |level, word: &str| Self::guess(level, say("Its name says `{0}`.", &[word]));
        match (tool.word_for_change(), tool.word_for_plain_read()) {
            (Some(word), _) => by_name(Level::L2, &word),
            _ if has_caution => Self::guess(Level::L2, "It takes a query or a file to write.".into()),
            (None, Some(word)) => by_name(Level::L1, &word),
            (None, None) => Self::guess(Level::L2, "Nothing shows that it only reads.".into()),
        }
    }

    fn known(level: Level, reason: Sentence) -> Self {
        Self { level, reason, is_guess: false }
    }

    fn guess(level: Level, reason: Sentence) -> Self {
        Self { level, reason, is_guess: true }
    }

    /// The labels for a tool that has its targets.
    pub fn labels(&self, tool: &Tool, calls: &[(usize, &Call)]) -> Labels {
        let aims_at = |kind| tool.targets.iter().any(|rule| rule.kind == kind);
        let is_open = tool.hint("openWorldHint");
        let [reads_elsewhere, reads_the_web] = [false, true].map(|on_the_web| has_address(tool, calls, on_the_web));
        let aims_at_the_web = aims_at(TargetKind::Url) && (reads_the_web || !reads_elsewhere);
        let is_on_the_web = is_open.unwrap_or(aims_at_the_web || has(&tool.name, "web internet"));
        let labels = Labels::default();
        match self.level {
            Level::L0 => labels,
            Level::L1 if aims_at_the_web && is_on_the_web => Labels::OPEN_WORLD.with(Label::Private, reads_elsewhere),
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

/// Whether a job gave it an address on the web, or else one such as `file:///hr/pay.csv`.
fn has_address(tool: &Tool, calls: &[(usize, &Call)], on_the_web: bool) -> bool {
    let names: Vec<_> =
        tool.targets.iter().filter(|rule| rule.kind == TargetKind::Url).flat_map(|rule| rule.arguments()).collect();
    let mut addresses =
        calls.iter().flat_map(|(_, call)| names.iter().filter_map(|name| call.argument(name)?.as_str()));
    addresses.any(|address| {
        let scheme = address.trim().split_once("://").map_or("https", |(scheme, _)| scheme);
        ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web)) == on_the_web
    })
}
