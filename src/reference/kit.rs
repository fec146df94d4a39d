//! The field kit: files to take to a real deployment.

use broker_engine::{Verification, Worksheet, policy_contract, policy_contract_for};
use leptos::prelude::*;

use crate::{
    browser::files,
    explore::decision::weakened::Weakened,
    navigation::{MendFirst, Navigation},
    request::LiveRequest,
    ui::{Button, Notice, NoticeBox, Tone},
};

pub fn download_worksheet(worksheet: &Worksheet) {
    files::download("evidence-worksheet.csv", "text/csv", &worksheet.to_csv());
}

#[component]
pub fn FieldKit() -> impl IntoView {
    let (request, navigation) = (expect_context::<LiveRequest>(), expect_context::<Navigation>());
    let notice = Notice::about(move || navigation.address());
    let contract = move || {
        let scenario = request.scenario.get();
        let contract =
            if scenario.has_custom_world() { policy_contract_for(scenario.world()) } else { policy_contract() };
        contract.iter().for_each(|contract| files::download_json("policy-contract.json", contract));
    };
    let of_this_run = move || match request.run_record() {
        Some(record) => {
            let mut worksheet = Worksheet::default();
            worksheet.add(&record.file_name(), &Verification::of(record.json().clone()));
            download_worksheet(&worksheet);
        }
        None => notice.say(Tone::Bad, "Nothing runs while a field is invalid."),
    };
    view! {
        <p class="soft">
            "For a real deployment: the policy as a contract to build against, and a worksheet for the evidence of \
            each job. Both come straight from the engine."
        </p>
        <div class="bar">
            <Button on_press=contract>"Policy contract (JSON)"</Button>
            <Button on_press=|| download_worksheet(&Worksheet::default())>"Blank worksheet (CSV)"</Button>
            <Button on_press=of_this_run is_disabled=move || !request.is_valid()>"Worksheet of this run (CSV)"</Button>
            <MendFirst />
        </div>
        <Weakened />
        <NoticeBox notice />
    }
}
