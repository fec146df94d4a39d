//! One person's work on one workshop, with all that follows from it.

use std::{cell::LazyCell, collections::BTreeMap, sync::Arc};

use broker_store::{ImportedLog, KeptLog, StoredWorkshop};
use broker_workshop::{MAX_CALLS, Marks, Origin, Par, Standing, Tool, Trace, Workshop};

use super::findings::Findings;
use crate::browser::history::new_id;

/// About how many calls a probe tries for each tool.
const CALLS_IN_A_PROBE: usize = 10;
/// So many places and calls are replayed within a frame.
const REPLAYED_AT_ONCE: usize = 2_000;

#[derive(Clone)]
pub struct ReplayedWorkshop {
    pub workshop: Workshop,
    pub findings: Findings,
    /// Names the latest change to a large workshop, until its findings have caught up.
    pub change_to_replay: Option<u32>,
    pub par: Option<Par>,
    /// The jobs done and the harmful attacks of each policy that was tried on these traces.
    pub tried: Vec<(usize, usize)>,
    pub last_change: String,
    pub logs: BTreeMap<String, ImportedLog>,
    /// By the content of the imported trace that they are about.
    marks: BTreeMap<String, Marks>,
    /// Whether an imported trace was pasted, copied or rewritten since the workshop was last downloaded.
    pub has_traces_in_no_file: bool,
    /// The workshop's file without its imported traces. It is kept as text, so that a change of policy is quick to save.
    file: Arc<str>,
    /// Changes with each rewrite, after which a position may mean another tool.
    pub revision: u32,
}

impl ReplayedWorkshop {
    pub fn new(workshop: Workshop) -> Self {
        let mut work = Self {
            workshop,
            findings: Findings::default(),
            change_to_replay: None,
            par: None,
            tried: Vec::new(),
            last_change: String::new(),
            logs: BTreeMap::new(),
            marks: BTreeMap::new(),
            has_traces_in_no_file: false,
            file: Arc::default(),
            revision: 0,
        };
        work.after_rewrite();
        work
    }

    /// Follows a change to the policy alone.
    pub fn after_choice(&mut self) {
        let Workshop { tools, places, traces, .. } = &self.workshop;
        if tools.len() * CALLS_IN_A_PROBE + places.len() + traces.iter().map(|trace| trace.calls.len()).sum::<usize>()
            <= REPLAYED_AT_ONCE
        {
            return self.take(Findings::of(&self.workshop));
        }
        self.change_to_replay = Some(new_id());
        if self.findings.replay.traces.len() != traces.len() {
            // They would now stand beside the wrong traces.
            self.findings.replay.traces.clear();
        }
    }

    /// Takes the findings of the workshop as it now stands.
    pub fn take(&mut self, findings: Findings) {
        let (before, now) = (self.findings.replay.totals, findings.replay.totals);
        self.last_change = if self.tried.is_empty() { String::new() } else { findings.change_since(&self.findings) };
        (self.findings, self.change_to_replay) = (findings, None);
        if (now.jobs(), now.attacks()) != (before.jobs(), before.attacks()) {
            self.tried.clear();
        }
        if !self.tried.contains(&(now.done, now.harmed)) {
            self.tried.push((now.done, now.harmed));
        }
    }

    /// Follows any other change, such as an import or an edited trace.
    pub fn after_rewrite(&mut self) {
        let workshop = &self.workshop;
        let written = workshop.traces.iter().filter(|trace| trace.origin.is_none()).cloned().collect();
        self.file = Workshop { traces: written, ..workshop.without_traces() }.to_json().to_string().into();
        (self.par, self.revision) = (Par::of(workshop), new_id());
        self.after_choice();
    }

    /// How the policy compares with par, if there is one.
    pub fn standing(&self) -> Option<Standing> {
        Some(self.par.as_ref()?.standing(&self.workshop, self.findings.replay.totals))
    }

    pub fn has_unclassified_job(&self) -> bool {
        let is_unclassified = |tool: &&Tool| tool.level.is_none() && tool.offered;
        let used = LazyCell::new(|| self.workshop.tools_of_jobs());
        self.workshop.tools.iter().filter(is_unclassified).any(|tool| used.contains(tool.name.as_str()))
    }

