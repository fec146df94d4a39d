//! Saved mail.

use broker_teaching::LooseFile;

use crate::{
    frozen, frozen_exercise, scores,
    whose::{Teacher, deny, hold},
    work,
};

const HEAD: &str = "From: trainee@example.org\r\nSubject: Hand-in\r\nMIME-Version: 1.0\r\n";

fn scores_in(mail: &str) -> Vec<(String, Option<usize>)> {
    let files = LooseFile::all_in("a.eml", Ok(mail.as_bytes()));
    files.map(|file| (file.path, scores(&frozen_exercise(), file.bytes.unwrap()).pop().flatten())).collect()
}

fn wrapped(text: &str, line_end: &str) -> String {
    text.as_bytes().chunks(72).map(|line| str::from_utf8(line).unwrap()).collect::<Vec<_>>().join(line_end)
}

fn base64(text: &str) -> String {
    use base64::Engine;
    wrapped(&base64::engine::general_purpose::STANDARD.encode(text), "\r\n")
}

#[test]
fn a_code_is_read_whatever_the_mails_encoding() {
    let code = frozen("submission-code.txt");
    for (encoding, body) in
        [("quoted-printable", wrapped(code.trim(), "=\r\n")), ("base64", base64(&code)), ("8bit", code.clone())]
    {
        let mail = format!(
            "{HEAD}Content-Type: text/plain; charset=utf-8\r\nContent-Transfer-Encoding: {encoding}\r\n\r\n{body}\r\n"
        );
        assert_eq!(scores_in(&mail), [("a.eml".into(), Some(5))], "{encoding}");
    }
}

#[test]
fn text_and_html_give_one_row_and_each_attachment_another() {
    let (code, file) = (frozen("submission-code.txt"), base64(&frozen("submission.json")));
    let mail = format!(
        "{HEAD}Content-Type: multipart/mixed; boundary=a\r\n\r\n--a\r\nContent-Type: multipart/alternative; boundary=b\r\n\r\n\
         --b\r\nContent-Type: text/plain\r\n\r\n{code}\r\n--b\r\nContent-Type: text/html\r\n\r\n<p>{code}</p>\r\n--b--\r\n\
         --a\r\nContent-Type: application/json\r\nContent-Disposition: attachment; filename=work.json\r\nContent-Transfer-Encoding: base64\r\n\r\n{file}\r\n\
         --a\r\nContent-Type: image/png\r\nContent-Disposition: attachment; filename=logo.png\r\n\r\nx\r\n--a--\r\n"
    );
    assert_eq!(scores_in(&mail), [("a.eml".into(), Some(5)), ("a.eml/work.json".into(), Some(5))]);
}

#[test]
fn a_mail_with_no_hand_in_is_still_listed_and_other_files_are_no_mail() {
    assert_eq!(scores_in(&format!("{HEAD}\r\nI was ill.")), [("a.eml".into(), None)]);
    for name in ["form.csv", "submission.json", "submission-code.txt"] {
        assert!(!LooseFile::are_in(frozen(name).as_bytes()));
    }
    let note = format!("From Ann {}", frozen("submission-code.txt"));
    assert_eq!(scores_in(&note), [("a.eml".into(), Some(5))]);
}

/// A message with these headers, this text and these parts.
fn message(from: &str, subject: &str, text: &str, parts: &[String]) -> String {
    let boundary = format!("part{}x", parts.concat().len());
    let parts: String = parts.iter().map(|part| format!("--{boundary}\r\n{part}\r\n")).collect();
    format!(
        "From: {from}\r\nSubject: {subject}\r\nMIME-Version: 1.0\r\nContent-Type: multipart/mixed; boundary={boundary}\r\n\r\n\
         --{boundary}\r\nContent-Type: text/plain\r\n\r\n{text}\r\n{parts}--{boundary}--\r\n"
    )
}

fn attached(name: &str, text: &str) -> String {
    format!(
        "Content-Type: application/octet-stream\r\nContent-Disposition: attachment; filename={name}\r\n\
         Content-Transfer-Encoding: base64\r\n\r\n{}",
        base64(text)
    )
}

