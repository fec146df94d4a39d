//! For a request at L3: the most that an agent may do toward it.

use broker_engine::Link;
use broker_teaching::{Case, OwnOperation};
use leptos::prelude::*;

use crate::{navigation::ExampleLink, request::LiveRequest, ui::Snapshot};

#[component]
pub fn StepsToward() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let step = |case: Case| {
        let story = case.state.scenario().story().story.to_owned();
        view! { <li><ExampleLink link=Link::from(case.state).to_string() text=case.label /> ". " {story}</li> }
    };
    let steps = move |own: Option<OwnOperation>| {
        let design = own?.design().ok()?;
        Some(view! {
            <ol class="toward" data-part="steps-toward">
                {design.steps.into_iter().map(step).collect_view()}
                <li>"It hands that evidence to a person, who does the rest."</li>
            </ol>
        })
    };
    view! { <Snapshot of=move || OwnOperation::of_request(&request.state.read()) children=steps /> }
}
