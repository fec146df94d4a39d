use std::sync::Arc;

use leptos::prelude::*;

use super::stores::{Store, use_store};

/// Something that the lab asks before it acts. Closing the question does nothing.
#[derive(Clone)]
pub struct Question {
    pub title: &'static str,
    pub words: String,
    pub answers: Vec<Reply>,
}

#[derive(Clone)]
pub struct Reply {
    pub label: &'static str,
    pub act: Arc<dyn Fn() + Send + Sync>,
}

impl Reply {
    pub fn new(label: &'static str, act: impl Fn() + Send + Sync + 'static) -> Self {
        Self { label, act: Arc::new(act) }
    }
}

/// The questions that wait for an answer, oldest first.
#[derive(Clone, Copy)]
pub struct Questions(pub RwSignal<Vec<Question>>);

impl Store for Questions {
    fn create() -> Self {
        Self(RwSignal::default())
    }
}

impl Question {
    pub fn ask(self) {
        use_store::<Questions>().0.write().push(self);
    }
}