fn forwarded(message: &str) -> String {
    format!("Content-Type: message/rfc822\r\n\r\n{message}")
}

fn three_messages() -> [String; 3] {
    let (hold, deny) = (attached("hold.json", &hold()), attached("deny.json", &deny()));
    [
        message("Ann Lee <ann@school.example>", "Mine", "", &[hold.clone(), deny.clone()]),
        message("bo@school.example", "Mine", "", &[hold]),
        message("\"cy@school.example\" <cy@school.example>", "Mine", "", &[deny]),
    ]
}

fn mailbox(messages: &[String]) -> String {
    messages.iter().map(|message| format!("From MAILER-DAEMON Mon Jan  5 10:00:00 2026\n{message}\n")).collect()
}

#[test]
fn each_message_is_its_innermost_senders_and_no_address_is_stored() {
    let forward = |parts: &[String]| message("Tutor <tutor@school.example>", "Fwd: all", "", parts);
    let once = forward(&three_messages().map(|message| forwarded(&message)));
    let as_files = forward(&three_messages().map(|message| attached("Mine.eml", &message)));
    let with_a_mark = format!("\u{feff}{}", mailbox(&three_messages()));
    for mail in [forward(&[forwarded(&once)]), once, as_files, mailbox(&three_messages()), with_a_mark] {
        let mut teacher = Teacher::default();
        teacher.add(None, &[("zoe.eml", &mail)]);
        assert_eq!(teacher.table(), ["Ann Lee 2", "bo 1", "cy 1"]);
        assert!(!serde_json::to_string(&teacher.rows).unwrap().contains("school.example"));
    }
}

#[test]
fn a_mailbox_of_submissions_gives_a_row_each() {
    let exercise = frozen_exercise();
    let sent = |(name, right)| {
        let file = work(&exercise, name, right).to_json().to_string();
        message(&format!("{name}@school.example"), "Mine", "", &[attached("submission.json", &file)])
    };
    let mail = mailbox(&[("ann", 1), ("bo", 2), ("cy", 3)].map(sent));
    assert_eq!(scores(&exercise, mail), [Some(1), Some(2), Some(3)]);
}

#[test]
fn two_peoples_mail_under_one_file_name_is_two_rows_and_one_message_saved_twice_is_one() {
    let (mut teacher, [ann, bo, _]) = (Teacher::default(), three_messages());
    teacher.add(None, &[("Mine.eml", &ann)]);
    teacher.add(None, &[("Mine.eml", &bo)]);
    teacher.add(None, &[("all.mbox", &mailbox(&[ann, bo]))]);
    assert_eq!((teacher.table(), teacher.rows.len()), (vec!["Ann Lee 2".into(), "bo 1".into()], 3));
}

#[test]
fn a_forward_in_the_text_names_its_sender_and_a_reply_does_not() {
    let quoted =
        |from: &str, subject: &str| format!("--- Forwarded message ---\r\nFrom: {from}\r\nSubject: {subject}\r\n\r\n");
    let (ann, bo) = (quoted("Ann Lee <ann@school.example>", "Mine"), quoted("bo@school.example", "Mine"));
    let cases: [(_, _, &[&str]); 7] = [
        ("Fwd: Mine", ann.clone(), &["Ann Lee 2"]),
        ("FW: Fwd: Mine", quoted("Dean <dean@school.example>", "Fwd: Mine") + &ann, &["Ann Lee 2"]),
        ("[EXT] Fwd: Mine", ann.clone(), &["Ann Lee 2"]),
        ("WG: Mine", ann.clone(), &["Ann Lee 2"]),
        ("From my class", ann.clone() + &bo, &["a 1", "b 1"]),
        ("Re: Mine", ann.clone(), &["Tutor 2"]),
        ("Fwd: Mine", ann + &bo, &["a 1", "b 1"]),
    ];
    for (subject, text, expected) in cases {
        let parts = [attached("a.json", &hold()), attached("b.json", &deny())];
        let mut teacher = Teacher::default();
        teacher.add(None, &[("x.eml", &message("Tutor <tutor@school.example>", subject, &text, &parts))]);
        assert_eq!(teacher.table(), expected, "{subject}");
    }
}