    /// The workshop as it was probed, with the probe's attacks after its own traces.
    pub fn with_paths(&self) -> Workshop {
        let mut workshop = Workshop { solution: None, probed: None, ..self.findings.probe.to_workshop() };
        workshop.traces.splice(..0, self.workshop.traces.iter().cloned());
        workshop
    }

    pub fn has_room_for(&self, calls: usize) -> bool {
        // A trace without calls counts towards the limit too.
        self.workshop.traces.iter().map(|trace| trace.calls.len().max(1)).sum::<usize>() + calls <= MAX_CALLS
    }

    pub fn traces_of(&self, log: &str) -> impl Iterator<Item = &Trace> {
        self.workshop.traces.iter().filter(move |trace| is_of(trace, log))
    }

    /// The names of the logs that the policy was made with, and that this tab does not have.
    pub fn absent_logs(&self) -> Vec<String> {
        let is_absent = |(id, log): &(String, ImportedLog)| !log.is_emptied && self.traces_of(id).next().is_none();
        self.logs_in_order().into_iter().filter(is_absent).map(|(_, log)| log.name).collect()
    }

    /// Takes out of a file's traces those that the person removed before, and returns their fingerprints.
    pub fn take_out_removed(&self, traces: &mut Vec<Trace>) -> Vec<String> {
        let (mut removed, mut taken_out) =
            (Vec::from_iter(self.logs.values().flat_map(|log| &log.removed)), Vec::new());
        traces.retain(|trace| {
            let own = (!removed.is_empty()).then(|| trace.fingerprint());
            let position = removed.iter().position(|fingerprint| Some(*fingerprint) == own.as_ref());
            taken_out.extend(position.map(|position| removed.swap_remove(position).clone()));
            position.is_none()
        });
        taken_out
    }

    /// Adds one file's traces, with the marks that they had before.
    pub fn add_log(&mut self, name: String, mut traces: Vec<Trace>) {
        let id = Trace::name_by_content(&mut traces);
        Trace::restore_marks(&mut traces, &self.marks);
        let removed = self.take_out_removed(&mut traces);
        if traces.is_empty() {
            return;
        }
        self.stop_waiting_for(&name);
        if self.traces_of(&id).next().is_none() {
            let number = self.logs.values().map(|log| log.number + 1).max().unwrap_or(0);
            self.logs.insert(id, ImportedLog { name, number, removed, ..ImportedLog::default() });
        }
        self.workshop.traces.extend(traces);
    }

    /// A log that has grown takes the place of the one that is waiting for its file.
    fn stop_waiting_for(&mut self, file: &str) {
        let traces = &self.workshop.traces;
        self.logs.retain(|id, log| {
            if log.is_kept || traces.iter().any(|trace| is_of(trace, id)) {
                return true;
            }
            // An earlier release stored the files that came together as one log, under all their names.
            let others = log.name.split(", ").filter(|name| *name != file && log.name != file);
            log.name = others.collect::<Vec<_>>().join(", ");
            !log.name.is_empty()
        });
    }

    pub fn replace_log(&mut self, log: &str, traces: impl IntoIterator<Item = Trace>) {
        let at = self.workshop.traces.iter().position(|trace| is_of(trace, log));
        self.workshop.traces.retain(|trace| !is_of(trace, log));
        let at = at.unwrap_or(self.workshop.traces.len());
        self.workshop.traces.splice(at..at, traces);
        self.after_rewrite();
    }

    /// On an imported trace, marks are noted apart. Any other change makes it a trace that its log does not hold.
    pub fn edit_trace(&mut self, index: usize, change: impl FnOnce(&mut Trace)) {
        let Some(trace) = self.workshop.traces.get_mut(index) else { return };
        let before = trace.clone();
        change(trace);
        match trace.origin.clone() {
            None => {}
            Some(Origin { content: Some(content), .. }) if trace.has_calls_of(&before) => {
                self.marks.entry(content).or_default().note(&before, trace);
            }
            Some(Origin { log, .. }) => {
                trace.origin = Some(Origin { log, content: None });
                self.has_traces_in_no_file = true;
            }
        }
        self.after_rewrite();
    }

