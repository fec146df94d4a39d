//! Taking in what came back from the class.

use broker_teaching::Gradebook;
use leptos::prelude::*;

use super::{
    class::{Class, Unscored},
    comparison::SideBySide,
    records::Records,
};
use crate::{
    browser::files,
    panels::{draft_status::DraftStatus, lasting::HowLongItLasts},
    state::{ExerciseDrafts, FileOpener, Inbox, SavedWork, use_store},
    ui::{Button, Card, FileButton, Notice, NoticeBox, ProgressBar, Snapshot, TextField, TextKind, Tone},
};

#[component]
pub fn Results() -> impl IntoView {
    let (opener, exercises) = (use_store::<FileOpener>(), use_store::<ExerciseDrafts>());
    let inbox = use_store::<Inbox>();
    let work = use_store::<SavedWork>();
    let codes = Memo::new(move |_| exercises.choices.read().codes.clone());
    let notice = Notice::about(move || codes.get());
    let add_codes = move || match inbox.add_pasted(&codes.get()) {
        Ok(()) => exercises.choices.edit(|choices| choices.codes.clear()),
        Err(error) => notice.say(Tone::Bad, format!("Nothing was added: {error}")),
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
                on_input=move |codes: String| exercises.choices.edit(|choices| choices.codes = codes)
            />
            <div class="bar">
                <FileButton label="Choose files" name="submissions" on_pick=move |files| opener.open_files(files) />
                <label class="button">
                    <span>"Choose a folder"</span>
                    <input
                        class="unseen"
                        type="file"
                        name="folder"
                        prop:webkitdirectory=true
                        on:change:target=move |event| opener.open_files(files::take_picked_folder(&event.target()))
                    />
                </label>
                <Button on_press=add_codes is_disabled=move || codes.read().trim().is_empty()>"Add the codes"</Button>
                <Button on_press=move || inbox.clear() is_disabled=move || inbox.is_empty()>"Clear the results"</Button>
            </div>
            <NoticeBox notice />
            <Show when=move || !codes.read().is_empty() && inbox.received.is_kept()><DraftStatus draft=exercises.choices /></Show>
            <div class="results" data-part="results">
                <DraftStatus draft=inbox.received advice="Download the table before you leave." />
                <Show when=move || inbox.progress.get().is_some()>
                    <ProgressBar label="Files checked" done=move || inbox.progress.get().unwrap_or_default() as u64 total=100 />
                </Show>
                <Snapshot of=move || inbox.revision.get() children=tables />
                <SideBySide />
            </div>
            <Show when=move || !inbox.is_empty() && inbox.received.is_kept()>
                <h3>"This browser keeps each hand-in, and nothing else from the files"</h3>
                <HowLongItLasts asks=true />
                <div class="bar"><Button on_press=move || work.download_all()>"Download all your saved work"</Button></div>
            </Show>
        </Card>
    }
}
