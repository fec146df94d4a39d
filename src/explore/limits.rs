//! The ways from Explore to what a broker does not solve.

use broker_engine::{Limit, State};
use leptos::prelude::*;

use super::decision::scenarios::Story;
use crate::{
    navigation::Navigation,
    request::{LiveRequest, RunInput},
    ui::{Button, Card, Layout, Lead, Look, Select, SelectOption, Text},
};

pub fn example_of(limit: Limit) -> RunInput {
    RunInput { state: State::new(limit.scenario()), faults: limit.faults().into() }
}

/// Stands after the faults.
#[component]
pub fn WayToLimits() -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    view! {
        <p class="soft key">
            "Every gate can also pass on a false belief. "
            <Button look=Look::Quiet on_press=move || navigation.follow("limit=registry&view=run")>"See a limit"</Button>
        </p>
    }
}

/// While a limit is on the stage: its story, what would catch it, and the way to the others.
#[component]
pub fn OpenLimit() -> impl IntoView {
    let (request, navigation) = (expect_context::<LiveRequest>(), expect_context::<Navigation>());
    let limit = Memo::new(move |_| Limit::shown_by(&request.scenario.read()));
    let words = move |part: fn(Limit) -> &'static str| move || limit.get().map_or("", part);
    view! {
        <Show when=move || limit.get().is_some()>
            <Card title="What a broker does not solve">
                <Select
                    name="limit"
                    label="What is wrong?"
                    layout=Layout::Row
                    options=Limit::ALL.iter().map(|limit| SelectOption::new(limit.id(), limit.label())).collect()
                    value=words(Limit::id)
                    on_change=move |id: String| id.parse().into_iter().for_each(|limit| navigation.move_on(example_of(limit)))
                />
                <Story />
                <Lead words="What would catch it:"><Text text=words(Limit::what_would_catch_it) /></Lead>
            </Card>
        </Show>
    }
}
