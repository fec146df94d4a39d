//! Saved mail, opened like a folder: its text, and its attachments.

use mail_parser::{HeaderName, Message, MessageParser, MimeHeaders, PartType};

use crate::code;

/// Each is a name and its bytes.
type Files = Vec<(String, Vec<u8>)>;

/// The files in a mail that is called `name`. Other files give none, and so does mail with no encoding to undo.
pub fn files_in_mail(name: &str, bytes: &[u8]) -> Option<Files> {
    // Only a mail starts with the name of a header, so no large file of another kind is parsed.
    bytes.first().filter(|first| first.is_ascii_alphabetic())?;
    let parser = MessageParser::default();
    let head = parser.parse_headers(bytes)?;
    head.header(HeaderName::MimeVersion).or(head.header(HeaderName::ContentTransferEncoding))?;

    let mut files = Vec::new();
    add_parts(name, &parser.parse(bytes)?, &mut files);
    if files.is_empty() {
        // It still gets a row, which says that it is no hand-in.
        files.push((name.into(), Vec::new()));
    }
    Some(files)
}

fn add_parts(name: &str, message: &Message<'_>, files: &mut Files) {
    // The plain text and the HTML say the same, so one of them is enough.
    for bodies in [&message.text_body, &message.html_body] {
        let texts: Vec<_> = bodies.iter().filter_map(|part| message.part(*part)?.text_contents()).collect();
        if texts.iter().any(|text| code::is_in(text)) {
            // The line end in front keeps a quoted header from making a mail of it again.
            files.push((name.into(), format!("\n{}", texts.join("\n\n")).into()));
            break;
        }
    }
    for part in message.attachments().filter(|part| part.content_type().is_none_or(|kind| kind.ctype() != "image")) {
        match &part.body {
            PartType::Message(forwarded) => add_parts(name, forwarded, files),
            PartType::Text(_)
            | PartType::Html(_)
            | PartType::Binary(_)
            | PartType::InlineBinary(_)
            | PartType::Multipart(_) => {
                files.push((
                    format!("{name}/{}", part.attachment_name().unwrap_or("attachment")),
                    part.contents().to_vec(),
                ));
            }
        }
    }
}
