//! Taking in what came back from the class.

use broker_engine::{Edit, VerifyResult};
use broker_teaching::{Gradebook, OtherFile};

use super::{Desk, class::Class};
use crate::{
    decide::gates_off,
    later::Loader,
    reference::download_worksheet,
    shell::{DraftStatus, ExampleLink},
    ui::{
        Badge, Button, Callout, Card, FileButton, Notice, NoticeBox, ProgressBar, Snapshot, Table, TextField, TextKind,
        Tone, prelude::*,
    },
};

#[component]
pub fn Results() -> impl IntoView {
    let (loader, desk) = (expect_context::<Loader>(), Desk::open());
    let inbox = desk.inbox;
    let codes = Memo::new(move |_| desk.choices.read().codes.clone());
    let notice = Notice::about(move || codes.get());
    let add_codes = move || match inbox.add_codes(codes.get()) {
        Ok(()) => desk.choices.edit(|choices| choices.codes.clear()),
        Err(error) => notice.say(Tone::Bad, format!("Nothing was added: {error}")),
    };
    let exercise = Memo::new(move |_| desk.exercise());
    let book = move || (inbox.len() > 0).then(|| Gradebook::new(&exercise.read(), &inbox.pile.read()));
    let class = |book: Result<Gradebook, _>| {
        match book {
        Ok(book) => (!book.rows.is_empty()).then(|| view! { <Class book /> }).into_any(),
        Err(_) => view! { <Callout tone=Tone::Wary>"Submissions cannot be scored until the exercise above is whole."</Callout> }.into_any(),
    }
    };
    view! {
        <Card title="3. See what came back">
            <p>
                "Drop submissions or plain decision records anywhere on this page. Each is replayed and scored against \
                the exercise chosen above, never by a score inside it."
            </p>
            <TextField
                name="codes"
                label="Or paste codes, one a line"
                kind=TextKind::Paragraphs
                value=codes
                on_input=move |codes: String| desk.choices.edit(|choices| choices.codes = codes)
            />
            <div class="bar">
                <FileButton label="Choose files" name="submissions" on_pick=move |files| loader.open_files(files) />
                <Button on_press=add_codes is_disabled=move || codes.read().trim().is_empty()>"Add the codes"</Button>
                <Button on_press=move || inbox.clear() is_disabled=move || inbox.len() == 0>"Clear the results"</Button>
            </div>
            <NoticeBox notice />
            <Show when=move || !codes.read().is_empty() && inbox.hand_ins.slot().is_kept()><DraftStatus draft=desk.choices /></Show>
            <div class="results">
                <DraftStatus draft=inbox.hand_ins advice="Download the table before you leave." />
                <Show when=move || inbox.progress.get().is_some()>
                    <ProgressBar label="Files checked" done=move || inbox.progress.get().unwrap_or_default() as u64 total=inbox.len() as u64 />
                </Show>
                <Snapshot of=book let:book>{book.map(class)}</Snapshot>
                <Snapshot of=move || inbox.pile.read().others().to_vec() let:files>
                    {(!files.is_empty()).then(|| view! { <Records files /> })}
                </Snapshot>
            </div>
        </Card>
    }
}

#[component]
fn Records(files: Vec<OtherFile>) -> impl IntoView {
    let inbox = Desk::open().inbox;
    let row = |file: OtherFile| {
        let is_verified = file.result == VerifyResult::Verified;
        let weakening = file.whole_verdict.filter(|_| !file.without.is_empty()).map(|whole| {
            let words = format!(" {} The whole broker says: {}.", gates_off(&file.without), whole.label());
            view! { <span class="notes"><Badge tone=Tone::Bad text="Weakened" /> {words}</span> }
        });
        view! {
            <tr data-result=file.result.id()>
                <th scope="row" translate="no">{file.name}</th>
                <td>
                    <Badge tone=Tone::good_if(is_verified) text=file.result.label() />
                    {(!is_verified).then(|| view! { <span class="notes">{file.detail}</span> })}
                </td>
                <td translate="no">{file.link.map(|link| view! { <ExampleLink link text=file.scenario /> })}</td>
                <td translate="no"><span class="notes">{file.edits.iter().map(Edit::to_string).collect::<Vec<_>>().join(", ")}</span></td>
                <td>{file.verdict.map(|verdict| verdict.label())} {weakening}</td>
            </tr>
        }
    };
    let headings = ["File", "Check", "Scenario", "Edits", "Verdict on replay"].map(String::from).to_vec();
    view! {
        <h3>"Records and other files"</h3>
        <Table class="people" label="Records and other files" headings>{files.into_iter().map(row).collect_view()}</Table>
        <div class="bar">
            <Button on_press=move || download_worksheet(inbox.pile.read().worksheet())>"Download the worksheet (CSV)"</Button>
        </div>
    }
}
