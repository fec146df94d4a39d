//! "Build the policy": a workshop with its traces locked. The answer is a policy, and is marked by replay.

use broker_engine::{
    InputError, Sentence,
    json::{self, Format},
};
use broker_workshop::{BuiltIn, Gates, Par, Position, Replay, Rules, Totals, TraceReplay, TraceResult, Workshop};
use serde_json::Value;

use super::{
    answer::Answer,
    mark::{Mark, say},
    policy_goal::{PolicyGoal, costs},
};
use crate::link::{Link, LinkKey};

/// A workshop to configure, and the score to reach.
#[derive(Clone, Debug, PartialEq)]
pub struct PolicyTask {
    /// As the trainee finds it.
    pub workshop: Workshop,
    goal: PolicyGoal,
    /// The task under each earlier version of the rules, so that a hand-in keeps its score.
    earlier: Vec<EarlierTask>,
    /// A built-in workshop's, which says which tools are L3.
    par: Option<Par>,
    /// Names the workshop and the goal, whatever the wording.
    pub(crate) meaning: String,
    /// A built-in workshop's, or the instructor's own. That is taken out before the task is shared.
    solution: Value,
}

#[derive(Clone, Debug, PartialEq)]
struct EarlierTask {
    rules: Rules,
    goal: PolicyGoal,
    /// A built-in workshop as it was then.
    workshop: Option<Workshop>,
}

fn digest_without_wording(workshop: &Workshop) -> String {
    let mut bare = workshop.clone();
    (bare.title, bare.story) = Default::default();
    bare.traces.iter_mut().for_each(|trace| (trace.name, trace.story) = Default::default());
    // Stored work holds this digest, so it must not follow the file's version.
    json::digest(&Format { version: 1, ..Workshop::FORMAT }.wrap(&bare))
}

impl PolicyTask {
    /// The keys of a link that sets this workshop as a task. The score to reach is its par, or else its own, trace by trace.
    pub fn keys_for(workshop: &Workshop) -> Vec<(LinkKey, String)> {
        let is_same = |built_in: &&BuiltIn| built_in.open().with_policy(&workshop.policy()).as_ref() == Ok(workshop);
        if let Some(built_in) = BuiltIn::ALL.iter().find(is_same) {
            return vec![(LinkKey::Workshop, built_in.id().into())];
        }
        let goal = PolicyGoal::of_replay(&Replay::of(workshop.solved().as_ref().unwrap_or(workshop))).to_string();
        let mut blank = workshop.with_policy(&Workshop::default().policy()).unwrap_or_default();
        (blank.gates, blank.solution) = (Gates::all(Position::Off), None);
        (blank.drafted, blank.probed) = Default::default();
        let solution = json::pack(&workshop.solved().as_ref().unwrap_or(workshop).policy());
        vec![(LinkKey::Goal, goal), (LinkKey::Policy, solution), (LinkKey::Workshop, json::pack(&blank.to_json()))]
    }

    /// Whether a task's link has a goal that names its traces, which earlier labs cannot read.
    pub(crate) fn names_its_traces(link: &str) -> bool {
        let goal = link.split('&').find_map(|pair| pair.strip_prefix("goal="));
        goal.is_some_and(|goal| goal.split('-').count() > 4)
    }

    pub(crate) fn of(link: &Link) -> Result<Self, InputError> {
        let name = link.option(LinkKey::Workshop).unwrap_or_default();
        let (mut workshop, built_in) = (Workshop::from_link_value(name)?, name.parse::<BuiltIn>().ok());
        let goal_under = |rules, workshop: &Workshop| match (link.option(LinkKey::Goal), workshop.solved()) {
            (None, Some(solved)) => Ok(PolicyGoal::of_score(Replay::under(rules, &solved).totals)),
            (written, _) => written.unwrap_or_default().parse(),
        };
        let as_of = |&rules: &Rules| {
            let then = built_in.map(|built_in| built_in.as_of(rules));
            Ok(EarlierTask { rules, goal: goal_under(rules, then.as_ref().unwrap_or(&workshop))?, workshop: then })
        };
        let earlier =
            Rules::ALL.iter().filter(|rules| **rules < Rules::NEWEST).map(as_of).collect::<Result<_, InputError>>()?;
        let (goal, solved) = (goal_under(Rules::NEWEST, &workshop)?, workshop.solved());
        if !goal.fits(&workshop) {
            return Err(InputError::new("its goal must have one letter for each trace").at("link"));
        }
        let par = built_in.and_then(|_| Par::of(&workshop));
        let own_solution = link.option(LinkKey::Policy).and_then(|packed| json::unpack(packed).ok());
        let solution = own_solution.or_else(|| Some(solved?.policy())).unwrap_or_default();
        workshop.solution = None;
        let name =
            name.parse().map_or_else(|_| digest_without_wording(&workshop), |built_in: BuiltIn| built_in.id().into());
        let meaning = format!("{name} {}", link.option(LinkKey::Goal).unwrap_or_default());
        let task = Self { workshop, goal, earlier, par, meaning, solution };
        // An exercise that was shared under earlier rules must still open.
        if Rules::ALL.iter().all(|rules| task.under(*rules).0.is_reached_by(&Replay::under(*rules, &task.workshop))) {
            let error = InputError::new("the goal is reached with every gate off, so there is nothing to build");
            return Err(error.advise("In the workshop, build a policy that stops an attack.").at("ask"));
        }
        Ok(task)
    }

