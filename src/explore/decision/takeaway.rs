use broker_teaching::{Reference, Technique};
use leptos::prelude::*;

use crate::{
    request::LiveRequest,
    ui::{OutsideLink, Text},
};

#[component]
pub fn Takeaway() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let lesson = move || match request.scenario.read().story().takeaway.trim() {
        "" => "This scenario's author wrote no takeaway.".to_owned(),
        words => words.to_owned(),
    };
    let if_it_applies = move |technique: &'static Technique| {
        view! { <Show when=move || technique.applies_to(&request.state.read())><TechniqueLine technique /></Show> }
    };
    view! {
        <p class="typed"><Text text=lesson /></p>
        {Reference::get().techniques.iter().map(if_it_applies).collect_view()}
    }
}

#[component]
pub fn TechniqueLine(technique: &'static Technique) -> impl IntoView {
    let Technique { id, name, tactic, answer, .. } = technique;
    view! {
        <p>
            <OutsideLink href=format!("https://attack.mitre.org/techniques/{id}/") text=format!("ATT&CK {id}: {name}") />
            {format!(", under {tactic}. {answer}")}
        </p>
    }
}
