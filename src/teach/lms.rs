//! An exercise as a package for a learning management system.

use broker_engine::InputError;

use leptos::prelude::*;

use super::stores::ExerciseDrafts;
use crate::{
    browser::files,
    ui::{Button, Form, Layout, Notice, NoticeBox, TextField, TextKind, Tone},
};

fn read_pass_mark(typed: &str) -> Result<Option<u8>, InputError> {
    match typed.trim().trim_end_matches('%').trim() {
        "" => Ok(None),
        number => number.parse().ok().filter(|mark| (1..=100).contains(mark)).map(Some).ok_or_else(|| {
            InputError::new("type a whole number from 1 to 100, or nothing for no pass mark").at("pass_mark")
        }),
    }
}

#[component]
pub fn LmsDownload() -> impl IntoView {
    let exercises = expect_context::<ExerciseDrafts>();
    let pass_mark = move || read_pass_mark(&exercises.choices.read().pass_mark);
    let notice = Notice::about(move || exercises.exercise().tasks.len());
    let download = move || {
        let (exercise, pass_mark) = (exercises.exercise(), pass_mark().unwrap_or_default());
        match exercise.to_scorm(&files::this_page(), pass_mark) {
            Ok(zip) => files::download_bytes(&format!("scorm-{}.zip", exercise.file_stem()), "application/zip", &zip),
            Err(error) => notice.say(Tone::Bad, format!("There is no package: {error}")),
        }
    };
    view! {
        <h3>"Or use your learning management system (LMS)"</h3>
        <p class="soft">"A SCORM 1.2 zip holds the lab and this exercise. Your LMS runs it, and collects the scores."</p>
        <Form mistakes=move || Vec::from_iter(pass_mark().err())>
            <TextField
                name="pass_mark"
                label="Pass mark in percent, if any"
                kind=TextKind::Number
                layout=Layout::Row
                value=move || exercises.choices.read().pass_mark.clone()
                on_input=move |typed: String| exercises.choices.edit(|choices| choices.pass_mark = typed)
            />
        </Form>
        <div class="bar">
            <Button on_press=download is_disabled=move || pass_mark().is_err()>"Download for your LMS"</Button>
            <NoticeBox notice />
        </div>
    }
}
