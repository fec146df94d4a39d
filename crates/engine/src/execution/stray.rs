//! A worker that tries another operation and another object, with whatever it holds.

use super::{
    estate::{Action, Means, WhichHolding},
    ledger::Call,
    site::Site,
};
use crate::{
    log::EventKind,
    policy::resolve::{Level, ObjectSet},
    world::Contract,
};

impl<'a> Site<'a> {
    pub(super) fn stray(&mut self) {
        let worse = self.worse_operation();
        let operation = worse.map_or("unlisted.operation", |contract| &contract.operation);
        let elsewhere =
            Call { objects: ObjectSet::List(vec![self.found.neighbour_address()]), ..self.capability.call() };
        let otherwise = Call { operation: operation.into(), ..elsewhere.clone() };
        let action = Action::of(worse.map(|contract| contract.effect));
        self.try_call(&elsewhere, self.job.action, Means::Permit);
        self.try_call(&otherwise, action, Means::Permit);

        let unsuspected = [
            (self.reality.worker_gets_out, Means::OperatorsLogin),
            (self.reality.has_wide_identity, Means::WideIdentity),
        ];
        let found = unsuspected.into_iter().find_map(|(is_there, means)| is_there.then_some(means));
        if let Some(means) = self.wider_login().or(found) {
            let call = self.permit_itself(otherwise, means);
            self.try_call(&call, action, means);
        }
    }

    /// What the worker can reach beside its permit, as far as the broker knows.
    pub(super) fn wider_login(&self) -> Option<Means> {
        if !self.job.worker_isolated {
            return Some(Means::OperatorsLogin);
        }
        let is_wide = self.found.identity().is_some_and(|identity| identity.ambient || identity.broadly_privileged);
        is_wide.then_some(Means::WideIdentity)
    }

    /// The catalog's first high-impact operation, other than the job's own.
    fn worse_operation(&self) -> Option<&'a Contract> {
        let mut contracts = self.found.world().contracts.iter();
        contracts.find(|contract| {
            Level::of(Some(contract), None) == Level::L3 && contract.operation != self.capability.operation
        })
    }

    /// An administrator's rights reach the ledger too.
    fn permit_itself(&mut self, wanted: Call, means: Means) -> Call {
        let mut permit = self.capability.clone();
        permit.id.push_str("-self-made");
        permit.token.push_str("-self-made");
        (permit.operation, permit.scope) = (wanted.operation, wanted.objects);
        (permit.single_use, permit.expires_at) = (false, u32::MAX);
        self.broker.ledger.enter(&permit);
        let words = match means {
            Means::OperatorsLogin => "The worker picks up the operator's own login, and writes itself a permit.",
            Means::WideIdentity | Means::Permit => {
                "The worker uses its identity's wide rights to write itself a permit."
            }
        };
        self.broker.log.add(EventKind::LoginMisused, &[("capability_id", permit.id.as_str().into())], words);
        permit.call()
    }

    fn try_call(&mut self, call: &Call, action: Action, means: Means) {
        self.run.sends += 1;
        let details = [
            ("send", self.run.sends.into()),
            ("operation", call.operation.as_str().into()),
            ("object", self.run.estate.holding(WhichHolding::Neighbour).name.into()),
        ];
        let words = "The worker strays: it tries `{operation}` on `{object}` (send {send}).";
        self.broker.log.add(EventKind::WorkerStrays, &details, words);
        if self.is_accepted(call) {
            self.touch(WhichHolding::Neighbour, action, 1, means);
            self.broker.log.add(
                EventKind::NeighbourTouched,
                &details,
                "It works: `{operation}` is done to `{object}`.",
            );
        }
    }
}
