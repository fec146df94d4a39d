//! Whose each plain record is.

use broker_engine::json;
use broker_teaching::{
    Ask, Download, Exercise, Gradebook, GroupBy, HandIns, Link, Person, Received, Whose, WhoseQuestion,
};

use crate::{attempt, task};

const HOLD: &str = "scenario=lab-canary&worker_isolated=false";
const DENY: &str = "scenario=lab-canary&kill_switch=true";

fn record(link: &str) -> String {
    json::pretty(link.parse::<Link>().unwrap().state.record().json())
}

pub fn hold() -> String {
    record(HOLD)
}

pub fn deny() -> String {
    record(DENY)
}

/// It asks for a Hold, for a Deny, and for a verdict.
pub fn exercise() -> Exercise {
    let tasks = vec![task("", Ask::Verdict), task(HOLD, Ask::Record), task(DENY, Ask::Record)];
    Exercise { title: "Records".into(), tasks, ..Exercise::default() }
}

/// A code with the verdict right.
pub fn code(name: &str, attempt_id: &str) -> String {
    attempt(&exercise(), name, attempt_id, 1).to_code()
}

/// The rows that an instructor has stored.
#[derive(Default)]
pub struct Teacher {
    pub rows: Vec<Received>,
    downloads: usize,
}

impl Teacher {
    pub fn add(&mut self, by: Option<GroupBy>, files: &[(&str, &str)]) {
        let mut download = Download::default();
        files.iter().for_each(|(path, text)| download.add_file(path, Ok(text.as_bytes())).unwrap());
        self.downloads += 1;
        for mut row in download.finish(&self.downloads.to_string(), by, &Vec::from_iter(&self.rows)).rows {
            row.answers = row.is_record().then(|| exercise().handle());
            self.rows.push(serde_json::from_str(&serde_json::to_string(&row).unwrap()).unwrap());
        }
    }

    /// A path with “deny” in it holds the Deny, and any other the Hold.
    pub fn add_records(&mut self, by: Option<GroupBy>, paths: &[&str]) {
        let (hold, deny) = (hold(), deny());
        let file = |path: &&'_ str| if path.contains("deny") { deny.as_str() } else { hold.as_str() };
        self.add(by, &Vec::from_iter(paths.iter().map(|path| (*path, file(path)))));
    }

    pub fn book(&self) -> Gradebook {
        Gradebook::new(&exercise(), &HandIns::of(&self.rows)).unwrap()
    }

    /// The name and score of each row that counts.
    pub fn table(&self) -> Vec<String> {
        self.book().people().map(|row| format!("{} {}", row.name, row.score().unwrap())).collect()
    }

    fn open_questions(&self) -> Vec<WhoseQuestion> {
        WhoseQuestion::all(&self.rows).into_iter().filter(|question| question.chosen.is_none()).collect()
    }

    fn answer(&mut self, by: GroupBy) {
        let question = WhoseQuestion::all(&self.rows).remove(0);
        let answers = WhoseQuestion::answer(&question.download, &Vec::from_iter(&self.rows), by);
        self.rows.iter_mut().zip(answers).for_each(|(row, whose)| row.whose = whose);
    }

    pub fn give(&mut self, rows: &[usize], name: &str) {
        for row in rows {
            self.rows[*row].whose = self.rows[*row].whose.given_to(Person::by_hand(name.into(), name));
        }
    }
}

fn table(by: Option<GroupBy>, paths: &[&str]) -> Vec<String> {
    let mut teacher = Teacher::default();
    teacher.add_records(by, paths);
    assert_eq!(teacher.open_questions(), [], "{paths:?}");
    teacher.table()
}

fn check(cases: &[(&[&str], &[&str])]) {
    cases.iter().for_each(|(paths, expected)| assert_eq!(table(None, paths), *expected, "{paths:?}"));
}

#[test]
fn a_flat_set_is_a_person_a_file_and_one_record_in_each_folder_is_a_person_a_folder() {
    check(&[
        (&["ann.json", "bo.json"], &["ann 1", "bo 1"]),
        (&["monday/ann.json", "monday/bo.json"], &["ann 1", "bo 1"]),
        (&["handins.zip/class/bob.json", "handins.zip/class/ann.json"], &["bob 1", "ann 1"]),
        (&["term/week 1/monday/ann.json", "term/week 1/monday/deny.json"], &["ann 1", "deny 1"]),
        (&["class/ann/hold.json", "class/bo/hold.json"], &["ann 1", "bo 1"]),
        (&["ann.zip/hold.json", "bo.ZIP/hold.json"], &["ann 1", "bo 1"]),
        (&["class/ann/hold.json", "class/bo.json"], &["ann 1", "bo 1"]),
        (&["class/a/sam/hold.json", "class/b/Sam/deny.json"], &["a/sam 1", "b/Sam 1"]),
    ]);
}

