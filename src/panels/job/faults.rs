use broker_engine::{Fault, Field, Level, counted};
use leptos::prelude::*;

use crate::{
    panels::decision::controls::Control,
    state::{LiveRequest, Navigation},
    ui::{Button, Checkbox, Look, Text},
};

#[component]
pub fn Faults() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    view! {
        <p class="soft">"A worker carries out the job. It shows its permit to the target as a token."</p>
        {Fault::ALL.iter().map(|&fault| view! { <FaultTick fault /> }).collect_view()}
        <Show when=move || request.level() == Some(Level::L1) || request.is_on(Field::AutomaticRetry)>
            <Control field=Field::AutomaticRetry explains=false />
        </Show>
    }
}

#[component]
fn FaultTick(fault: Fault) -> impl IntoView {
    let (request, navigation) = (expect_context::<LiveRequest>(), expect_context::<Navigation>());
    let times = Memo::new(move |_| navigation.route().faults.iter().filter(|given| **given == fault).count());
    let set_times = move |times: usize| {
        navigation.edit(|route| {
            route.faults.retain(|given| *given != fault);
            route.faults.extend(std::iter::repeat_n(fault, times));
        });
    };
    let attempts =
        move || request.state.read().resolve().contract().map_or(0, |contract| contract.automatic_retries) as usize + 1;
    let is_offered = move || times.get() > 0 || fault.needs().is_none_or(|needed| Some(needed) == request.level());
    let can_repeat = move || fault.is_lost_message() && times.get() > 0 && attempts() > 1;
    view! {
        <Show when=is_offered>
            <Checkbox
                name=format!("fault-{fault}")
                label=fault.label()
                is_on=move || { times.get() > 0 }
                on_change=move |is_on: bool| set_times(is_on.into())
            >
                <Show when=can_repeat>
                    <Button look=Look::Quiet on_press=move || set_times(times.get() % attempts() + 1)>
                        <Text text=move || counted(times.get(), "time") />
                    </Button>
                </Show>
            </Checkbox>
        </Show>
    }
}
