//! Plain records as answers: which row each joins, and which task it answers.

use std::collections::{BTreeMap, BTreeSet};

use broker_engine::{POLICY_VERSION, State, VerifyResult};
use broker_workshop::Rules;

use super::{
    gradebook::Row,
    hand_ins::{HandIns, OtherFile},
    sheet::{Handed, Marked, PersonsRecords, Sheet},
};
use crate::{
    old_versions,
    tasks::{answer::Answer, open_task::OpenTask, state_identity},
};

/// A task that asks for a record: its place in the exercise, and a name for the scenario that it starts from.
struct RecordTask<'a> {
    place: usize,
    open_task: &'a OpenTask,
    start: String,
}

/// Adds the records at these positions. Each joins its person's sheet, or begins one.
pub(crate) fn add(sheets: &mut Vec<Sheet>, open_tasks: &[OpenTask], hand_ins: &HandIns, positions: &[usize]) {
    if positions.is_empty() {
        return;
    }
    let asking = open_tasks.iter().enumerate().filter(|(_, open_task)| open_task.record_goal().is_some());
    let tasks: Vec<_> = asking
        .map(|(place, open_task)| RecordTask { place, open_task, start: state_identity::of_state(&open_task.state) })
        .collect();
    let records = positions.iter().filter_map(|&position| Some((position, hand_ins.others().get(position)?)));
    let old = records.clone().filter(|(_, file)| file.whose.origin.is_none()).collect();
    let mut people = old_versions::senders::guess(old, sheets, tasks.len());
    people.extend(by_person(records, sheets));

    for PersonsRecords { name, sheet, records } in people {
        let index = sheet.unwrap_or_else(|| {
            let source = records.iter().map(|(_, file)| file.name.as_str()).collect::<Vec<_>>().join("; ");
            sheets.push(Sheet::blank(Row { name, source, ..Row::default() }, open_tasks.len()));
            sheets.len() - 1
        });
        if let Some(sheet) = sheets.get_mut(index) {
            fill(sheet, &tasks, &records);
        }
    }
}

/// Where someone handed in submissions that count apart, nothing says which of them their records belong to.
fn by_person<'a>(records: impl Iterator<Item = Handed<'a>>, sheets: &[Sheet]) -> Vec<PersonsRecords<'a>> {
    let mut submitted = BTreeMap::<_, BTreeSet<_>>::new();
    for (index, person) in
        sheets.iter().enumerate().filter_map(|(index, sheet)| Some((index, sheet.whose.person.as_ref()?)))
    {
        submitted.entry(&person.id).or_default().insert(Sheet::that_counts_for(sheets, index));
    }
    let (mut people, mut places) = (Vec::<PersonsRecords<'a>>::new(), BTreeMap::new());
    for (record, person) in records.filter_map(|record| Some((record, record.1.whose.person.as_ref()?))) {
        let place = *places.entry(&person.id).or_insert(people.len());
        match people.get_mut(place) {
            Some(earlier) => earlier.records.push(record),
            None => {
                let own = submitted.get(&person.id).filter(|sheets| sheets.len() == 1);
                let sheet = own.and_then(|sheets| sheets.first().copied());
                people.push(PersonsRecords { name: person.name.clone(), sheet, records: vec![record] });
            }
        }
    }
    people
}

/// Each record takes the first open task that it meets. Those that meet none then count as wrong.
fn fill(sheet: &mut Sheet, tasks: &[RecordTask<'_>], records: &[Handed<'_>]) {
    let mut left = Vec::new();
    for &(position, file) in records {
        sheet.row.records.push(position);
        let start =
            file.replay.as_ref().map(|record| state_identity::of_state(&State::new(record.state().scenario().clone())));
        let marks: Vec<_> = tasks.iter().map(|task| (task, mark(task, file, start.as_deref()))).collect();
        if !take_first_open(sheet, marks.iter().filter(|(_, marked)| marked.is_right)) {
            left.push((file, start, marks));
        }
    }
    for (file, start, mut marks) in left {
        marks.sort_by_key(|(task, _)| Some(&task.start) != start.as_ref());
        let is_spare = marks.iter().any(|(_, marked)| marked.is_right);
        let why = match marks.first() {
            Some((task, _)) if !is_spare => why_wrong(task, file, start.as_deref()),
            Some(_) | None => "The task that it meets has an answer already.".into(),
        };
        if !is_spare {
            take_first_open(sheet, marks.iter());
        }
        sheet.row.flags.push(format!("{}: {why}", file.name.rsplit('/').next().unwrap_or_default()));
    }
}

fn take_first_open<'a>(sheet: &mut Sheet, mut marks: impl Iterator<Item = &'a (&'a RecordTask<'a>, Marked)>) -> bool {
    marks.any(|(task, marked)| {
        let open = sheet.cells.get_mut(task.place).filter(|cell| cell.is_none());
        open.map(|cell| *cell = Some(marked.clone())).is_some()
    })
}

fn answer(task: &RecordTask<'_>, file: &OtherFile, start: Option<&str>) -> Answer {
    match file.replay.as_ref().filter(|_| file.result == VerifyResult::Verified) {
        None => Answer::UnfitRecord("A record that does not verify".into()),
        Some(record) if record.ticket_run().is_some() => Answer::UnfitRecord("The record of a ticket".into()),
        Some(_) if start != Some(&task.start) => {
            Answer::UnfitRecord("A record that starts from another scenario".into())
        }
        Some(record) => Answer::record_of(record.state()),
    }
}

fn mark(task: &RecordTask<'_>, file: &OtherFile, start: Option<&str>) -> Marked {
    Marked::new(task.open_task, answer(task, file, start), POLICY_VERSION, Rules::NEWEST)
}

fn why_wrong(task: &RecordTask<'_>, file: &OtherFile, start: Option<&str>) -> String {
    match answer(task, file, start) {
        Answer::UnfitRecord(why) if file.result == VerifyResult::Verified => format!("{why}."),
        Answer::UnfitRecord(why) => format!("{why}: {}", file.detail),
        made => task.open_task.mark(&made).feedback.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "),
    }
}
