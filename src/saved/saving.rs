//! Keeps a tab's work in step with the browser's database, and with other tabs.

use std::{pin::pin, sync::Arc, time::Duration};

use broker_store::{Row, RowId, Work};
use futures::{
    StreamExt,
    channel::{
        mpsc::{UnboundedReceiver, unbounded},
        oneshot,
    },
    future::{Either, join, select},
};
use gloo_timers::future::sleep;
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::{
    old_versions::OldTexts,
    saved_work::{Keeping, SavedWork},
};
use crate::browser::{
    database::{Database, DatabaseError},
    lasting, local_storage,
    other_tabs::OtherTabs,
    random_id,
};

/// Released pages hold the database `execution-broker-lab` open, and never let go.
const NAME: &str = "execution-broker-lab-work";
const VERSION: u32 = 1;
const ROWS: &str = "rows";
/// Starts the keys in `localStorage` where tabs leave what they could not write.
const NOTES: &str = "execution-broker-lab-unwritten/";
/// After this long the page goes on without the database, and takes its answer whenever that comes.
const PATIENCE: Duration = Duration::from_secs(4);

/// The work that this browser holds, as far as it can be read in time.
pub async fn open_saved_work() -> SavedWork {
    let saved = SavedWork::in_memory();
    let note = Note { saved, key: StoredValue::new(format!("{NOTES}{}", random_id())), taken: StoredValue::default() };
    // Each message names the rows that another tab has changed, if any.
    let (wake, wakes) = unbounded::<Vec<String>>();
    let news = wake.clone();
    let tabs = OtherTabs::listen(NAME, move |ids| drop(news.unbounded_send(ids.lines().map(Into::into).collect())));
    saved.write.set_value(Some(Arc::new(move || {
        match saved.keeping.get_untracked().has_failed() {
            true => note.leave(),
            false => saved.is_busy.set(true),
        }
        let _ = wake.unbounded_send(Vec::new());
    })));
    let old_texts = StoredValue::default();
    spawn_local(Saver { saved, note, old_texts, tabs, database: None }.run(wakes));
    saved.try_writing();

    let (is_merged, merged) = oneshot::channel();
    spawn_local(async move {
        // What was deleted is known only once the database is read.
        let (found, _) = join(OldTexts::find(), saved.wait_until_written()).await;
        note.take_others();
        saved.change(|work| work.take_old_texts(&found.all()));
        old_texts.set_value(found);
        saved.try_writing();
        let _ = is_merged.send(());
    });
    select(merged, sleep(PATIENCE)).await;

    lasting::ask_before_leaving(move || untrack(|| saved.read(Work::has_unwritten_work)));
    lasting::on_leaving(move || note.leave());
    saved
}

/// What this tab leaves for the next visit, in case the database never takes it.
#[derive(Clone, Copy)]
struct Note {
    saved: SavedWork,
    key: StoredValue<String>,
    /// The notes of earlier visits that this tab has taken over, by key.
    taken: StoredValue<Vec<(String, String)>>,
}

impl Note {
    fn take_others(self) {
        let mut notes = local_storage::starting_with(NOTES);
        notes.retain(|(key, text)| {
            *key != *self.key.read_value() && self.saved.change(|work| work.take_over_note(text)).0
        });
        self.taken.set_value(notes);
    }

    fn leave(self) {
        let note = untrack(|| self.saved.read(Work::note_of_unwritten));
        if note.is_some_and(|note| local_storage::set(&self.key.read_value(), &note)) {
            self.remove_others();
        }
    }

    fn remove_all(self) {
        local_storage::remove(&self.key.read_value());
        self.remove_others();
    }

    fn remove_others(self) {
        self.taken.write_value().drain(..).for_each(|(key, text)| local_storage::remove_if_still(&key, &text));
    }
}

struct Saver {
    saved: SavedWork,
    note: Note,
    old_texts: StoredValue<OldTexts>,
    tabs: OtherTabs,
    database: Option<Database>,
}

impl Saver {
    /// Does one thing with the database at a time, so that no answer overtakes another.
    async fn run(mut self, wakes: UnboundedReceiver<Vec<String>>) {
        let (saved, note, mut wakes) = (self.saved, self.note, wakes.ready_chunks(1_000));
        let fail = move |how| {
            saved.keeping.set(how);
            saved.is_busy.set(false);
            note.leave();
        };
        while let Some(news) = wakes.next().await {
            let if_slow = if self.database.is_some() { Keeping::CannotWrite } else { Keeping::CannotRead };
            let result = match select(pin!(self.catch_up(news.concat())), sleep(PATIENCE)).await {
                Either::Left((result, _)) => result,
                Either::Right(((), still_going)) => {
                    fail(if_slow);
                    still_going.await
                }
            };
            match result {
                Ok(()) => self.note_success(),
                Err(how) => fail(how),
            }
        }
    }

    fn note_success(&self) {
        let is_all_written = self.saved.read(Work::is_all_written);
        if self.saved.keeping.get_untracked() != Keeping::Works {
            self.saved.keeping.set(Keeping::Works);
        }
        self.saved.is_busy.set(!is_all_written);
        if is_all_written {
            self.note.remove_all();
            spawn_local(std::mem::take(&mut *self.old_texts.write_value()).remove());
        }
    }

    /// A browser may close a connection at any time, so a failure is tried once more on a new one.
    async fn catch_up(&mut self, news: Vec<String>) -> Result<(), Keeping> {
        if let Some(database) = self.database.take()
            && self.read(&database, &news).await.is_ok()
            && self.write(&database).await.is_ok()
        {
            self.database = Some(database);
            return Ok(());
        }
        let database = Database::open(NAME, VERSION, ROWS).await.or(Err(Keeping::CannotRead))?;
        let texts = database.read_all().await.or(Err(Keeping::CannotRead))?;
        self.saved
            .change(|work| work.take_stored(texts.into_iter().map(|(id, text)| Row::from_text(RowId(id), &text))));
        let written = self.write(&database).await;
        self.database = Some(database);
        written.or(Err(Keeping::CannotWrite))
    }

    async fn read(&self, database: &Database, ids: &[String]) -> Result<(), DatabaseError> {
        if !ids.is_empty() {
            let texts = database.read(ids).await?;
            let rows = ids.iter().zip(texts).filter_map(|(id, text)| Some(Row::from_text(RowId(id.clone()), &text?)));
            self.saved.change(|work| work.take_stored(rows));
        }
        Ok(())
    }

    async fn write(&self, database: &Database) -> Result<(), DatabaseError> {
        let (changes, mut rows) = (self.saved.read(Work::changes), Vec::new());
        if changes.is_empty() {
            return Ok(());
        }
        let settle = |texts: Vec<Option<String>>| {
            for (change, text) in changes.iter().zip(texts) {
                rows.extend(change.settle(text.map(|text| Row::from_text(change.id().clone(), &text))));
            }
            rows.iter().map(|row| (row.id.0.clone(), Some(row.to_text()))).collect()
        };
        database.rewrite(&Vec::from_iter(changes.iter().map(|change| change.id().0.clone())), settle).await?;
        self.tabs.tell(&Vec::from_iter(rows.iter().map(|row| row.id.0.as_str())).join("\n"));
        self.saved.change(|work| work.take_written(&changes, rows));
        Ok(())
    }
}
