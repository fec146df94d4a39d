//! What a learning management system (LMS) keeps of one trainee's work, so that they can resume it.

use broker_engine::{
    InputError,
    json::{self, Format},
};
use serde_json::{Value, json};

use crate::tasks::{answer::Answer, open_task::OpenTask};

const FORMAT: Format = Format { name: "execution-broker-lab/resume", version: 2 };
/// The size of SCORM 1.2's `cmi.suspend_data`, less the space that the launch page adds when it sends this again.
const MOST_CHARACTERS: usize = 4_096 - 1;

/// How far one task has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TaskStanding {
    /// Whether the first answer was right, once there is one.
    pub is_right: Option<bool>,
    /// That answer or, before there is one, a policy that is half built.
    pub answer: Option<Answer>,
    /// What they wrote, if the task has a question for that.
    pub written: String,
}

/// Work on each task of an exercise, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Resume(pub Vec<TaskStanding>);

impl Resume {
    /// Text that fits `cmi.suspend_data`. Every result is kept. If the answers do not all fit, the longest go.
    pub fn write(&self, open_tasks: &[OpenTask]) -> String {
        let mut kept: Vec<_> = self
            .0
            .iter()
            .map(|task| [json::value(&task.answer), Some(task.written.as_str()).filter(|text| !text.is_empty()).into()])
            .collect();
        loop {
            let tasks = self.0.iter().zip(&kept).zip(open_tasks);
            let tasks: Value = tasks
                .map(|((task, [answer, written]), open_task)| {
                    json!([short_id(open_task), task.is_right, answer, written])
                })
                .collect();
            let packed = json::pack(&FORMAT.wrap(&json!({ "tasks": tasks })));
            match kept
                .iter_mut()
                .flatten()
                .filter(|answer| !answer.is_null())
                .max_by_key(|answer| answer.to_string().len())
            {
                Some(longest) if packed.len() > MOST_CHARACTERS => *longest = Value::Null,
                _ => return packed,
            }
        }
    }

    /// The reverse of [`write`](Self::write). The exercise may have been edited since: each task finds its own work.
    pub fn read(text: &str, open_tasks: &[OpenTask]) -> Result<Self, InputError> {
        let mut saved = Vec::new();
        if !text.trim().is_empty() {
            let document = json::unpack(text)?;
            FORMAT.check(&document)?;
            saved = document.get("tasks").and_then(Value::as_array).cloned().unwrap_or_default();
        }
        let standing = |open_task: &OpenTask| {
            let entry = saved.iter_mut().find(|entry| entry.get(0).is_some_and(|id| id == short_id(open_task)))?.take();
            let written = entry.get(3).and_then(Value::as_str).unwrap_or_default().into();
            Some(TaskStanding { is_right: entry.get(1)?.as_bool(), answer: json::typed(entry.get(2)?).ok(), written })
        };
        Ok(Self(open_tasks.iter().map(standing).map(Option::unwrap_or_default).collect()))
    }
}

fn short_id(open_task: &OpenTask) -> &str {
    open_task.id.trim_start_matches("sha256:")
}
