//! Saved mail.

use broker_teaching::files_in_mail;

use crate::{frozen, frozen_exercise, scores};

const HEAD: &str = "From: trainee@example.org\r\nSubject: Hand-in\r\nMIME-Version: 1.0\r\n";

fn scores_in(mail: &str) -> Vec<(String, Option<usize>)> {
    let files = files_in_mail("a.eml", mail.as_bytes()).unwrap();
    files.into_iter().map(|(name, bytes)| (name, scores(&frozen_exercise(), bytes).pop().flatten())).collect()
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
        assert_eq!(files_in_mail(name, frozen(name).as_bytes()), None);
    }
}
