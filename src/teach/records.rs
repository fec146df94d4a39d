//! Records that answer no task, and files that are no hand-ins.

use std::collections::HashSet;

use broker_engine::{Edit, VerifyResult};
use broker_teaching::OtherFile;
use leptos::prelude::*;

use super::{
    choosing::name_of,
    paged::{PagedTable, ResultsTable},
    stores::{ExerciseDrafts, Inbox},
};
use crate::{
    browser::focus::{self, Align},
    explore::decision::weakened::gates_off,
    navigation::ExampleLink,
    reference::kit::download_worksheet,
    ui::{Badge, Button, Look, Snapshot, Tone},
};

#[component]
pub fn Records() -> impl IntoView {
    let (inbox, exercises) = (expect_context::<Inbox>(), expect_context::<ExerciseDrafts>());
    let checked = inbox.checked.read_value();
    let scored: HashSet<_> =
        checked.grades.books.iter().flat_map(|book| &book.rows).flat_map(|row| &row.records).collect();
    let open = checked.questions.iter().filter(|question| question.chosen.is_none());
    let open: HashSet<_> = open.map(|question| question.download.as_str()).collect();
    let waits_for_an_answer = |file: &OtherFile| file.whose.download_to_ask_about().is_some_and(|id| open.contains(id));
    let others = || checked.hand_ins.others().iter().enumerate();
    let files = || others().filter(|(position, file)| !scored.contains(position) && !waits_for_an_answer(file));
    let listed: Vec<_> = files().map(|(position, _)| position).collect();
    let records =
        StoredValue::new(files().filter(|(_, file)| file.is_record).map(|(position, _)| position).collect::<Vec<_>>());

    let count = listed.len();
    let row = move |index: usize| {
        let position = *listed.get(index)?;
        let file = inbox.checked.read_value().hand_ins.others().get(position)?.clone();
        Some(view! { <FileRow file position /> })
    };
    let headings = ["File", "Check", "Scenario", "Edits", "Verdict on replay"].map(String::from).to_vec();
    let sittings = move || -> Vec<_> {
        let sittings = exercises.sittings();
        let asking = sittings.iter().filter(|sitting| sitting.asks_for_records() && !records.read_value().is_empty());
        asking.map(|sitting| (name_of(sitting), sitting.handle())).collect()
    };
    let score_on = move |(name, handle): (String, String)| {
        view! { <Button on_press=move || inbox.score_records(&records.read_value(), &handle)>{format!("Score them on {name}")}</Button> }
    };
    view! {
        {(count > 0).then(|| view! {
            <h3>"Records and other files"</h3>
            <p class="soft">"These have no score. “Verified” says only that a replay gives the same."</p>
            <PagedTable table=ResultsTable::Records headings count row />
        })}
        <div class="bar">
            <Snapshot of=sittings let:sittings>{sittings.into_iter().map(score_on).collect_view()}</Snapshot>
            <Button on_press=move || download_worksheet(inbox.checked.read_value().hand_ins.worksheet())>"Download the worksheet (CSV)"</Button>
        </div>
    }
}

#[component]
fn FileRow(file: OtherFile, position: usize) -> impl IntoView {
    let (inbox, name, is_verified) =
        (expect_context::<Inbox>(), file.name.clone(), file.result == VerifyResult::Verified);
    let remove = move || {
        inbox.remove(None, &[position], &name);
        focus::lead_to(".results .undo button", Align::Nearest);
    };
    let weakening = file.whole_verdict.filter(|_| !file.without.is_empty()).map(|whole| {
        let words = format!(" {} The whole broker says: {}.", gates_off(&file.without), whole.label());
        view! { <span class="notes"><Badge tone=Tone::Bad text="Weakened" /> {words}</span> }
    });
    view! {
        <tr data-result=file.result.id()>
            <th scope="row">
                <span class="line" translate="no">{file.name}</span>
                <Button look=Look::Quiet on_press=remove is_deliberate=true>"Remove file"</Button>
            </th>
            <td>
                <Badge tone=if is_verified { Tone::Plain } else { Tone::Bad } text=file.result.label() />
                {(!is_verified).then(|| view! { <span class="notes">{file.detail}</span> })}
            </td>
            <td translate="no">{file.link.map(|link| view! { <ExampleLink link text=file.scenario /> })}</td>
            <td translate="no"><span class="notes">{file.edits.iter().map(Edit::to_string).collect::<Vec<_>>().join(", ")}</span></td>
            <td>{file.verdict.map(|verdict| verdict.label())} {weakening}</td>
        </tr>
    }
}