#[test]
fn an_lms_says_whose_each_record_is() {
    check(&[
        (
            &[
                "SEC_101_2026_Fall-W1-47.zip/Zoe Li_7_assignsubmission_file/hold.json",
                "SEC_101_2026_Fall-W1-47.zip/Ben Okafor_8_assignsubmission_file/deny.json",
            ],
            &["Zoe Li 1", "Ben Okafor 1"],
        ),
        (&["a.zip/Zoe_7_assignsubmission_file/hold.json", "a.zip/Zoe_7_assignsubmission_file/deny.json"], &["Zoe 2"]),
        (
            &["anon_k3XbQ_5001_hold.json", "anon_k3XbQ_5002_deny.json", "LATE_anon_Zp7Tm_5003_hold.json"],
            &["anon_k3XbQ 2", "anon_Zp7Tm 1"],
        ),
        (
            &[
                "li_zoe101_question_77_5001_hold.json",
                "li_zoe101_question_78_5002_deny.json",
                "li_zoe102_question_77_5003_hold.json",
            ],
            &["li_zoe 2", "li_zoe 1"],
        ),
        (&["lizoe_101_1_hold.json", "lizoe_LATE_101_2_deny.json", "liben_102_3_hold.json"], &["lizoe 2", "liben 1"]),
        (
            &[
                "Week_1_zoe_li_attempt_2026-01-31-09-00-00_hold.json",
                "Week_1_zoe_li_attempt_2026-01-31-09-05-00_deny.json",
                "Week_1_ben_li_attempt_2026-01-31-09-00-00_hold.json",
            ],
            &["zoe_li 2", "ben_li 1"],
        ),
        (&["101-7 - Zoë - Jan 31, 2026 900 AM/hold.json", "101-7 - Zoë - Feb 1, 2026 900 AM/deny.json"], &["Zoë 2"]),
    ]);
}

#[test]
fn a_name_that_only_looks_like_an_lmss_joins_nothing() {
    check(&[
        (&["lab_1_2026_ann.json", "lab_1_2026_bo.json"], &["lab_1_2026_ann 1", "lab_1_2026_bo 1"]),
        (&["lab_1_20451_ann.json", "lab_1_20452_bo.json"], &["lab_1_20451_ann 1", "lab_1_20452_bo 1"]),
        (&["ann_1_5_hold.json", "bo_1_6_hold.json"], &["ann_1_5_hold 1", "bo_1_6_hold 1"]),
        (&["a_1_5_hold.json", "a_1_6_deny.json", "cy.json"], &["a_1_5_hold 1", "a_1_6_deny 1", "cy 1"]),
        (&["SEC_101_2026_Fall.zip/ann.json", "SEC_101_2026_Fall.zip/deny.json"], &["ann 1", "deny 1"]),
        (&["a/SEC_101_2026_Fall/ann.json", "a/SEC_101_2026_Fall/deny.json"], &["ann 1", "deny 1"]),
        (&["A_7_assignsubmission_file/ann.json", "A_7_assignsubmission_file/deny.json"], &["ann 1", "deny 1"]),
        (&["a/2026-01 - Class - Monday/ann.json", "a/2026-01 - Class - Monday/deny.json"], &["ann 1", "deny 1"]),
    ]);
    let mut teacher = Teacher::default();
    teacher.add_records(None, &["lab_1_2026_hold.json"]);
    teacher.add_records(None, &["lab_1_2026_deny.json"]);
    assert_eq!(teacher.table().len(), 2);
}

const UNCLEAR: &[&str] =
    &["class/ann/hold.json", "class/ann/deny.json", "class/ann/hold (1).json", "class/bo/Hold.json"];