    /// Adds a trace, and returns its position. Written traces come first and then each log's, as they do after a reload.
    pub fn add_trace(&mut self, trace: Trace) -> usize {
        let log = |trace: &Trace| trace.origin.as_ref().map(|origin| origin.log.clone());
        let at = self.workshop.traces.iter().rposition(|other| log(other) == log(&trace)).map_or(0, |last| last + 1);
        self.has_traces_in_no_file |= trace.origin.is_some();
        self.workshop.traces.insert(at, trace);
        self.after_rewrite();
        at
    }

    /// A copy holds the log's values, so it is kept only if the log is.
    pub fn copy_trace(&mut self, index: usize) -> usize {
        let mut copy = self.workshop.traces.get(index).cloned().unwrap_or_default();
        copy.name += " (copy)";
        copy.origin = copy.origin.map(|Origin { log, .. }| Origin { log, content: None });
        self.add_trace(copy)
    }

    /// In the order that they came in.
    pub fn logs_in_order(&self) -> Vec<(String, ImportedLog)> {
        let mut logs = Vec::from_iter(self.logs.clone());
        logs.sort_by_key(|(_, log)| log.number);
        logs
    }

    /// Whether closing the page would lose traces that neither the browser nor a file holds.
    pub fn would_lose_traces(&self) -> bool {
        self.has_traces_in_no_file
            && self.logs.iter().any(|(id, log)| !log.is_kept && self.traces_of(id).next().is_some())
    }
}

fn is_of(trace: &Trace, log: &str) -> bool {
    trace.origin.as_ref().is_some_and(|origin| origin.log == log)
}

/// To and from the store.
impl ReplayedWorkshop {
    pub fn to_stored(&self) -> StoredWorkshop {
        StoredWorkshop {
            title: self.workshop.title.clone(),
            file: self.file.clone(),
            policy: self.workshop.policy(),
            tried: self.tried.clone(),
            logs: self.logs.clone(),
            marks: self.marks.clone(),
        }
    }

    pub fn from_stored(stored: &StoredWorkshop) -> Option<Self> {
        let mut work = Self { logs: stored.logs.clone(), marks: stored.marks.clone(), ..Self::new(stored.open()?) };
        work.tried.extend(&stored.tried);
        Some(work)
    }

    /// A log as it is stored, if it is to be kept and this tab has it.
    pub fn kept_log(&self, id: &str) -> Option<KeptLog> {
        let log = self.logs.get(id).filter(|log| log.is_kept)?;
        let content = |trace: &Trace| trace.origin.as_ref().and_then(|origin| origin.content.clone());
        let traces = self.traces_of(id).map(|trace| (content(trace), Trace { origin: None, ..trace.clone() }));
        Some(KeptLog { title: log.name.clone(), traces: traces.collect() }).filter(|kept| !kept.traces.is_empty())
    }

    /// Takes a log as the store now has it. One that is merely no longer kept stays in the tab.
    pub fn take_kept_log(&mut self, id: &str, stored: Option<&KeptLog>) {
        if self.logs.get(id).is_some_and(|log| log.is_kept) {
            let origin = |content: &Option<String>| Some(Origin { log: id.into(), content: content.clone() });
            let traces = stored.iter().flat_map(|log| &log.traces);
            let tried = self.tried.clone();
            self.replace_log(id, traces.map(|(content, trace)| Trace { origin: origin(content), ..trace.clone() }));
            self.tried.extend(tried);
            self.last_change.clear();
        }
    }

    /// Takes over what is never saved from the work that this replaces, as when another tab has saved.
    pub fn carry_over(&mut self, replaced: &Self) {
        let tried = self.tried.clone();
        for mut trace in replaced.workshop.traces.iter().cloned() {
            let Some(origin) = trace.origin.clone().filter(|origin| self.logs.contains_key(&origin.log)) else {
                continue;
            };
            origin
                .content
                .and_then(|content| self.marks.get(&content))
                .into_iter()
                .for_each(|marks| marks.apply_to(&mut trace));
            self.workshop.traces.push(trace);
        }
        self.has_traces_in_no_file = replaced.has_traces_in_no_file;
        self.after_rewrite();
        self.last_change.clear();
        self.tried.extend(tried);
    }
}
