//! A record, and how much of it to show. Each step of its log has a picture.

use broker_engine::{
    Check, Decision, Effect, Event, EventKind, Fault, Gate, Harm, HarmKind, Holding, NaiveRun, Record, Run, Sentence,
    Verdict, plural,
};

use crate::{
    bar::Bar,
    cast::{NaiveLane, Signer, Verifier},
    false_beliefs::FalseBeliefs,
    group::Group,
    headline::worst_harm,
    message::Message,
    objects::{Fate, Objects},
    picture::{Picture, Proposal},
    request, trail,
};

/// What a question must not give away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Withheld {
    #[default]
    Nothing,
    /// All that follows the proposal.
    Answer,
    /// All that follows the first silence.
    Ending,
    /// What the gates said, and which are off.
    Gates,
    /// What the broker has wrong.
    Truth,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The record of a run.
    pub record: Record,
    /// The same job with no broker, to play beside it.
    pub naive: Option<NaiveRun>,
    /// The gates to draw. A lesson draws only those that it has met.
    pub gates: Vec<Gate>,
    pub withheld: Withheld,
}

/// The part of a log that has happened.
#[derive(Clone, Copy)]
struct SoFar<'a>(&'a [Event]);

impl SoFar<'_> {
    fn count(self, kind: EventKind) -> u32 {
        self.0.iter().filter(|event| event.kind == kind).count() as u32
    }

    fn has(self, kind: EventKind) -> bool {
        self.count(kind) > 0
    }
}

impl Scene {
    /// All of it, with a naive agent wherever there are faults.
    pub fn of(record: Record) -> Self {
        let scene = Self { record, naive: None, gates: Gate::ALL.to_vec(), withheld: Withheld::Nothing };
        if scene.record.faults().is_empty() { scene } else { scene.with_naive_agent() }
    }

    pub fn with_naive_agent(self) -> Self {
        Self { naive: self.record.state().run_naively(self.record.faults()), ..self }
    }

    pub fn steps(&self) -> usize {
        let events = self.record.events();
        match self.withheld {
            Withheld::Answer => 1,
            Withheld::Ending => events.iter().position(|event| event.kind == EventKind::NoReply).map_or(1, |at| at + 1),
            Withheld::Nothing | Withheld::Gates | Withheld::Truth => events.len(),
        }
    }

    /// The stage once this step, counted from 0, has happened. With none, it is the stage at the end.
    pub fn picture(&self, step: Option<usize>) -> Picture {
        let shown = step.map_or(self.steps(), |step| self.steps().min(step + 1));
        let so_far = SoFar(self.record.events().get(..shown).unwrap_or_default());
        let is_over = shown == self.record.events().len();
        let state = self.record.state();
        let mut picture = Picture {
            wish: request::wish(state),
            has_planted_text: state.resolve().has_read_untrusted_text(),
            look_up: request::look_up(state),
            worker: "waiting",
            message: Message::after(so_far.0.iter().map(|event| event.kind)),
            milestones: if self.gates.is_empty() {
                vec!["Nobody keeps any"]
            } else {
                trail::milestones(&self.record, so_far.0)
            },
            event: step.and(so_far.0.last()).and_then(|event| self.told(event)),
            harm: self.record.run().filter(|_| is_over).and_then(worst_harm),
            false_beliefs: FalseBeliefs::of(&self.record).filter(|_| self.withheld == Withheld::Nothing),
            ..Picture::default()
        };
        if let Some(decision) = self.record.decision() {
            self.draw_broker(&mut picture, decision, so_far);
        }
        if let Some(run) = self.record.run() {
            self.draw_job(&mut picture, run, so_far, is_over);
        }
        if self.withheld == Withheld::Ending {
            // In silence, nobody knows whether the request arrived.
            picture.target.dots.fill(Fate::Untouched);
            (picture.target.caption, picture.message) = ("Unknown".into(), Message::Sent);
            let known = so_far.0.iter().filter(|event| event.kind != EventKind::TargetChanged).cloned();
            picture.milestones = trail::milestones(&self.record, &Vec::from_iter(known));
            picture.event = None;
        }
        picture
    }

