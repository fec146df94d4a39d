//! The programs that the jobs ran through a shell. Each could be a narrow tool in its place.

use std::collections::BTreeSet;

use broker_engine::{Sentence, counted, first_few, listed};

use crate::{
    hidden::say,
    limits::MAX_TARGETS,
    rules::Rules,
    scope::{
        is_star_letter,
        kind::{Reading, TargetKind},
    },
    targets::{TargetRule, Template},
    tool::Tool,
    trace::Call,
};

const MOST_NAMED: usize = 30;
const LONGEST_NAME: usize = 40;

/// It gives only their names, since secrets sit in a command's other words.
pub(super) fn note(tool: &Tool, calls: &[(usize, &Call)]) -> Option<Sentence> {
    let chosen = tool.targets.iter().find(|rule| rule.kind == TargetKind::Command).cloned();
    let rule = chosen.or_else(|| {
        let name = tool.target_choices().find(|name| tool.likely_kind(name) == Some(TargetKind::Command))?;
        Some(TargetRule::of_argument(name, TargetKind::Command))
    })?;
    let (template, mut commands) = (Template::new(&rule), Vec::new());
    for (_, call) in calls.iter().filter(|(_, call)| template.count(call, Rules::NEWEST) <= MAX_TARGETS) {
        template.add_targets(call, Rules::NEWEST, &mut commands);
    }
    let programs: Vec<_> = commands.iter().map(|command| program_of(command.reading.as_ref()?)).collect();
    let names = Vec::from_iter(programs.iter().flatten().copied().collect::<BTreeSet<_>>());
    let (first, more) = first_few(&names, MOST_NAMED);
    let mut words = listed(first.iter().copied().chain(more.as_deref()));
    words += &match programs.iter().filter(|program| program.is_none()).count() {
        0 => ".".into(),
        unread => format!(". The lab could not read {}.", counted(unread, "other command")),
    };
    let advice = "In the place of `{0}`, write a narrow tool for each program that the jobs ran: ";
    (!names.is_empty()).then(|| say(advice, &[&tool.name]).then(Sentence::verbatim(words)))
}

fn program_of(command: &Reading) -> Option<&str> {
    let Reading::Command(words) = command else { return None };
    let name = words.first()?.rsplit('/').next()?;
    ((1..=LONGEST_NAME).contains(&name.len()) && name.bytes().all(is_star_letter)).then_some(name)
}
