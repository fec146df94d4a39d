//! Taking in what came back from the class.

use broker_store::{Kind, PastedCodes};
use broker_teaching::Gradebook;
use leptos::prelude::*;

use super::{
    class::{Class, Unscored},
    comparison::SideBySide,
    records::Records,
    stores::Inbox,
    whose::WhoseRecords,
};
use crate::{
    browser::files,
    saved::{HowLongItLasts, Keeping, SaveStatus, SavedSetting},
    ui::{
        Button, Card, Notice, NoticeBox, OpenFiles, OpenFilesButton, ProgressBar, Snapshot, TextField, TextKind, Tone,
    },
};

#[component]
pub fn Results() -> impl IntoView {
    let (OpenFiles(open_files), inbox, pasted) =
        (expect_context(), expect_context::<Inbox>(), SavedSetting::<PastedCodes>::open());
    let codes = Memo::new(move |_| pasted.read().codes.clone());
    let notice = Notice::about(move || codes.get());
    let add_codes = move || {
        if let Err(error) = inbox.add_pasted() {
            notice.say(Tone::Bad, format!("Nothing was added: {error}"));
        }
    };
    let tables = move |_revision: usize| {
        let checked = inbox.checked.read_value();
        let is_answered = |book: &usize| checked.grades.books.get(*book).is_some_and(Gradebook::has_scores);
        view! {
            {(!checked.grades.unscored.is_empty()).then(Unscored)}
            {(0..checked.grades.books.len()).filter(is_answered).map(|book| view! { <Class book /> }).collect_view()}
            {(!checked.hand_ins.others().is_empty()).then(Records)}
        }
    };
    view! {
        <Card title="3. See what came back">
            <p>
                "Drop the hand-ins anywhere on this page: files, a zip, a folder, saved mail or a form's CSV export. Each is \
                 replayed, and scored against its own sitting. A plain record is scored on the exercise that is chosen above."
            </p>
            <TextField
                name="codes"
                label="Or paste codes, one a line"
                kind=TextKind::Paragraphs
                value=codes
                on_input=move |codes: String| pasted.edit(|pasted| pasted.codes = codes)
            />
            <div class="bar">
                <OpenFilesButton label="Choose files" name="submissions" />
                <label class="button">
                    <span>"Choose a folder"</span>
                    <input
                        class="unseen"
                        type="file"
                        name="folder"
                        prop:webkitdirectory=true
                        on:change:target=move |event| open_files.run(files::take_picked_folder(&event.target()))
                    />
                </label>
                <Button on_press=add_codes is_disabled=move || codes.read().trim().is_empty()>"Add the codes"</Button>
                <Button on_press=move || inbox.clear() is_disabled=move || inbox.is_empty()>"Clear the results"</Button>
            </div>
            <NoticeBox notice />
            <div class="results" data-part="results">
                <SaveStatus place=Kind::HandIn />
                <Show when=move || inbox.scores_on_an_unkept_exercise()>
                    <div class="callout wary undo">
                        <span>"A table below is scored on an exercise that is only a draft or a link. Keep it, and its scores stay as they are."</span>
                        <Button on_press=move || inbox.keep_scored_exercises()>"Keep it as a sitting"</Button>
                    </div>
                </Show>
                <Show when=move || inbox.progress.get().is_some()>
                    <ProgressBar label="Files checked" done=move || inbox.progress.get().unwrap_or_default() as u64 total=100 />
                </Show>
                <WhoseRecords />
                <Snapshot of=move || inbox.revision.get() children=tables />
                <SideBySide />
            </div>
            <Show when=move || !inbox.is_empty() && inbox.saved.keeping.get() == Keeping::Works>
                <h3>"This browser keeps each hand-in, and nothing else from the files"</h3>
                <HowLongItLasts asks=true />
                <div class="bar"><Button on_press=move || inbox.saved.download_all()>"Download all your saved work"</Button></div>
            </Show>
        </Card>
    }
}
