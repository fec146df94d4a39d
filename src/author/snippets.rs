//! The HTML that an author pastes into an article.

use broker_engine::{Link, LinkKey};
use html_escape::encode_double_quoted_attribute as escape;

use crate::browser::address::Home;

const FALLBACK: &str = "Open this figure in Execution Broker Lab";
const SANDBOX: &str = "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox";

pub fn element(home: &Home, link: &Link, show: &str) -> String {
    let fragment = link.to_string();
    let (mut attributes, mut set) = (vec![("src", home.page.as_str())], Vec::new());
    // These keys have attributes of their own. Their values need no decoding.
    for pair in fragment.split('&') {
        match pair.split_once('=') {
            Some((key @ ("scenario" | "theme" | "world"), value)) => attributes.push((key, value)),
            _ => set.push(pair),
        }
    }
    let set = set.join("&");
    attributes.extend([("set", set.as_str()), ("show", show)].into_iter().filter(|(_, value)| !value.is_empty()));
    let attributes: String = attributes.iter().map(|(name, value)| format!(" {name}=\"{}\"", escape(value))).collect();
    // A packed scenario is long, so the fallback does not repeat it.
    let fallback =
        if link.state.scenario().is_custom() { home.page.clone() } else { format!("{}#{fragment}", home.page) };
    format!(
        "<script src=\"{}\"></script>\n<broker-lab{attributes}>\n  <a href=\"{}\">{FALLBACK}</a>\n</broker-lab>",
        escape(&home.embed_script),
        escape(&fallback)
    )
}

pub fn iframe(home: &Home, link: &Link, show: &str, height: &str) -> String {
    let mut link = link.clone();
    link.options.push((LinkKey::Show, show.into()));
    let source = format!("{}#{link}", home.page);
    format!(
        "<iframe src=\"{}\" title=\"Execution Broker Lab\" width=\"100%\" height=\"{}\" frameborder=\"0\" loading=\"lazy\" sandbox=\"{SANDBOX}\"></iframe>",
        escape(&source),
        escape(height.trim())
    )
}
