//! The HTML that an author pastes into an article.

use broker_engine::Story;
use html_escape::encode_double_quoted_attribute as escape;

use crate::{
    browser::Home,
    state::{Address, Panel, Route, Shown, View},
};

const FALLBACK: &str = "Open this figure in Execution Broker Lab";
const SANDBOX: &str = "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox";

/// The lab's state, with only what these panels use.
pub fn starting_point(Address { state, mut faults, route: now }: Address, shown: &Shown) -> Address {
    faults.retain(|_| shown.has(Panel::Run) || shown.has(Panel::Stage));
    let views = || shown.panels.iter().map(|panel| panel.view());
    let view = views().find(|view| *view != View::Decide).unwrap_or_default();
    let mut route = Route { view, theme: now.theme, ..Route::default() };
    views().for_each(|view| route.copy_view(view, &now));
    (route.exercise, route.task, route.section) = (None, None, None);
    route.incident = route.incident.filter(|_| shown.has(Panel::Incident) || shown.has(Panel::Gates));
    let has_only_gates = |panel: &Panel| matches!(panel, Panel::Matrix | Panel::Reference);
    if shown.fields.is_empty() && shown.panels.iter().all(|panel| has_only_gates(panel) || !panel.shows_the_request()) {
        let address = Address { state, faults, route };
        return if shown.panels.iter().any(has_only_gates) {
            address.with_only_its_gates()
        } else {
            address.without_request()
        };
    }
    Address { state, faults, route }.with_words(|all| Story {
        title: if shown.has(Panel::Story) || shown.has(Panel::Picker) { all.title } else { "" },
        takeaway: if shown.has(Panel::Takeaway) { all.takeaway } else { "" },
        ..if shown.has(Panel::Story) { all } else { Story::default() }
    })
}

pub fn element_snippet(home: &Home, start: &Address, shown: &Shown) -> String {
    let (fragment, show) = (start.to_string(), shown.to_string());
    let (mut attributes, mut set) = (vec![("src", home.page.as_str())], Vec::new());
    // These keys have attributes of their own. Their values need no decoding.
    for pair in fragment.split('&') {
        match pair.split_once('=') {
            Some((key @ ("scenario" | "theme" | "world"), value)) => attributes.push((key, value)),
            Some(("view", _)) => {}
            _ => set.push(pair),
        }
    }
    let set = set.join("&");
    attributes.extend([("set", set.as_str()), ("show", &show)].into_iter().filter(|(_, value)| !value.is_empty()));
    let attributes: String = attributes.iter().map(|(name, value)| format!(" {name}=\"{}\"", escape(value))).collect();
    format!(
        "<script src=\"{}\"></script>\n<broker-lab{attributes}>\n  <a href=\"{}\">{FALLBACK}</a>\n</broker-lab>",
        escape(&home.embed_script),
        escape(&format!("{}#{fragment}", home.page))
    )
}

pub fn iframe_snippet(home: &Home, start: &Address, shown: &Shown, height: u32) -> String {
    let mut figure = start.clone();
    figure.route.show = Some(shown.clone());
    format!(
        "<iframe src=\"{}\" title=\"Execution Broker Lab\" width=\"100%\" height=\"{height}\" frameborder=\"0\" loading=\"lazy\" sandbox=\"{SANDBOX}\"></iframe>",
        escape(&format!("{}#{figure}", home.page)),
    )
}
