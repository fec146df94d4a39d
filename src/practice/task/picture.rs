//! A task's request or ticket on the stage. It plays out once the answer has been checked.

use broker_stage::{Scene, Withheld};
use leptos::prelude::*;

use super::sheet::Sheet;
use crate::stage::{
    job::{Showing, Stage},
    ticket::{TicketShowing, TicketStage},
};

#[component]
pub fn TaskStage(sheet: Sheet, withheld: Withheld) -> impl IntoView {
    let record = sheet.open_task.read_value().record()?;
    let is_checked = Memo::new(move |_| sheet.is_marked());
    if record.ticket_run().is_some() {
        return Some(
            view! { <TicketStage showing=TicketShowing::new(Some(record).into(), is_checked.into()) /> }.into_any(),
        );
    }
    let scene = Scene::of(record);
    let showing =
        Showing::new(move || if is_checked.get() { scene.clone() } else { Scene { withheld, ..scene.clone() } });
    Some(view! { <Stage showing /> }.into_any())
}
