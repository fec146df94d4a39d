//! Places for the targets that the jobs used. Each is scope only for the tools that used it.

use std::collections::{BTreeSet, HashMap};

use broker_engine::listed;
use indexmap::IndexMap;

use crate::{
    labels::Labels,
    limits::{MAX_PLACES, MAX_TARGETS},
    places::Place,
    replay::judge::Replayer,
    rules::Rules,
    scope::kind::TargetKind,
    targets::{Target, TargetRule, Template},
    trace::{Call, Trace},
    words::looks_secret,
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
        const MOST_NAMED: usize = 3;
        let more = self.jobs.len().checked_sub(MOST_NAMED).filter(|more| *more > 0).map(|more| format!("{more} more"));
        listed(self.jobs.iter().take(MOST_NAMED).map(String::as_str).chain(more.as_deref()))
    }
}

type Jobs = BTreeSet<usize>;

pub(super) struct PlaceBook<'a> {
    /// Knows the places that a person has chosen.
    chosen: &'a Replayer<'a>,
    room: usize,
    by_pattern: IndexMap<String, (Vec<String>, Jobs)>,
}

impl<'a> PlaceBook<'a> {
    pub fn new(chosen: &'a Replayer<'a>, taken: usize) -> Self {
        Self { chosen, room: MAX_PLACES.saturating_sub(taken), by_pattern: IndexMap::new() }
    }

    /// Returns whether places can cover all that these calls give a rule. If not, they are added only for a rule
    /// that stays anyway.
    pub fn add(&mut self, tool: &str, rule: &TargetRule, calls: &[(usize, &Call)], stays: bool) -> bool {
        let (template, mut patterns, mut covers_all) = (Template::new(rule), IndexMap::<_, Jobs>::new(), true);
        for (job, call) in calls {
            let mut targets = Vec::new();
            match template.count(call, Rules::NEWEST) {
                ..=MAX_TARGETS => template.add_targets(call, Rules::NEWEST, &mut targets),
                _ => covers_all = false,
            }
            for target in targets.iter().filter(|target| !self.chosen.scope.reach(tool, target).1) {
                match pattern_for(target) {
                    Some(pattern) => _ = patterns.entry(pattern).or_default().insert(*job),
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
        covers_all && has_room
    }

    pub fn into_places(self, jobs: &[&Trace]) -> Vec<DraftedPlace> {
        let drafted = |(pattern, (tools, used_by)): (String, (_, Jobs))| DraftedPlace {
            place: Place { pattern, labels: Labels::default(), tools: Some(tools) },
            jobs: used_by.into_iter().filter_map(|job| Some(jobs.get(job)?.name.clone())).collect(),
        };
        self.by_pattern.into_iter().map(drafted).collect()
    }
}

/// The place for this target alone. A star would cover more, and a policy is no place for a secret.
fn pattern_for(target: &Target) -> Option<String> {
    let pattern = target.as_read();
    let is_fit = !pattern.contains('*') && pattern.len() <= LONGEST_PLACE;
    let holds_a_secret = target.kind == TargetKind::Command && looks_secret(&pattern);
    (is_fit && !holds_a_secret && target.kind.read_place(&pattern)?.covers(target.reading.as_ref()?)).then_some(pattern)
}

fn by_folder(paths: IndexMap<String, Jobs>) -> IndexMap<String, Jobs> {
    let mut sizes: HashMap<&str, usize> = HashMap::new();
    paths.keys().filter_map(|path| folder_of(path)).for_each(|folder| *sizes.entry(folder).or_default() += 1);
    let mut patterns = IndexMap::<_, Jobs>::new();
    for (path, jobs) in &paths {
        let folder = folder_of(path).filter(|folder| sizes.get(folder) >= Some(&FILES_FOR_A_FOLDER));
        patterns.entry(folder.map_or(path.clone(), |folder| format!("{folder}/*"))).or_default().extend(jobs);
    }
    patterns
}

/// None for the top of a disk, a home or a project, where keys and settings lie.
fn folder_of(path: &str) -> Option<&str> {
    let (folder, _) = path.rsplit_once('/')?;
    let is_absolute = folder.is_empty() || folder.starts_with(['/', '~']) || folder.contains(':');
    (!is_absolute || folder.matches('/').count() > 2).then_some(folder)
}
