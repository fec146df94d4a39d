//! The formats of logs and lists. To add one, write its module, give it a row here, and add a sample to the tests.
//!
//! A format gives `None` for an entry that is not its own. From one that is, it takes out the calls, the results and
//! whatever is bookkeeping. What it leaves is searched for calls that nobody has read.

mod anthropic;
mod atif;
mod batch;
mod bedrock;
mod chat;
mod claude_code;
mod codex;
mod copilot;
mod cursor;
mod envelope;
mod gemini;
mod gemini_cli;
mod langchain;
mod letta;
mod mcp;
mod opencode;
mod openhands;
mod opentelemetry;
mod pi;
mod request;
mod responses;
mod tool_list;
mod vercel;
mod wrapper;

use serde_json::Value;

use super::item::Item;

type Format = fn(&mut Value) -> Option<Vec<Item>>;

/// Clients come first, since they wrap the messages of the APIs that follow.
const FORMATS: &[Format] = &[
    mcp::read,
    codex::read,
    claude_code::read,
    gemini_cli::read,
    copilot::read,
    cursor::read,
    opencode::read,
    openhands::read,
    atif::read,
    letta::read,
    pi::read,
    opentelemetry::read,
    langchain::read,
    batch::read,
    request::read,
    envelope::read,
    chat::read,
    vercel::read,
    anthropic::read,
    responses::read,
    gemini::read,
    bedrock::read,
];

/// Inside a message, nothing is a list of tools or a conversation.
const WHOLE_ENTRIES: &[Format] = &[wrapper::read, tool_list::read];

pub(super) fn read(entry: &mut Value, is_part: bool) -> Option<Vec<Item>> {
    FORMATS.iter().chain(if is_part { &[] } else { WHOLE_ENTRIES }).find_map(|read| read(entry))
}