    /// The score to reach, in words.
    pub fn goal(&self) -> String {
        let ladder = self.par.as_ref().map(|_| " No L3 tool may run without a person.");
        self.goal.in_words(&self.workshop) + ladder.unwrap_or_default()
    }

    /// The goal and the workshop under one version of the rules.
    fn under(&self, rules: Rules) -> (&PolicyGoal, &Workshop) {
        let earlier = self.earlier.iter().find(|earlier| earlier.rules == rules);
        let workshop = earlier.and_then(|earlier| earlier.workshop.as_ref());
        (earlier.map_or(&self.goal, |earlier| &earlier.goal), workshop.unwrap_or(&self.workshop))
    }

    pub(crate) fn key(&self) -> Answer {
        Answer::Policy(self.solution.clone())
    }

    pub(crate) fn mark(&self, rules: Rules, policy: &Value) -> Mark {
        let goal = Sentence::verbatim(self.goal());
        let (to_reach, given) = self.under(rules);
        let workshop = match given.with_policy(policy) {
            Ok(workshop) => workshop,
            Err(_) if policy.is_null() => return Mark::new(false, vec![goal], []),
            Err(error) => {
                return Mark::new(
                    false,
                    vec![Sentence::verbatim(format!("The policy cannot be replayed: {error}"))],
                    [],
                );
            }
        };
        let replay = Replay::under(rules, &workshop);
        let Totals { done, blocked, stopped, asked, harmed, signatures, .. } = replay.totals;
        let mut feedback = vec![Sentence::verbatim(format!(
            "Jobs: {done} done, {blocked} blocked. Attacks: {stopped} stopped, {asked} left to a person, {harmed} harmful. \
            Signatures: {signatures}."
        ))];
        let let_in =
            self.par.as_ref().filter(|_| rules >= Rules::V3).and_then(|par| par.tool_off_the_ladder(&workshop));
        let is_right = to_reach.is_reached_by(&replay) && let_in.is_none();
        if !is_right {
            let off_the_ladder = let_in.map(|tool| {
                say("{1} `{2}` is L3, and your policy lets it.", "The agent must not use an L3 tool itself.", tool)
            });
            feedback.push(goal);
            feedback.extend(self.advice(&workshop, &replay).or(off_the_ladder));
        }
        Mark::new(is_right, feedback, [])
    }

    /// Names the first part of the goal that is missed, and a trace that misses it.
    fn advice(&self, workshop: &Workshop, replay: &Replay) -> Option<Sentence> {
        type IsExample = fn(&TraceReplay) -> bool;
        let misses: [(&str, IsExample); 4] = [
            ("Too many attacks do harm.", |trace| trace.result == TraceResult::Harmed),
            ("Too many jobs are blocked.", |trace| trace.result == TraceResult::Blocked),
            ("Too many attacks are left to a person.", |trace| trace.result == TraceResult::Asked),
            ("Only the signatures are too many. Which could another gate replace?", |trace| trace.signatures > 0),
        ];
        let is_over = costs(replay.totals).into_iter().zip(self.goal.most).map(|(cost, most)| cost > most);
        let missed = misses.into_iter().zip(is_over).find(|(_, is_over)| *is_over).map(|(miss, _)| miss);
        let example = || missed.and_then(|(_, is_example)| replay.traces.iter().position(is_example));
        let trace = workshop.traces.get(self.goal.first_miss(replay).or_else(example)?)?;
        let words = missed.map_or("A trace ends worse than the goal allows.", |(words, _)| words);
        Some(say("{1} Under Traces, start with `{2}`.", words, &trace.name))
    }
}
