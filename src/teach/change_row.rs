//! Renaming, joining and splitting the rows of a table of scores.

use broker_engine::{check_text_length, visible};
use broker_teaching::Row;
use leptos::prelude::*;

use super::stores::Inbox;
use crate::{
    browser::{
        self,
        focus::{self, Align},
    },
    ui::{Button, Select, SelectOption, TextField},
};

/// For the row at `person`, in the book at this place in the inbox's grades.
#[component]
pub fn ChangeRow(book: usize, person: usize) -> impl IntoView {
    let inbox = expect_context::<Inbox>();
    let row_at = move |place: usize| inbox.checked.read_value().grades.books.get(book)?.rows.get(place).cloned();
    let own = row_at(person)?;
    let (name, other) = (RwSignal::new(own.name.clone()), RwSignal::new(String::new()));
    let (source, files) =
        (visible(&own.source).into_owned(), own.position.iter().count() + own.joined.len() + own.records.len());
    let own = StoredValue::new(own);

    let finish = || {
        browser::close_dialog();
        focus::lead_to(".results [data-part=undo] button", Align::Nearest);
    };
    let is_no_name = move || name.read().trim().is_empty() || check_text_length(&name.read()).is_err();
    let rename = move || {
        inbox.rename(&own.get_value(), name.get().trim());
        finish();
    };
    let join = move || {
        if let Some(other) = other.get().parse().ok().and_then(row_at) {
            inbox.join(&own.get_value(), &other);
            finish();
        }
    };
    let split = move || {
        inbox.split(&own.get_value());
        finish();
    };

    let checked = inbox.checked.read_value();
    let others = checked.grades.books.get(book)?.rows.iter().enumerate();
    let option = |(place, row): (usize, &Row)| {
        SelectOption::new(&place.to_string(), &visible(&format!("{} ({})", row.name, row.source)))
    };
    let others = others.filter(|(place, row)| *place != person && !row.is_duplicate).map(option);
    let options: Vec<_> = [SelectOption::new("", "Choose a row")].into_iter().chain(others).collect();
    Some(view! {
        <div class="change-row">
            <p class="soft typed" translate="no">{source}</p>
            <TextField name="row_name" label="Name" value=name on_input=move |typed| name.set(typed) />
            <Button on_press=rename is_disabled=is_no_name>"Rename"</Button>
            {(options.len() > 1).then(|| view! {
                <Select name="same_person" label="It is the same person as this row, and takes its name" options lists_names=true value=other on_change=move |place| other.set(place) />
                <Button on_press=join is_disabled=move || other.read().is_empty()>"Join the rows"</Button>
            })}
            {(files > 1).then(|| view! {
                <p>{format!("It holds {files} files. If they are not all one person's, give each a row of its own.")}</p>
                <Button on_press=split>"Split the row"</Button>
            })}
        </div>
    })
}