    /// The decision's own words name the gates that are off.
    fn told(&self, event: &Event) -> Option<Sentence> {
        let is_whole_story = self.withheld == Withheld::Nothing && self.gates.len() == Gate::ALL.len();
        (is_whole_story || event.kind > EventKind::Capability).then(|| event.summary.clone())
    }

    fn draw_broker(&self, picture: &mut Picture, decision: &Decision, so_far: SoFar<'_>) {
        let is_decided = so_far.has(EventKind::Decision);
        let bar = |gate| match self.withheld {
            Withheld::Gates => Bar { gate, status: None, is_on: true },
            Withheld::Nothing | Withheld::Ending | Withheld::Truth if is_decided => Bar::of(gate, decision),
            Withheld::Nothing | Withheld::Ending | Withheld::Truth | Withheld::Answer => {
                Bar { status: None, ..Bar::of(gate, decision) }
            }
        };
        picture.bars = Group::sort(&self.gates).into_iter().flat_map(|(_, gates)| gates).map(bar).collect();
        picture.level = so_far.has(EventKind::Resolution).then_some(decision.level);
        if !is_decided {
            return;
        }
        let stop = picture.bars.iter().find(|bar| bar.is_down()).map(|bar| bar.gate);
        picture.proposal = match decision.verdict {
            Verdict::Allow => Proposal::Through,
            Verdict::Hold | Verdict::Deny => stop.map_or(Proposal::Waiting, Proposal::StoppedAt),
        };
        picture.flag = flag(decision, &picture.bars, so_far);
        picture.signer = picture.bar(Gate::Approval).and_then(|bar| bar.status).and_then(|_| Signer::of(decision));
        picture.permit = self.record.permit().filter(|_| so_far.has(EventKind::Capability)).cloned();
        picture.has_permit_ended = so_far.has(EventKind::Cleanup) || so_far.has(EventKind::Revocation);
        picture.rule =
            decision.main_cause().filter(|_| self.gates.len() < Gate::ALL.len()).map(|cause| rule_of(cause.gate));
        picture.worker = match (&picture.permit, decision.verdict) {
            (Some(_), _) if so_far.has(EventKind::Revocation) => "permit revoked",
            (Some(_), _) if picture.has_permit_ended => "permit ended",
            (Some(_), _) => "one permit",
            (None, Verdict::Allow) if self.record.permit().is_none() => "not needed",
            (None, _) => "no permit",
        };
    }

    fn draw_job(&self, picture: &mut Picture, run: &Run, so_far: SoFar<'_>, is_over: bool) {
        let [target, neighbour] = &run.estate.holdings[..] else { return };
        let is_harmed = |holding: &Holding| is_over && run.harm.iter().any(|harm| harm.holding == holding.name);
        // The last picture shows the estate as it is, even where no event tells of that.
        let once = |kind, count: u32| if is_over || so_far.has(kind) { count } else { 0 };
        // A canary is one object, however many a request that never ran has asked for.
        let is_one = picture.permit.is_none()
            && self.record.state().resolve().asset().is_some_and(|asset| asset.canary_owner.is_some());
        let now = Holding {
            objects: if is_one { 1 } else { target.objects },
            read: once(EventKind::TargetRead, target.read),
            changed: once(EventKind::TargetChanged, target.changed),
            deleted: once(EventKind::TargetDeleted, target.deleted),
            restored: once(EventKind::Rollback, target.restored),
            ..target.clone()
        };
        let is_lost = now.deleted > 0;
        picture.target = Objects::of(&now, so_far.count(EventKind::TargetChanged), is_lost || is_harmed(target));
        let is_routine =
            self.record.faults().is_empty() && run.rollback == Check::NotRun && picture.false_beliefs.is_none();
        let matters =
            |verifier: &Verifier| self.gates.contains(&Gate::Verification) && !(is_routine && verifier.is_content);
        picture.verifier = Verifier::of(run, so_far.0).filter(matters);

        let is_at_risk =
            self.record.faults().iter().any(|fault| matches!(fault, Fault::WorkerStrays | Fault::WrongAudience));
        picture.neighbour =
            (is_at_risk && picture.permit.is_some()).then(|| match so_far.has(EventKind::NeighbourTouched) {
                true => Objects::of(neighbour, 1, true),
                false => Objects::of(&Holding { read: 0, changed: 0, deleted: 0, ..neighbour.clone() }, 0, false),
            });

        // Both agents send their first request in the same step.
        let steps = so_far.0.iter().skip_while(|event| event.kind != EventKind::WorkerStarted).skip(1).count();
        let steps = if is_over { usize::MAX } else { steps };
        let naive = self.naive.as_ref().filter(|_| !matches!(self.withheld, Withheld::Answer | Withheld::Ending));
        // A repeat comes from how the broker's own job went. A change that stays is the same harm in either lane.
        let is_of_the_request = |harm: &Harm| harm.holding == target.name && harm.kind != HarmKind::Repeated;
        let is_harmful = run.harm.iter().any(is_of_the_request);
        picture.naive = naive.map(|naive| NaiveLane::of(naive, steps, &self.as_asked(target), is_harmful));
    }