#[test]
fn an_unclear_layout_has_no_score_until_it_is_answered_and_each_answer_gives_the_names_that_it_showed() {
    let mut teacher = Teacher::default();
    teacher.add_records(None, UNCLEAR);
    assert_eq!(teacher.book().rows, []);
    let [question] = &teacher.open_questions()[..] else { unreachable!() };
    let expected: [&[&str]; 3] =
        [&["ann 2", "bo 1"], &["hold 1", "deny 1", "hold (1) 1"], &["ann/hold 1", "deny 1", "hold (1) 1", "bo/Hold 1"]];
    assert_eq!(question.title, "class");
    for ((by, names), expected) in question.answers.iter().zip(expected) {
        teacher.answer(*by);
        assert_eq!(teacher.table(), expected);
        assert_eq!(table(Some(*by), UNCLEAR), expected);
        assert_eq!(*names, Vec::from_iter(expected.iter().map(|row| &row[..row.len() - 2])));
        assert_eq!(WhoseQuestion::all(&teacher.rows)[0].chosen, Some(*by));
    }
}

#[test]
fn an_answer_is_for_whatever_no_lms_names() {
    assert_eq!(table(Some(GroupBy::Folder), &UNCLEAR[..3]), ["ann 2"]);
    assert_eq!(table(Some(GroupBy::Name), &["hold/ann.json", "deny/Ann.json", "hold/bo.json"]), ["ann 2", "bo 1"]);
    assert_eq!(table(Some(GroupBy::Folder), &["a.zip/li_1_5_hold.json", "a.zip/wu_2_6_deny.json"]), ["li 1", "wu 1"]);
    let beside_a_folder = ["class/ann.json", "class/deny.json", "class/cy/hold.json"];
    assert_eq!(table(Some(GroupBy::Folder), &beside_a_folder), ["ann 1", "deny 1", "cy 1"]);
}

#[test]
fn a_record_joins_a_submission_only_if_an_lms_or_the_instructor_says_so() {
    let (hold, ann, bo) = (hold(), code("Ann Lee", "1"), code("Bo Wu", "2"));
    let added = |files: &[(&str, &str)]| {
        let mut teacher = Teacher::default();
        teacher.add(None, files);
        teacher
    };
    assert_eq!(added(&[("monday/ann.txt", &ann), ("monday/bo.json", &hold)]).table(), ["Ann Lee 1", "bo 1"]);
    assert_eq!(added(&[("leeann_1_text.html", &ann), ("leeann_1_5_a.json", &hold)]).table(), ["Ann Lee 2"]);

    let mut teacher = added(&[("class/ann/a.txt", &ann), ("class/ann/b.json", &hold), ("class/bo/a.txt", &bo)]);
    assert_eq!((teacher.table(), teacher.open_questions().len()), (vec!["Ann Lee 1".into(), "Bo Wu 1".into()], 1));
    teacher.answer(GroupBy::Folder);
    assert_eq!(teacher.table(), ["Ann Lee 2", "Bo Wu 1"]);

    // The copy of her submission that counts came another way, and it names a sitting.
    let ann = attempt(&Exercise { sitting: Some("a1".into()), ..exercise() }, "Ann Lee", "1", 1).to_code();
    let mut teacher = added(&[("codes.txt", &ann)]);
    let paths = ["a.zip/Ann_7_assignsubmission_onlinetext/a.html", "a.zip/Ann_7_assignsubmission_file/b.json"];
    teacher.add(None, &[(paths[0], &ann), (paths[1], &hold)]);
    assert_eq!(teacher.table(), ["Ann Lee 2"]);
}

#[test]
fn the_same_records_as_a_folder_and_as_a_zip_count_once() {
    let (flat, nested) = (["ann.json", "bo.json"], ["ann/hold.json", "bo/hold.json"]);
    let canvas = ["ann_1_5_hold.json", "bo_2_6_hold.json"];
    let cases = [
        (flat, "class.zip"),
        (flat, "class.zip/class"),
        (flat, "handins.zip/class"),
        (nested, "class.zip"),
        (nested, "other.zip"),
        (canvas, "other.zip"),
    ];
    for (files, zip) in cases {
        let paths = ["class", zip].map(|top| files.map(|file| format!("{top}/{file}")));
        let [folder, zipped] = paths.each_ref().map(|paths| paths.each_ref().map(String::as_str).to_vec());
        let together = [&folder[..], &zipped].concat();
        for downloads in [vec![&folder, &zipped], vec![&zipped, &folder], vec![&together]] {
            let mut teacher = Teacher::default();
            downloads.iter().for_each(|paths| teacher.add_records(None, paths));
            assert_eq!(
                (teacher.table(), teacher.rows.len()),
                (vec!["ann 1".into(), "bo 1".into()], 2),
                "{downloads:?}"
            );
        }
    }
    let mut teacher = Teacher::default();
    teacher.add_records(None, &["class/ann.json", "class/bo.json"]);
    teacher.add_records(None, &["other.zip/ann.json", "other.zip/bo.json"]);
    assert_eq!(teacher.table(), ["ann 1", "bo 1"]);
}

