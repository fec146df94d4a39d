use broker_engine::{Fault, counted};
use leptos::prelude::*;

use crate::{
    request::LiveRequest,
    ui::{Button, Checkbox, Look, Text},
};

#[component]
pub fn Faults() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let lead = move || match request.played.read().record.permit() {
        Some(_) => "Make the job go wrong. The worker shows its permit to the target as a token.",
        None => "This request gets no permit, so there is no job to go wrong.",
    };
    view! {
        <p class="soft key"><Text text=lead /></p>
        <div class="faults">{Fault::ALL.iter().map(|&fault| view! { <FaultTick fault /> }).collect_view()}</div>
    }
}

#[component]
fn FaultTick(fault: Fault) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let times = Memo::new(move |_| request.faults.read().iter().filter(|given| **given == fault).count());
    let set_times = move |times: usize| {
        let others = request.faults.get().into_iter().filter(|given| *given != fault);
        request.set_faults(others.chain(std::iter::repeat_n(fault, times)).collect());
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
