//! The Run view: the chosen request, carried out as a job.

use leptos::prelude::*;

use crate::panels::{
    decision::{scenarios::Picker, verdict::VerdictCard},
    job::Job,
};

#[component]
pub fn RunView() -> impl IntoView {
    view! { <Picker /> <VerdictCard /> <Job /> }
}