#[test]
fn two_people_who_hand_in_the_same_bytes_both_count() {
    let pairs = [
        ["ann/lab-canary-hold.json", "bo/lab-canary-hold.json"],
        ["ann.zip/lab-canary-hold.json", "bo/lab-canary-hold.json"],
        ["ann.zip/work/hold.json", "bo.zip/work/hold.json"],
        ["ann.zip/hold.json", "hold.json"],
        ["lab-canary-hold.json", "lab-canary-hold.json"],
    ];
    for pair in pairs {
        let mut teacher = Teacher::default();
        pair.iter().for_each(|path| teacher.add_records(None, &[path]));
        assert_eq!((teacher.table().len(), table(None, &pair).len()), (2, 2), "{pair:?}");
    }
    assert_eq!(table(None, &["hold.json", "hold.json"]).len(), 2);

    let mut teacher = Teacher::default();
    teacher.add_records(Some(GroupBy::Folder), &["ann.zip/hold.json", "ann.zip/deny.json"]);
    teacher.add_records(Some(GroupBy::Folder), &["bo/hold.json", "bo/deny.json"]);
    assert_eq!(teacher.table(), ["ann 2", "bo 2"]);

    // Both called their folder "records", and one file in it is the same.
    let mut teacher = Teacher::default();
    teacher.add_records(Some(GroupBy::Folder), &["records/hold.json", "records/wrong.json"]);
    teacher.give(&[0, 1], "Ann");
    teacher.add_records(Some(GroupBy::Folder), &["records/hold.json", "records/deny.json"]);
    assert_eq!(teacher.table(), ["Ann 1", "records 2"]);
}

#[test]
fn a_download_that_has_grown_keeps_its_answer_and_its_names() {
    let mut teacher = Teacher::default();
    teacher.add_records(None, UNCLEAR);
    teacher.answer(GroupBy::Folder);
    teacher.give(&[3], "Bo Wu");
    teacher.add_records(None, &[UNCLEAR, &["class/bo/deny.json", "class/cy/deny.json"]].concat());
    assert_eq!(teacher.table(), ["ann 2", "Bo Wu 2", "cy 1"]);
    assert_eq!(WhoseQuestion::all(&teacher.rows).len(), 1);

    let mut teacher = Teacher::default();
    teacher.add_records(None, &["class/ann/hold.json", "class/bo/hold.json"]);
    teacher.add_records(None, &["class/ann/hold.json", "class/bo/hold.json", "class/bo/deny.json"]);
    assert_eq!((teacher.table(), teacher.open_questions().len()), (vec!["ann 1".into(), "bo 1".into()], 1));
    teacher.answer(GroupBy::Folder);
    assert_eq!(teacher.table(), ["ann 1", "bo 2"]);
}

#[test]
fn the_instructor_renames_joins_and_splits_rows() {
    let (mut teacher, hold, deny) = (Teacher::default(), hold(), deny());
    let (first, second) = (code("Ann", "1"), code("annie", "2"));
    teacher.add(None, &[("a.txt", &first), ("b.txt", &second), ("c.json", &hold), ("d.json", &deny)]);
    teacher.add(None, &[("again.txt", &first)]);
    assert_eq!(teacher.table(), ["Ann 1", "annie 1", "c 1", "d 1"]);
    teacher.give(&[0], "Ann Lee");
    assert_eq!(teacher.table(), ["Ann Lee 1", "annie 1", "c 1", "d 1"]);
    teacher.give(&[0, 1, 2, 3], "Ann Lee");
    assert_eq!(teacher.table(), ["Ann Lee 3"]);
    let rows = teacher.book().rows;
    assert_eq!((&rows[0].joined, &rows[0].records), (&vec![1], &vec![0, 1]));
    assert_eq!(rows[1].flags, ["Duplicate: a.txt is the same person's, and counts instead."]);

    let apart = Whose::apart("split", &Vec::from_iter(&teacher.rows[..4]));
    teacher.rows.iter_mut().zip(apart).for_each(|(row, whose)| row.whose = whose);
    assert_eq!(teacher.table(), ["Ann 1", "annie 1", "c 1", "d 1"]);
}
