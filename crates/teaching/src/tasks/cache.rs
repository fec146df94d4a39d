//! Tasks that have been opened, so that rewording an exercise works out no key again.

use broker_engine::InputError;

use super::{open_task::OpenTask, task::Task};

/// What [`Task::open`] gave, for each task that was asked for.
#[derive(Debug, Default)]
pub struct TaskCache(Vec<(Task, Result<OpenTask, InputError>)>);

impl TaskCache {
    /// Whether opening this task takes no work.
    pub fn holds(&self, task: &Task) -> bool {
        self.find(task).is_some()
    }

    /// The same as [`Task::open`].
    pub fn open(&mut self, task: &Task) -> Result<OpenTask, InputError> {
        let mut open_task = self.find(task).cloned().unwrap_or_else(|| {
            let opened = task.open();
            self.0.push((task.clone(), opened.clone()));
            opened
        })?;
        open_task.task.clone_from(task);
        Ok(open_task)
    }

    fn find(&self, task: &Task) -> Option<&Result<OpenTask, InputError>> {
        // Every field is named, so that a new one cannot be overlooked.
        let Task { title: _, prompt: _, written: _, link, ask, locked, any_gate } = task;
        let found = self
            .0
            .iter()
            .find(|(held, _)| (&held.ask, &held.locked, &held.any_gate, &held.link) == (ask, locked, any_gate, link));
        found.map(|(_, opened)| opened)
    }
}
