//! The HTML that an author pastes into an article.

use broker_engine::{EVIDENCE_MATRIX, POLICY_VERSION, Story, json};
use broker_stage::{Drawing, Round, Scene, TicketPicture};
use broker_teaching::Link;
use html_escape::encode_double_quoted_attribute as escape;

use crate::{
    browser::Home,
    explore::quarantine::cell::chosen_cell,
    figure::NEGATIVE_CONTROL,
    navigation::{Address, Panel, ReadyFigure, Route, Shown, Theme, View},
};

const FALLBACK: &str = "Open this figure in Execution Broker Lab";
const SANDBOX: &str = "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox";

/// What stands in a figure's place where scripts do not run.
#[derive(Clone, PartialEq)]
pub struct Picture {
    /// Of its file, without the ending.
    pub name: String,
    pub drawing: Drawing,
}

impl Picture {
    /// There is none for a figure that shows neither a request nor a ticket.
    pub fn of(start: &Address, shown: &Shown) -> Option<Self> {
        let (record, drawing) = if shown.figure == Some(ReadyFigure::Quarantine) || shown.has(Panel::Quarantine) {
            let (ticket, design) = chosen_cell(&start.route)?;
            let output = start.route.reader_output.as_deref().filter(|_| design.has_reader());
            let record = ticket.send_through(POLICY_VERSION, design, output).ok()?;
            (record.clone(), Drawing::of_ticket(&TicketPicture::of(&record, None)?))
        } else {
            let shows_it = shown.figure.is_some()
                || shown.has(Panel::Verdict)
                || shown.panels.iter().any(|panel| panel.shows_the_request());
            let claim = EVIDENCE_MATRIX
                .get(start.route.claim.unwrap_or(1) - 1)
                .filter(|_| shown.figure == Some(ReadyFigure::Evidence));
            let is_negative = start.route.choice.as_deref() == Some(NEGATIVE_CONTROL);
            let claim = claim.map(|row| if is_negative { &row.negative_control } else { &row.positive });
            let of_claim =
                claim.and_then(|claim| claim.telling_run(&start.state.without())?.to_string().parse::<Address>().ok());
            let last_round = || {
                let signed = Round::answers_in(start.route.choice.as_deref().unwrap_or_default());
                Some(Round::all_after(&signed, &start.state.without()).ok()?.pop()?.state.into())
            };
            let own = if shown.figure == Some(ReadyFigure::Asking) { last_round() } else { of_claim };
            let Address { state, faults, .. } = own.as_ref().unwrap_or(start);
            let record = state.run(faults).ok().filter(|_| shows_it)?;
            (record.clone(), Drawing::of_job(&Scene::of(record.clone()).picture(None), &record))
        };
        // Two figures in one folder must not share a name.
        let fingerprint: String = json::digest(record.json()).chars().rev().take(6).collect();
        Some(Self { name: format!("{}-{fingerprint}", shown.figure.map_or("figure", ReadyFigure::id)), drawing })
    }
}

fn start_of_ready(Address { state, faults, route: now }: Address, figure: ReadyFigure) -> Address {
    let mut route = Route { figure: Some(figure), theme: now.theme, choice: now.choice.clone(), ..Route::default() };
    route.incident = now.incident.filter(|_| figure == ReadyFigure::Gate);
    route.claim = now.claim.filter(|_| figure == ReadyFigure::Evidence);
    match figure {
        ReadyFigure::Quarantine => {
            route.copy_view(View::Quarantine, &now);
            Address { state, faults, route }.without_request()
        }
        ReadyFigure::Evidence | ReadyFigure::Asking => Address { state, faults, route }.with_only_its_gates(),
        ReadyFigure::Scenarios => Address { state, faults, route }.with_words(|all| Story {
            title: all.title,
            story: all.story,
            ..Story::default()
        }),
        _ => Address { state, faults, route }.with_words(|_| Story::default()),
    }
}

/// The lab's state, with only what this figure uses.
pub fn starting_point(address: Address, shown: &Shown) -> Address {
    if let Some(figure) = shown.figure {
        return start_of_ready(address, figure);
    }
    let Address { state, mut faults, route: now } = address;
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

/// A ready figure's link leaves out the state that it starts from anyway.
fn figure_link(start: &Address) -> String {
    let is_own_start = |own: Address| own.state == start.state && own.faults == start.faults;
    let link = start.to_string();
    let is_default = start
        .route
        .figure
        .and_then(|figure| Address::of_figure(figure, start.route.incident).ok())
        .is_some_and(is_own_start);
    let is_of_the_state = |pair: &&str| {
        !Link::has_key(
            pair,
            &["figure", "choice", "words", "theme", "incident", "claim", "ticket", "design", "reader_output"],
        )
    };
    link.split('&').filter(|pair| !(is_default && is_of_the_state(pair))).collect::<Vec<_>>().join("&")
}

pub fn element_snippet(home: &Home, start: &Address, shown: &Shown, picture: Option<&Picture>) -> String {
    let (fragment, show) = (figure_link(start), shown.to_string());
    let folder = home.beside("./");
    // Given a folder, the element takes the smallest page in it that can show the figure.
    let mut attributes =
        vec![if home.has_usual_name() { ("folder", folder.as_str()) } else { ("src", home.page.as_str()) }];
    let mut set = Vec::new();
    // These keys have attributes of their own. Their values need no decoding.
    for pair in fragment.split('&') {
        match pair.split_once('=') {
            Some((key @ ("scenario" | "theme" | "world" | "figure" | "words"), value)) => attributes.push((key, value)),
            Some(("view", _)) => {}
            _ => set.push(pair),
        }
    }
    let set = set.join("&");
    attributes.extend([("set", set.as_str()), ("show", &show)].into_iter().filter(|(_, value)| !value.is_empty()));
    let attributes: String = attributes.iter().map(|(name, value)| format!(" {name}=\"{}\"", escape(value))).collect();
    let fallback = picture.map_or(FALLBACK.into(), |Picture { name, drawing }| {
        let words = start.route.words.unwrap_or_default().say(&drawing.description);
        format!("<img src=\"{}\" alt=\"{}\" width=\"100%\">", escape(&format!("{folder}{name}.svg")), escape(&words))
    });
    format!(
        "<script src=\"{}\"></script>\n<broker-lab{attributes}>\n  <a href=\"{}\">{fallback}</a>\n</broker-lab>",
        escape(&home.beside(Home::EMBED_SCRIPT)),
        escape(&format!("{}#{start}", home.page))
    )
}

pub fn iframe_snippet(page: &str, start: &Address, shown: &Shown, height: u32, theme: Theme) -> String {
    let mut figure = start.clone();
    figure.route.theme = Some(theme);
    figure.route.show = Some(shown.clone()).filter(|shown| shown.figure.is_none());
    format!(
        "<iframe src=\"{}\" title=\"{}\" width=\"100%\" height=\"{height}\" frameborder=\"0\" loading=\"lazy\" sandbox=\"{SANDBOX}\"></iframe>",
        escape(&format!("{page}#{figure}")),
        escape(&shown.name()),
    )
}
