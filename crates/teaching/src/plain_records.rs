//! Plain records as answers: whose each is, and which task it answers.

use std::collections::BTreeMap;

use broker_engine::{POLICY_VERSION, Record, State, VerifyResult};
use broker_workshop::Rules;

use crate::{
    answer::Answer,
    gradebook::Row,
    hand_ins::{HandIns, OtherFile},
    open_task::OpenTask,
    sender::{Sender, Source},
    sheet::{Marked, Sheet},
    state_identity,
};

/// A record, and its position among the other files.
type Handed<'a> = (usize, &'a OtherFile);

/// A task that asks for a record: its place in the exercise, and a name for the scenario that it starts from.
struct RecordTask<'a> {
    place: usize,
    open_task: &'a OpenTask,
    start: String,
}

/// Adds the records at these positions. Each joins its sender's sheet, or begins one.
pub(crate) fn add(sheets: &mut Vec<Sheet>, open_tasks: &[OpenTask], hand_ins: &HandIns, positions: &[usize]) {
    if positions.is_empty() {
        return;
    }
    let asking = open_tasks.iter().enumerate().filter(|(_, open_task)| open_task.record_goal().is_some());
    let tasks: Vec<_> = asking
        .map(|(place, open_task)| RecordTask { place, open_task, start: state_identity::of_state(&open_task.state) })
        .collect();
    let counted = sheets.iter().enumerate().filter(|(_, sheet)| !sheet.row.is_duplicate);
    let mut submitted = BTreeMap::<_, Vec<_>>::new();
    counted
        .for_each(|(index, sheet)| submitted.entry(Sender::of(&sheet.row.source, "").source).or_default().push(index));

    let records = positions.iter().filter_map(|&position| Some((position, hand_ins.others().get(position)?)));
    for (sender, records) in by_sender(records, tasks.len()) {
        let own = submitted
            .get(&sender.source)
            .filter(|sheets| sheets.len() == 1 && sender.source != Source::File)
            .and_then(|sheets| sheets.first().copied());
        let index = own.unwrap_or_else(|| {
            let source = records.iter().map(|(_, file)| file.name.as_str()).collect::<Vec<_>>().join("; ");
            sheets.push(Sheet::blank(Row { name: sender.name, source, ..Row::default() }, open_tasks.len()));
            sheets.len() - 1
        });
        if let Some(sheet) = sheets.get_mut(index) {
            fill(sheet, &tasks, &records);
        }
    }
}

fn by_sender<'a>(records: impl Iterator<Item = Handed<'a>>, tasks: usize) -> Vec<(Sender, Vec<Handed<'a>>)> {
    let (mut groups, mut places) = (Vec::<(Sender, Vec<_>)>::new(), BTreeMap::new());
    for record @ (_, file) in records {
        let sender = Sender::of(&file.name, &file.replay.as_ref().map(Record::file_name).unwrap_or_default());
        let place = if sender.source == Source::File {
            groups.len()
        } else {
            *places.entry(sender.source.clone()).or_insert(groups.len())
        };
        match groups.get_mut(place) {
            Some((_, earlier)) => earlier.push(record),
            None => groups.push((sender, vec![record])),
        }
    }
    let split_if_shared = |(sender, records): (Sender, Vec<Handed<'a>>)| match sender.source {
        // With more records than there are tasks for, it may be a whole class's folder. No two people may share a row.
        Source::Folder(folder) if records.len() > tasks => {
            let alone = |record: Handed<'a>| {
                let by_file = Sender::of_file(&record.1.name);
                let name =
                    if folder.contains('/') { format!("{}/{}", sender.name, by_file.name) } else { by_file.name };
                (Sender { name, ..by_file }, vec![record])
            };
            records.into_iter().map(alone).collect()
        }
        Source::Known(_) | Source::Folder(_) | Source::File => vec![(sender, records)],
    };
    groups.into_iter().flat_map(split_if_shared).collect()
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
