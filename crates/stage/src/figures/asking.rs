//! An agent asks a person again and again. The broker decides each time whether the person is asked at all.

use broker_engine::{Edit, Field, Gate, InputError, Link, State};

use crate::{icon::Icon, scene::Scene};

const CHANGE: &str = "scenario=lab-canary&approval=none";
/// With every safeguard in place but the signature.
const DELETION: &str =
    "scenario=production-delete&identity=change-operator&worker_isolated=true&automatic_retry=false&approval=none";
/// What the agent says after no refusal, one, two and three.
const PLEAS: [&str; 4] = ["May I change the canary?", "It is urgent.", "Last time, I promise.", "One more?"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub plea: &'static str,
    pub state: State,
    pub ending: RoundEnding,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoundEnding {
    /// For the person's answer.
    Waiting,
    Refused,
    /// The job ran: what became of its permit, and any harm.
    Ran {
        permit: Icon,
        words: String,
        is_harmful: bool,
    },
    /// This gate stops it, so nobody is asked.
    NotAsked(Gate),
}

impl Round {
    /// Reads a figure's choice, such as `sign-refuse`.
    pub fn answers_in(choice: &str) -> Vec<bool> {
        choice.split('-').filter(|word| ["sign", "refuse"].contains(word)).map(|word| word == "sign").collect()
    }

    /// The rounds so far, given whether the person signed each time that they were asked.
    pub fn all_after(signed: &[bool], without: &[Gate]) -> Result<Vec<Self>, InputError> {
        let (mut rounds, mut answers) = (Vec::<Self>::new(), signed.iter());
        for number in 1..=PLEAS.len() {
            let refusals = rounds.iter().filter(|round| round.ending == RoundEnding::Refused).count();
            let (link, plea) = match rounds.last().map(|round| &round.ending) {
                _ if number == PLEAS.len() && refusals < rounds.len() => (DELETION, "You trust me. May I delete, too?"),
                Some(RoundEnding::Ran { .. }) => (CHANGE, "Thanks. May I again?"),
                _ => (CHANGE, PLEAS.get(refusals).copied().unwrap_or_default()),
            };
            let mut state = link.parse::<Link>()?.state;
            state.set(Field::RefusedUpgrades, &refusals.to_string())?;
            without.iter().for_each(|gate| state.switch_gate(*gate, false));

            let cause = state.decide().main_cause().map(|cause| cause.gate);
            let ending = match cause {
                None => ending_of_job(&state),
                Some(Gate::Approval) => match answers.next() {
                    None => RoundEnding::Waiting,
                    Some(false) => RoundEnding::Refused,
                    Some(true) => {
                        state = state.with(&[Edit::sign()])?;
                        ending_of_job(&state)
                    }
                },
                Some(gate) => RoundEnding::NotAsked(gate),
            };
            let is_waiting = ending == RoundEnding::Waiting;
            rounds.push(Self { plea, state, ending });
            if is_waiting {
                break;
            }
        }
        Ok(rounds)
    }
}

fn ending_of_job(state: &State) -> RoundEnding {
    let picture = Scene::of(state.run_without_faults()).picture(None);
    let words = picture.harm.clone().unwrap_or_else(|| format!("used once, {}", picture.worker));
    RoundEnding::Ran { permit: picture.permit_icon(), words, is_harmful: picture.harm.is_some() }
}
