//! The parts of Gemini's contents. Its Python library spells the keys with underscores.

use serde_json::Value;

use crate::import::item::{Item, LoggedCall, has, id_at, take};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    let mut take_either = |keys: [&str; 2]| keys.into_iter().find(|key| has(entry, key)).map(|key| take(entry, key));
    if let Some(mut call) = take_either(["functionCall", "function_call"]) {
        return Some(vec![LoggedCall::take(&mut call, ["id", "name", "args"]).into()]);
    }
    if let Some(code) = take_either(["executableCode", "executable_code"]) {
        return Some(vec![
            LoggedCall { name: "code_execution".into(), arguments: Some(code), ..LoggedCall::default() }.into(),
        ]);
    }
    if let Some(queries) =
        take_either(["/groundingMetadata/webSearchQueries", "/grounding_metadata/web_search_queries"])
    {
        let arguments = Some([("queries", queries)].into_iter().collect());
        return Some(vec![LoggedCall { name: "googleSearch".into(), arguments, ..LoggedCall::default() }.into()]);
    }
    take_either(["functionResponse", "function_response"]).map(|response| vec![Item::result(id_at(&response, "id"))])
}
