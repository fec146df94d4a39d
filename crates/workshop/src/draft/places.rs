//! Places for the targets that the jobs used. Each is scope only for the tools that used it.

use std::collections::{BTreeSet, HashMap};

use broker_engine::{first_few, listed};
use indexmap::IndexMap;

use crate::{
    labels::Labels,
    limits::{MAX_PLACES, MAX_TARGETS},
    places::Place,
    replay::judge::Replayer,
    rules::Rules,
    scope::kind::TargetKind,
    targets::{Target, TargetRule, Template},
    tool::Tool,
    trace::{Call, Trace},
};

/// So many files of one folder become one place for the folder.
const FILES_FOR_A_FOLDER: usize = 5;
/// Nobody would read a longer place before keeping it.
const LONGEST_PLACE: usize = 400;

/// A place, and where it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DraftedPlace {
    /// The place.
    pub place: Place,
    /// The names of the jobs that need it.
    pub jobs: Vec<String>,
}

impl DraftedPlace {
    /// The first few jobs, and how many more there are.
    pub fn jobs_in_words(&self) -> String {
        some_names(&self.jobs)
    }
}

pub(super) fn some_names(names: &[String]) -> String {
    let (first, more) = first_few(names, 3);
    listed(first.iter().map(String::as_str).chain(more.as_deref()))
}

type Jobs = BTreeSet<usize>;

/// How places cover the targets that the jobs gave one rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cover {
    Whole,
    /// All of them, but some by their site.
    Sites,
    NoCommands,
    Partial,
}

pub(super) struct PlaceBook<'a> {
    /// Knows the places that a person has chosen.
    chosen: &'a Replayer<'a>,
    room: usize,
    by_pattern: IndexMap<String, (Vec<String>, Jobs)>,
    /// By the pattern in lower case, its first spelling. Two spellings would be one place twice.
    spellings: HashMap<String, String>,
}

impl<'a> PlaceBook<'a> {
    pub fn new(chosen: &'a Replayer<'a>, taken: usize) -> Self {
        Self { chosen, room: MAX_PLACES.saturating_sub(taken), by_pattern: IndexMap::new(), spellings: HashMap::new() }
    }

    /// Adds places for what these calls give a rule. If they cannot cover it all, they are added only for a rule that
    /// stays anyway.
    pub fn add(&mut self, tool: &Tool, rule: &TargetRule, calls: &[(usize, &Call)], stays: bool) -> Cover {
        let (template, mut patterns, mut covers_all) = (Template::new(rule), IndexMap::<_, Jobs>::new(), true);
        let takes_a_command = |name: &&str| tool.likely_kind(name) == Some(TargetKind::Command);
        let is_command = rule.kind == TargetKind::Command || template.names.iter().any(takes_a_command);
        let (tool, mut has_address) = (tool.name.as_str(), false);
        for (job, call) in calls {
            let mut targets = Vec::new();
            match template.count(call, Rules::NEWEST) {
                ..=MAX_TARGETS => template.add_targets(call, Rules::NEWEST, &mut targets),
                _ => covers_all = false,
            }
            for target in targets.iter().filter(|target| !self.chosen.scope.reach(tool, target).1) {
                has_address |= target.is_address();
                match pattern_for(target, is_command) {
                    Some(pattern) => _ = patterns.entry(self.first_spelling(pattern)).or_default().insert(*job),
                    None => covers_all = false,
                }
            }
        }
        let patterns = if rule.kind == TargetKind::Path { by_folder(patterns) } else { patterns };
        let new = patterns.keys().filter(|pattern| !self.by_pattern.contains_key(*pattern)).count();
        let has_room = self.by_pattern.len() + new <= self.room;
        for (pattern, jobs) in patterns.into_iter().filter(|_| has_room && (covers_all || stays)) {
            let (tools, all_jobs) = self.by_pattern.entry(pattern).or_default();
            tools.extend(tools.last().is_none_or(|last| last != tool).then(|| tool.to_owned()));
            all_jobs.extend(jobs);
        }
        match covers_all && has_room {
            true if has_address && !is_command => Cover::Sites,
            true => Cover::Whole,
            false if is_command => Cover::NoCommands,
            false => Cover::Partial,
        }
    }

    fn first_spelling(&mut self, pattern: String) -> String {
        self.spellings.entry(pattern.to_ascii_lowercase()).or_insert(pattern).clone()
    }

    pub fn into_places(self, jobs: &[&Trace]) -> Vec<DraftedPlace> {
        let drafted = |(pattern, (tools, used_by)): (String, (_, Jobs))| DraftedPlace {
            place: Place { pattern, labels: Labels::default(), tools: Some(tools) },
            jobs: used_by.into_iter().filter_map(|job| Some(jobs.get(job)?.name.clone())).collect(),
        };
        self.by_pattern.into_iter().map(drafted).collect()
    }
}

/// Secrets sit in commands and in the rest of a web address, so a policy gets neither.
fn pattern_for(target: &Target, is_command: bool) -> Option<String> {
    let pattern = match target.is_address() {
        true => target.as_site().filter(|_| !target.text.starts_with('/')),
        false => target.as_place().filter(|_| !may_be_part_of_an_address(target)),
    };
    pattern.filter(|pattern| !is_command && pattern.len() <= LONGEST_PLACE)
}

/// Such as `hooks.chat.example/a/b`, `//chat.example/a` or `/v1/a?key=1`.
fn may_be_part_of_an_address(Target { text, kind, .. }: &Target) -> bool {
    let start = text.split_once('/').map_or("", |(start, _)| start);
    let starts_with_a_host = start.trim_matches('.').matches('.').count() > usize::from(*kind == TargetKind::Path);
    starts_with_a_host || text.starts_with("//") || text.contains('?')
}

fn by_folder(paths: IndexMap<String, Jobs>) -> IndexMap<String, Jobs> {
    let mut sizes: HashMap<&str, usize> = HashMap::new();
    paths.keys().filter_map(|path| folder_of(path)).for_each(|folder| *sizes.entry(folder).or_default() += 1);
    // An absolute folder that holds all the absolute paths may be the top of the project.
    let absolute: Vec<_> = paths.keys().filter(|path| is_absolute(path)).collect();
    sizes.retain(|folder, size| {
        *size >= FILES_FOR_A_FOLDER
            && !(is_absolute(folder) && absolute.iter().all(|path| path.starts_with(&format!("{folder}/"))))
    });
    let mut patterns = IndexMap::<_, Jobs>::new();
    for (path, jobs) in &paths {
        let folder = folder_of(path).filter(|folder| sizes.contains_key(folder));
        patterns.entry(folder.map_or(path.clone(), |folder| format!("{folder}/*"))).or_default().extend(jobs);
    }
    patterns
}

/// None for a hidden folder, and near the top of a disk or a home, where keys and settings lie.
fn folder_of(path: &str) -> Option<&str> {
    const SHALLOWEST: usize = 5;
    let (folder, _) = path.rsplit_once('/').filter(|(_, name)| *name != "**")?;
    let is_hidden = folder.split('/').any(|segment| segment.starts_with('.'));
    (!is_hidden && (!is_absolute(path) || folder.matches('/').count() >= SHALLOWEST)).then_some(folder)
}

fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '~']) || path.contains(':')
}
