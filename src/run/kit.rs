//! The field kit: files to take to a real deployment.

use broker_engine::{Verification, Worksheet, policy_contract};
use leptos::prelude::*;

use crate::{browser::files, state::Page, ui::*};

pub fn download_worksheet(worksheet: &Worksheet) {
    files::download("evidence-worksheet.csv", "text/csv", &worksheet.to_csv());
}

pub fn kit(page: Page) -> Node {
    let with_this_run = move || {
        let mut worksheet = Worksheet::default();
        match page.lab.state.read().run(&page.faults()) {
            Ok(record) => worksheet.add(&record.file_name(), &Verification::of(record.json().clone())),
            Err(error) => return page.warn(format!("This cannot run: {error}")),
        }
        download_worksheet(&worksheet);
    };
    let buttons = [
        button("Policy contract (JSON)", "", || {
            policy_contract().iter().for_each(|contract| files::download_json("policy-contract.json", contract))
        }),
        button("Blank worksheet (CSV)", "", || download_worksheet(&Worksheet::default())),
        Button::new(text("Worksheet of this run (CSV)"), "", with_this_run)
            .enabled(move || page.lab.is_current())
            .draw(),
    ];
    let intro = soft(
        "For a real deployment: the policy as a contract to build against, and a worksheet for the evidence of each job. Both come straight from the engine.",
    );
    card("", "The field kit", [intro, block("bar", buttons)])
}
