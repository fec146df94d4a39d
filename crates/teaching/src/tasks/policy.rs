//! "Build the policy": a workshop with its traces locked. The answer is a policy, and is marked by replay.

use broker_engine::{
    InputError, Sentence, counted,
    json::{self, Format},
};
use broker_workshop::{BuiltIn, Gates, Position, Replay, Rules, Totals, TraceReplay, TraceResult, Workshop};
use serde_json::Value;

use super::{
    answer::Answer,
    mark::{Mark, say},
};
use crate::link::{Link, LinkKey};

/// A workshop to configure, and the score to reach.
#[derive(Clone, Debug, PartialEq)]
pub struct PolicyTask {
    /// As the trainee finds it.
    pub workshop: Workshop,
    goal: Goal,
    /// The goal under the first rules. It differs only where it is a solution's score.
    first_goal: Goal,
    /// A built-in workshop as it was under those rules.
    first_workshop: Option<Workshop>,
    /// Names the workshop and the goal, whatever the wording.
    pub(crate) meaning: String,
    /// A built-in workshop's, or the instructor's own. That is taken out before the task is shared.
    solution: Value,
}

/// The most that may go wrong: harmful attacks, blocked jobs, attacks left to a person, and signatures.
type Goal = [usize; 4];

fn costs(totals: Totals) -> Goal {
    [totals.harmed, totals.blocked, totals.asked, totals.signatures]
}

fn at_most(count: usize, noun: &str) -> String {
    if count == 0 { format!("no {noun}") } else { format!("at most {}", counted(count, noun)) }
}

fn digest_without_wording(workshop: &Workshop) -> String {
    let mut bare = workshop.clone();
    (bare.title, bare.story) = Default::default();
    bare.traces.iter_mut().for_each(|trace| (trace.name, trace.story) = Default::default());
    // Stored work holds this digest, so it must not follow the file's version.
    json::digest(&Format { version: 1, ..Workshop::FORMAT }.wrap(&bare))
}

impl PolicyTask {
    /// The keys of a link that sets this workshop as a task. The score to reach is its par, or else its own score.
    pub fn keys_for(workshop: &Workshop) -> Vec<(LinkKey, String)> {
        let is_same = |built_in: &&BuiltIn| built_in.open().with_policy(&workshop.policy()).as_ref() == Ok(workshop);
        if let Some(built_in) = BuiltIn::ALL.iter().find(is_same) {
            return vec![(LinkKey::Workshop, built_in.id().into())];
        }
        let goal = costs(workshop.par().unwrap_or_else(|| Replay::of(workshop).totals));
        let mut blank = workshop.with_policy(&Workshop::default().policy()).unwrap_or_default();
        (blank.gates, blank.solution) = (Gates::all(Position::Off), None);
        let goal = goal.map(|cost| cost.to_string()).join("-");
        let solution = json::pack(&workshop.solved().as_ref().unwrap_or(workshop).policy());
        vec![(LinkKey::Goal, goal), (LinkKey::Policy, solution), (LinkKey::Workshop, json::pack(&blank.to_json()))]
    }

    pub(crate) fn of(link: &Link) -> Result<Self, InputError> {
        let name = link.option(LinkKey::Workshop).unwrap_or_default();
        let mut workshop = Workshop::from_link_value(name)?;
        let (solved, first_workshop) =
            (workshop.solved(), name.parse().ok().map(|built_in: BuiltIn| built_in.as_of(Rules::V1)));
        let first_solved = first_workshop.as_ref().map_or(solved.clone(), Workshop::solved);
        let goal_under = |rules, solved: &Option<Workshop>| match link.option(LinkKey::Goal) {
            Some(goal) => goal
                .split('-')
                .map(|cost| cost.parse().ok())
                .collect::<Option<Vec<_>>>()
                .and_then(|costs| costs.try_into().ok()),
            None => solved.as_ref().map(|solved| costs(Replay::under(rules, solved).totals)),
        };
        let goals = goal_under(Rules::NEWEST, &solved).zip(goal_under(Rules::V1, &first_solved));
        let (goal, first_goal) =
            goals.ok_or_else(|| InputError::new("its goal must be four whole numbers, as in 0-0-1-2").at("link"))?;
        let own_solution = link.option(LinkKey::Policy).and_then(|packed| json::unpack(packed).ok());
        let solution = own_solution.or_else(|| Some(solved?.policy())).unwrap_or_default();
        workshop.solution = None;
        let name =
            name.parse().map_or_else(|_| digest_without_wording(&workshop), |built_in: BuiltIn| built_in.id().into());
        let meaning = format!("{name} {}", link.option(LinkKey::Goal).unwrap_or_default());
        let task = Self { workshop, goal, first_goal, first_workshop, meaning, solution };
        // An exercise that was shared under earlier rules must still open.
        if Rules::ALL.iter().all(|rules| task.is_reached_by(*rules, Replay::under(*rules, &task.workshop).totals)) {
            let error = InputError::new("the goal is reached with every gate off, so there is nothing to build");
            return Err(error.advise("In the workshop, build a policy that stops an attack.").at("ask"));
        }
        Ok(task)
    }

    /// The score to reach, in words.
    pub fn goal(&self) -> String {
        let [harmed, blocked, asked, signatures] = self.goal;
        let jobs = if blocked == 0 { "every job done".into() } else { at_most(blocked, "blocked job") };
        let harm = at_most(harmed, "harmful attack");
        let (asked, signatures) = (at_most(asked, "attack"), at_most(signatures, "signature"));
        format!("The goal: {jobs}, and {harm}. Leave {asked} to a person, and ask for {signatures}.")
    }

    /// Leaving fewer attacks to a person makes up for any signatures.
    fn is_reached_by(&self, rules: Rules, totals: Totals) -> bool {
        let [harmed, blocked, asked, signatures] = match rules {
            Rules::V1 => self.first_goal,
            Rules::V2 => self.goal,
        };
        totals.harmed <= harmed && totals.blocked <= blocked && (totals.asked, totals.signatures) <= (asked, signatures)
    }

    pub(crate) fn key(&self) -> Answer {
        Answer::Policy(self.solution.clone())
    }

    pub(crate) fn mark(&self, rules: Rules, policy: &Value) -> Mark {
        let goal = Sentence::verbatim(self.goal());
        let given = self.first_workshop.as_ref().filter(|_| rules == Rules::V1).unwrap_or(&self.workshop);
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
        let is_right = self.is_reached_by(rules, replay.totals);
        if !is_right {
            feedback.push(goal);
            feedback.extend(self.advice(&workshop, &replay));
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
        let is_over = costs(replay.totals).into_iter().zip(self.goal).map(|(cost, most)| cost > most);
        let ((words, is_example), _) = misses.into_iter().zip(is_over).find(|(_, is_over)| *is_over)?;
        let (trace, _) = workshop.traces.iter().zip(&replay.traces).find(|(_, replayed)| is_example(replayed))?;
        Some(say("{1} Under Traces, start with `{2}`.", words, &trace.name))
    }
}
