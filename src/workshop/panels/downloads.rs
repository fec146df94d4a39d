//! Taking a workshop and its report away.

use broker_workshop::Report;
use leptos::prelude::*;

use crate::{
    browser::files,
    navigation::Navigation,
    saved::SavedWork,
    ui::{Button, Card, Notice, NoticeBox, TextField, Tone},
    workshop::stores::Workbench,
};

#[component]
pub fn Downloads(bench: Workbench) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let notice = Notice::about(move || bench.read().findings.replay.totals);
    let report = move |save: fn(&Report<'_>)| match Report::of(&bench.read().workshop) {
        Ok(report) => save(&report.with_absent_logs(bench.read().absent_logs())),
        Err(error) => notice.say(Tone::Bad, format!("There is no report: {error}")),
    };
    let saved = expect_context::<SavedWork>();
    let start_again = move || {
        let name = Workbench::name_in(&navigation.route());
        saved.remove(bench.work.undo_place(), "The workshop is as it was at the start.", |work| {
            work.delete_workshop(&name)
        });
    };
    let is_own = Workbench::is_local(Workbench::value_in(&navigation.route()));
    let download = move || {
        files::download("workshop.json", "application/json", &bench.read().workshop.to_file());
        bench.work.edit_unsaved(|work| work.has_traces_in_no_file = false);
    };
    view! {
        <Card title="Download">
            <TextField
                name="workshop_title"
                label="Title"
                value=move || bench.read().workshop.title.clone()
                on_input=move |text: String| bench.rewrite(|workshop| workshop.title = text)
            />
            <div class="bar">
                <Button on_press=download>"The workshop"</Button>
                <Button on_press=move || files::download("policy.json", "application/json", &bench.read().workshop.without_traces().to_file())>
                    "The workshop without its traces"
                </Button>
                <Button on_press=move || report(|report| files::download("report.json", "application/json", &report.to_file()))>
                    "The report as JSON"
                </Button>
                <Button on_press=move || report(|report| files::download("report.csv", "text/csv", &report.to_csv()))>
                    "The report as CSV"
                </Button>
            </div>
            <NoticeBox notice />
            <p class="soft">
                "The workshop and its report hold every argument, as their logs do. Anyone can drop the JSON report on the lab, which \
                replays it to check it."
            </p>
            {(!is_own).then(|| view! { <div class="bar"><Button on_press=start_again>"Start this workshop again"</Button></div> })}
        </Card>
    }
}
