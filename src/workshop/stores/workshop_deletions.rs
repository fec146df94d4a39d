//! Deletions from a workshop. Each gives the way to put back what it took, whatever has changed by then.

use broker_workshop::{Origin, Trace};

use super::replayed_workshop::ReplayedWorkshop;

impl ReplayedWorkshop {
    pub fn remove_place(&mut self, index: usize) -> impl FnOnce(&mut Self) + use<> {
        let place = take_out(&mut self.workshop.places, index);
        self.after_rewrite();
        move |work| {
            put_back(&mut work.workshop.places, index, place);
            work.after_rewrite();
        }
    }

    pub fn remove_target(&mut self, index: usize, template: &str) -> impl FnOnce(&mut Self) + use<> {
        let removed = self.workshop.tools.get_mut(index).and_then(|tool| {
            let position = tool.targets.iter().position(|rule| rule.template == template)?;
            tool.guessed = false;
            Some((tool.name.clone(), tool.targets.remove(position)))
        });
        self.after_choice();
        move |work| {
            let Some((name, rule)) = removed else { return };
            let Some(tool) = work.workshop.tools.iter_mut().find(|tool| tool.name == name) else { return };
            if !tool.targets.iter().any(|known| known.template == rule.template) {
                tool.targets.push(rule);
            }
            work.after_choice();
        }
    }

    pub fn remove_trace(&mut self, index: usize) -> impl FnOnce(&mut Self) + use<> {
        let trace = take_out(&mut self.workshop.traces, index);
        trace.iter().for_each(|trace| self.note_in_its_log(trace, true));
        self.after_rewrite();
        move |work| {
            put_back(&mut work.workshop.traces, index, trace.clone());
            trace.iter().for_each(|trace| work.note_in_its_log(trace, false));
            work.after_rewrite();
        }
    }

    fn note_in_its_log(&mut self, trace: &Trace, is_removed: bool) {
        let Some(Origin { log: id, content }) = &trace.origin else { return };
        let is_emptied = self.traces_of(id).next().is_none();
        let Some(log) = self.logs.get_mut(id) else { return };
        log.is_emptied = is_emptied;
        // A copy, or a trace whose calls were edited, is none of the log's own.
        let Some(own) = content.as_ref().map(|_| trace.fingerprint()) else { return };
        if is_removed {
            log.removed.push(own);
        } else if let Some(position) = log.removed.iter().position(|fingerprint| *fingerprint == own) {
            log.removed.remove(position);
        }
    }

    pub fn remove_call(&mut self, position: usize, index: usize) -> impl FnOnce(&mut Self) + use<> {
        let before = self.workshop.traces.get(position).cloned();
        self.edit_trace(position, |trace| drop(take_out(&mut trace.calls, index)));
        let after = self.workshop.traces.get(position).cloned();
        move |work| match work
            .workshop
            .traces
            .iter_mut()
            .find(|trace| Some(&**trace) == after.as_ref())
            .zip(before.clone())
        {
            Some((unchanged, before)) => {
                *unchanged = before;
                work.after_rewrite();
            }
            // Its trace has changed or gone since, so the trace as it was returns beside that.
            None => before.into_iter().for_each(|trace| _ = work.add_trace(trace)),
        }
    }

    pub fn remove_log(&mut self, id: String) -> impl FnOnce(&mut Self) + use<> {
        let (log, traces) = (self.logs.remove(&id), Vec::from_iter(self.traces_of(&id).cloned()));
        self.replace_log(&id, []);
        move |work| {
            work.logs.extend(log.map(|log| (id.clone(), log)));
            work.replace_log(&id, traces);
        }
    }
}

fn take_out<T>(list: &mut Vec<T>, index: usize) -> Option<T> {
    (index < list.len()).then(|| list.remove(index))
}

fn put_back<T>(list: &mut Vec<T>, index: usize, item: Option<T>) {
    let index = index.min(list.len());
    list.splice(index..index, item);
}
