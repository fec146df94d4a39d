//! Saved mail, opened like a folder: the text and the attachments of each message, with its sender.

use std::collections::BTreeSet;

use broker_engine::json;
use mail_parser::{HeaderName, Message, MessageParser, MimeHeaders, PartType, mailbox::mbox::MessageIterator};

use crate::{exercises::code, teach::whose::person::Person};

/// Each is a path, its sender if that is known, and its bytes.
type Files = Vec<(String, Option<Person>, Vec<u8>)>;

/// How many forwards deep a message is followed.
const MOST_FORWARDS: usize = 10;

/// Whether a file that starts like this is a message, or a mailbox of them.
pub(crate) fn is_mail(start: &[u8]) -> bool {
    is_mailbox(without_mark(start)) || is_message(without_mark(start))
}

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// Mail with no encoding to undo is read as any other text is.
fn is_message(bytes: &[u8]) -> bool {
    // Only a mail starts with the name of a header, so no large file of another kind is parsed.
    let head = bytes
        .first()
        .filter(|first| first.is_ascii_alphabetic())
        .and_then(|_| MessageParser::new().parse_headers(bytes));
    let marks = [HeaderName::MimeVersion, HeaderName::ContentTransferEncoding, HeaderName::ContentType];
    head.is_some_and(|head| marks.into_iter().any(|mark| head.header(mark).is_some()))
}

fn is_mailbox(bytes: &[u8]) -> bool {
    let first = bytes.strip_prefix(b"From ").and_then(|rest| rest.splitn(2, |byte| *byte == b'\n').nth(1));
    first.and_then(|first| MessageParser::new().parse_headers(first)).is_some_and(|head| head.from().is_some())
}

/// The files in the mail at `path`. Other files give none.
pub(crate) fn files_in(path: &str, bytes: &[u8]) -> Option<Files> {
    let (bytes, parser, mut files) = (without_mark(bytes), MessageParser::new(), Files::new());
    if is_mailbox(bytes) {
        for saved in MessageIterator::new(bytes).flatten() {
            files.extend(parser.parse(saved.contents()).map(|message| parts_of(path, &message, 1)).unwrap_or_default());
        }
    } else if is_message(bytes) {
        files = parts_of(path, &parser.parse(bytes)?, 0);
    }
    Some(files).filter(|files| !files.is_empty())
}

/// `depth` counts the mailbox and the messages that this one is in.
fn parts_of(mail: &str, message: &Message<'_>, depth: usize) -> Files {
    let (sender, mut files) = (sender_of(message), Files::new());
    let path = sender.as_ref().filter(|_| depth > 0).map_or(mail.into(), |sender| format!("{mail}/{}", sender.name));
    // The plain text and the HTML say the same, so one of them is enough.
    for bodies in [&message.text_body, &message.html_body] {
        let texts: Vec<_> = bodies.iter().filter_map(|part| message.part(*part)?.text_contents()).collect();
        if texts.iter().any(|text| code::is_in(text)) {
            files.push((path.clone(), sender.clone(), texts.join("\n\n").into()));
            break;
        }
    }
    for part in message.attachments().filter(|part| part.content_type().is_none_or(|kind| kind.ctype() != "image")) {
        // Some programs attach a saved message as they would any file.
        let saved = is_message(part.contents()).then(|| MessageParser::new().parse(part.contents())).flatten();
        let forwarded = if let PartType::Message(forwarded) = &part.body { Some(forwarded) } else { saved.as_ref() };
        match forwarded.filter(|_| depth < MOST_FORWARDS) {
            Some(forwarded) => files.extend(parts_of(mail, forwarded, depth + 1)),
            None => {
                let name = part.attachment_name().unwrap_or("attachment");
                files.push((format!("{path}/{name}"), sender.clone(), part.contents().into()));
            }
        }
    }
    if files.is_empty() {
        // It still gets a row, which says that it is no hand-in.
        files.push((path, sender, Vec::new()));
    }
    files
}

/// Each message is a person of its own, since a form or a colleague may send a whole class's work from one address.
/// No address is kept, in the id or in the name.
fn sender_of(message: &Message<'_>) -> Option<Person> {
    let name = match &Vec::from_iter(quoted_senders(message))[..] {
        [name] if is_forward(message) => name.clone(),
        // A reply quotes whoever it answers.
        [] | [_] => name_of(message)?,
        // Nothing says which of them sent which attachment.
        [_, _, ..] => return None,
    };
    let address = message.from().and_then(|from| from.first()?.address());
    let text = || String::from_utf8_lossy(message.raw_message()).split_whitespace().collect::<String>();
    let id = json::digest(&json::value(&(address, message.message_id().map_or_else(text, String::from))));
    Some(Person::new(format!("Mail {id}"), &name))
}

fn name_of(message: &Message<'_>) -> Option<String> {
    let from = message.from()?.first()?;
    let name = |words: &str| Some(words.split('@').next()?.trim().replace('/', " ")).filter(|name| !name.is_empty());
    from.name().and_then(name).or_else(|| name(from.address()?))
}

fn is_forward(message: &Message<'_>) -> bool {
    // What mail programs write in English, German, French, Spanish, Portuguese and Dutch.
    const MARKS: [&str; 7] = ["fw", "fwd", "wg", "tr", "rv", "enc", "doorst"];
    // A mail server may put a tag first, as in `[EXT] Fwd:`.
    let mark = message.subject().and_then(|subject| subject.split_once(':')?.0.rsplit(']').next());
    mark.is_some_and(|mark| MARKS.contains(&mark.trim().to_lowercase().as_str()))
}

/// A forward that is not attached has the headers of what it forwards in its text. These are the names in those that
/// are no forwards themselves.
fn quoted_senders(message: &Message<'_>) -> BTreeSet<String> {
    let text = message.body_text(0).unwrap_or_default();
    let lines: Vec<_> = text.lines().map(|line| line.trim_start_matches(['>', ' '])).collect();
    let sender = |paragraph: &[&str]| {
        let headers = paragraph.iter().filter(|line| line.starts_with("From:") || line.starts_with("Subject:"));
        let headers: String = headers.chain(&[""]).map(|line| format!("{line}\n")).collect();
        name_of(&MessageParser::new().parse_headers(&headers).filter(|quoted| !is_forward(quoted))?)
    };
    lines.split(|line| line.is_empty()).filter_map(sender).collect()
}