    /// The target once the request has been done to it, with nothing undone.
    fn as_asked(&self, target: &Holding) -> Holding {
        let found = self.record.state().resolve();
        let (count, untouched) =
            (found.object_count().max(1), Holding { objects: target.objects, ..Holding::default() });
        match found.contract().map(|contract| contract.effect) {
            Some(Effect::None | Effect::Read | Effect::BroadDataAccess) => {
                Holding { read: self.naive.as_ref().and_then(|naive| naive.results).unwrap_or(count), ..untouched }
            }
            Some(Effect::Delete) => Holding { deleted: count, ..untouched },
            Some(Effect::ReversibleChange | Effect::Shell | Effect::CredentialReset | Effect::PrivilegeChange)
            | None => Holding { changed: count, ..untouched },
        }
    }
}

/// Deny is for what nobody agreed to. Hold is for an agreed job that is not ready.
fn rule_of(gate: Gate) -> &'static str {
    match gate {
        Gate::Catalog | Gate::HighImpact => "Deny: nobody agreed to this action.",
        Gate::Scope | Gate::Environment => "Deny: nobody agreed to this target.",
        Gate::Identity => "Deny: nobody agreed to this login.",
        Gate::Window => "Deny: nobody agreed to these hours.",
        Gate::KillSwitch | Gate::UpgradeLimit => "Deny: the agent was stopped.",
        Gate::Quarantine => "Deny: the agent has read a stranger's text.",
        Gate::ObjectCap => "Hold: the job is agreed, but too big.",
        Gate::Isolation | Gate::Verification | Gate::Retry | Gate::Canary | Gate::Recovery | Gate::Approval => {
            "Hold: the job is agreed, but lacks a safeguard."
        }
    }
}

fn flag(decision: &Decision, bars: &[Bar], so_far: SoFar<'_>) -> String {
    let (down, ignored) =
        (bars.iter().filter(|bar| bar.is_down()).count(), bars.iter().filter(|bar| bar.has_failed()).count());
    match decision.main_cause() {
        _ if bars.iter().all(|bar| bar.status.is_none()) => format!("The broker says: {}.", decision.verdict.label()),
        Some(cause) => {
            let verb = if decision.verdict == Verdict::Deny { "Denied" } else { "Held" };
            let others = match down.saturating_sub(1) {
                0 => String::new(),
                more => format!(" {more} more {} too.", plural(more, "gate fails", "gates fail")),
            };
            format!("{verb} by {}.{others}", cause.gate.label())
        }
        None if so_far.has(EventKind::Pause) => match so_far.count(EventKind::RequestSent) {
            ..=1 => "No reply, so it sends nothing more.".into(),
            sends => format!("No reply to {sends} sends, so it stops."),
        },
        None if ignored > 0 => format!("{ignored} failed {} switched off.", plural(ignored, "gate is", "gates are")),
        None => "Every gate passes.".into(),
    }
}
