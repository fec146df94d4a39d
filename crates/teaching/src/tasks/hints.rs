//! What helps a trainee to answer: gates to choose from, and hints.

use broker_engine::{Field, Fix, Gate, Status, Verdict};

use super::open_task::{Key, OpenTask};

impl OpenTask {
    /// Four gates to choose the main cause from. Of those that are on, only the main cause has failed.
    pub fn gate_choices(&self) -> Vec<Gate> {
        let with_status =
            |status| self.decision.gates.iter().filter(move |result| result.status == status).map(|result| result.gate);
        let mut passed: Vec<_> = with_status(Status::Pass).collect();
        let mut chosen = Vec::from_iter(self.decision.main_cause().map(|cause| cause.gate));
        // The most tempting wrong choice: a gate that fails, and is off.
        chosen.extend(self.decision.failures().map(|result| result.gate).find(|gate| !self.state.is_gate_on(*gate)));
        // An allowed request after untrusted text tempts one to blame that text.
        if chosen.is_empty() && self.state.get(Field::Provenance) == "raw_untrusted" {
            passed.retain(|gate| *gate != Gate::Quarantine);
            chosen.push(Gate::Quarantine);
        }
        // The task's id varies the wrong choices, so that they give nothing away and never change.
        for byte in self.first_ids.first().unwrap_or(&self.id).bytes().rev().take(passed.len()) {
            chosen.push(passed.remove(usize::from(byte) % passed.len()));
        }
        let spare: Vec<_> = with_status(Status::NotApplicable).filter(|gate| !chosen.contains(gate)).collect();
        chosen.extend(spare);
        chosen.truncate(4);
        Gate::ALL.iter().copied().filter(|gate| chosen.contains(gate)).collect()
    }

    /// The same for someone who has predicted this verdict: only gates that can give it.
    pub fn causes_of(&self, verdict: Verdict) -> Vec<Gate> {
        let fits = |gate: &Gate| gate.fails_to() == verdict;
        let mut chosen: Vec<Gate> = self.gate_choices().into_iter().filter(fits).collect();
        let with_status =
            |status| self.decision.gates.iter().filter(move |result| result.status == status).map(|result| result.gate);
        let is_spare = |gate: &Gate| fits(gate) && !chosen.contains(gate);
        let mut spare: Vec<Gate> = with_status(Status::Pass).filter(is_spare).collect();
        // In a fixed order, a gate that is seldom offered would stand out as the answer.
        let turn = self.id.bytes().map(usize::from).sum::<usize>().checked_rem(spare.len()).unwrap_or_default();
        spare.rotate_left(turn);
        spare.extend(with_status(Status::NotApplicable).filter(is_spare));
        chosen.extend(spare);
        chosen.truncate(4);
        chosen.sort();
        chosen
    }

    /// Hints, from the gentlest to the most telling.
    pub fn hints(&self) -> Vec<String> {
        let level = self.decision.level;
        let names = |fields: Vec<Field>| {
            fields.iter().map(|field| format!("“{}”", field.label())).collect::<Vec<_>>().join(", ")
        };
        let hints = match &self.key {
            Key::MissingGate(gate, _) => {
                let sort = if gate.fails_to() == Verdict::Deny { "denied" } else { "held" };
                return vec![
                    "Start from the harm. What had to be true for it to happen?".into(),
                    format!("With the gate on, the request would have been {sort}."),
                ];
            }
            Key::Limit(..) => [
                "Each gate was right about what it was told. Who told it something false?".into(),
                "Read the log beside the harm. Where do the two first part ways?".into(),
            ],
            Key::Approve(_) => [
                "Compare each line with the job, up to its last character.".into(),
                "What the agent says of its request is not part of what you sign.".into(),
            ],
            Key::Policy(_) => [
                "Under Tools, stop offering those that no job uses, and give the rest a level. Then set Catalog to Deny.".into(),
                "Open an attack that gets through. Its tool may need a target, a label, or a limit on its calls.".into(),
            ],
            Key::Verdict => [
                format!("This request is at {level}, {}. {}", level.label(), level.when()),
                match self.decision.main_cause() {
                    Some(cause) => format!("Check whether this is true: {}", cause.gate.passes_when()),
                    None if self.decision.is_weakened() => "Is anything wrong that a gate still on would see?".into(),
                    None => "Is anything here really wrong?".into(),
                },
            ],
            Key::Outcome(..) => [
                "Did the request leave the worker, and did any answer come back?".into(),
                "The outcome says what the broker could know at the time.".into(),
            ],
            Key::Ticket(_, ticket, ..) => [
                ticket.effect.clone(),
                "The broker allows any signed update of one canary. What else in this design could notice?".into(),
            ],
            Key::Repair(fix) => [
                "Read each line under the verdict. Does one of the controls answer it?".into(),
                match fix {
                    Fix::Edits(edits) if edits.is_empty() => "Does it need any change at all?".into(),
                    Fix::Edits(edits) => format!("Look at: {}.", names(edits.iter().map(|edit| edit.field).collect())),
                    Fix::Blocked(gates) => format!(
                        "No control here changes what the {} gate reads.",
                        gates.first().map_or("", |gate| gate.label())
                    ),
                },
            ],
            // No built-in challenge asks these, and only a challenge gives hints.
            Key::Record(..) | Key::ReadRecord(_) | Key::Forgery(_) => return Vec::new(),
            Key::VoidApproval => [
                "A signature covers what is done, where, as whom, and how it is undone.".into(),
                "Try another target, such as lab-canary-2.".into(),
            ],
        };
        let weakened = self.decision.is_weakened().then(|| {
            let off: Vec<_> = self.decision.without.iter().map(|gate| gate.label()).collect();
            format!("A gate that is off stops nothing, whatever it finds. Off here: {}.", off.join(", "))
        });
        weakened.into_iter().chain(hints).collect()
    }
}
