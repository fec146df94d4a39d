//! The picker of the full lab, which also lists a person's own scenarios.

use broker_engine::Scenario;
use broker_store::{Kind, Work};
use leptos::prelude::*;

use crate::{
    explore::decision::scenarios::{Picker, is_someones_own},
    navigation::{Navigation, View},
    request::LiveRequest,
    saved::{SaveStatus, SavedWork},
    ui::{Button, Look},
};

#[component]
pub fn PickerWithOwn() -> impl IntoView {
    let (request, navigation, saved) =
        (expect_context::<LiveRequest>(), expect_context::<Navigation>(), expect_context::<SavedWork>());
    let own = Memo::new(move |_| -> Vec<_> {
        saved.read(Work::own_scenarios).into_iter().map(|(_, own)| own.scenario.clone()).collect()
    });
    let open_id = move || saved.read(|work| work.own_scenario(&request.scenario.read())).map(|(id, _)| id);
    let remove = move || {
        let what = format!("Removed “{}” from this list.", request.scenario.read().story().title);
        let id = open_id();
        Scenario::shipped().iter().take(1).for_each(|first| navigation.pick(first));
        saved.remove(Kind::Scenario, what, |work| work.delete(id));
    };
    let keep = move || {
        let scenario = request.scenario.get();
        saved.act(|work| work.keep_scenario(&scenario));
    };
    let can_keep =
        move || view! { <Button look=Look::Quiet on_press=keep is_deliberate=true>"Keep it in this list"</Button> };
    let has_own = move || open_id().is_some() || saved.undos.on_show(&Kind::Scenario.into()).is_some();
    view! {
        <Picker own>
            <button type="button" class="to-own" on:click=move |_| navigation.go(|route| route.view = View::Own)>"Your operation"</button>
            <Show when=move || is_someones_own(&request.scenario.read())>
                <Show when=move || open_id().is_some() fallback=can_keep>
                    <Button look=Look::Quiet on_press=remove is_deliberate=true>"Remove from this list"</Button>
                </Show>
            </Show>
        </Picker>
        <Show when=has_own><SaveStatus place=Kind::Scenario /></Show>
    }
}
