use broker_engine::{Fault, Field, Level};

use crate::{
    decide::Control,
    state::{Lab, Place},
    ui::{Button, Checkbox, Look, Text, counted, prelude::*},
};

#[component]
pub fn Faults() -> impl IntoView {
    let lab = expect_context::<Lab>();
    view! {
        <p class="soft">"A worker carries out the job. It shows its permit to the target as a token."</p>
        {Fault::ALL.iter().map(|&fault| view! { <FaultTick fault /> }).collect_view()}
        <Show when=move || lab.level() == Some(Level::L1) || lab.is_on(Field::AutomaticRetry)>
            <Control field=Field::AutomaticRetry explains=false />
        </Show>
    }
}

#[component]
fn FaultTick(fault: Fault) -> impl IntoView {
    let (lab, place) = (expect_context::<Lab>(), expect_context::<Place>());
    let times = Memo::new(move |_| place.route().faults.iter().filter(|given| **given == fault).count());
    let set_times = move |times: usize| {
        place.edit(|route| {
            route.faults.retain(|given| *given != fault);
            route.faults.extend(std::iter::repeat_n(fault, times));
        });
    };
    let attempts =
        move || lab.state.read().resolve().contract().map_or(0, |contract| contract.automatic_retries) as usize + 1;
    let is_offered = move || times.get() > 0 || fault.needs().is_none_or(|needed| Some(needed) == lab.level());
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
