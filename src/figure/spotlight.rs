use leptos::prelude::*;

use crate::request::LiveRequest;

/// The request that the reader is changing, where a panel has one of its own.
#[derive(Clone, Copy, Default)]
pub struct Spotlight(pub RwSignal<Option<LiveRequest>>);

impl Spotlight {
    /// In a figure, the host now hears of this request's decisions.
    pub fn turn_on(request: LiveRequest) {
        if let Some(Self(lit)) = use_context() {
            lit.set(Some(request));
            on_cleanup(move || lit.set(None));
        }
    }
}
