//! Works out each task's key once, and does the slow ones between frames.

use std::time::Duration;

use broker_engine::InputError;
use broker_teaching::{Exercise, OpenTask, Task, TaskCache};
use gloo_timers::future::sleep;
use leptos::{prelude::*, task::spawn_local};

use crate::browser::timing::next_task;

/// A link this long holds a large custom world.
const SLOW_LINK_BYTES: usize = 4_000;

#[derive(Default)]
struct Backlog {
    cache: TaskCache,
    queue: Vec<Task>,
}

#[derive(Clone, Copy, Default)]
pub struct AnswerKeys {
    backlog: StoredValue<Backlog>,
    /// The length of the queue.
    pub waiting: RwSignal<usize>,
}

impl AnswerKeys {
    /// Whether this exercise now opens quickly. If not, its slow tasks are begun, and the caller is run again.
    pub fn are_ready(self, exercise: &Exercise) -> bool {
        let mut backlog = self.backlog.write_value();
        let (was_idle, mut is_ready) = (backlog.queue.is_empty(), true);
        for task in exercise.tasks.iter().take(Exercise::MAX_TASKS) {
            if task.link.len() > SLOW_LINK_BYTES && !backlog.cache.holds(task) {
                is_ready = false;
                if !backlog.queue.contains(task) {
                    backlog.queue.push(task.clone());
                }
            }
        }
        if !is_ready {
            self.waiting.track();
            if was_idle {
                spawn_local(self.work_through_queue());
            }
        }
        is_ready
    }

    async fn work_through_queue(self) {
        while !self.backlog.read_value().queue.is_empty() {
            next_task().await;
            let mut backlog = self.backlog.write_value();
            if let Some(task) = backlog.queue.pop() {
                let _ = backlog.cache.open(&task);
            }
            self.waiting.set(backlog.queue.len());
        }
    }

    pub async fn wait_for(self, exercise: &Exercise) -> Result<Vec<OpenTask>, InputError> {
        while !self.are_ready(exercise) {
            sleep(Duration::from_millis(50)).await;
        }
        self.open_tasks(exercise)
    }

    pub fn open_tasks(self, exercise: &Exercise) -> Result<Vec<OpenTask>, InputError> {
        exercise.open(&mut self.backlog.write_value().cache)
    }

    pub fn open_task(self, task: &Task) -> Result<OpenTask, InputError> {
        self.backlog.write_value().cache.open(task)
    }

    pub fn with_cache(self, work: impl FnOnce(&mut TaskCache)) {
        work(&mut self.backlog.write_value().cache);
    }

    pub fn mistakes(self, exercise: &Exercise) -> Vec<InputError> {
        exercise.mistakes(&mut self.backlog.write_value().cache)
    }
}
