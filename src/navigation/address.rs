use std::{fmt, str::FromStr};

use broker_engine::{Fault, Gate, InputError, Limit, Scenario, State, Story};
use broker_teaching::{Link, LinkKey};

use super::{ready_figure::ReadyFigure, route::Route, view::View};

/// What a bare address opens. A link with any key starts from the engine's own default.
const FIRST_SCREEN: &str = "scenario=production-delete";

/// All that a link says. It parses from, and displays as, a fragment without the `#`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub state: State,
    pub faults: Vec<Fault>,
    pub route: Route,
}

/// The keys with which a link names the state that it starts from.
const NAMING_KEYS: [&str; 3] = ["scenario", "world", "limit"];

impl Address {
    /// A ready figure, as it starts when its author sets nothing.
    pub fn of_figure(figure: ReadyFigure, incident: Option<Gate>) -> Result<Self, InputError> {
        let incident = incident.map(|gate| format!("&incident={gate}")).unwrap_or_default();
        format!("figure={}{incident}", figure.id()).parse()
    }

    /// This figure after edits that are written as in a link. Faults replace its own. Naming another scenario, incident
    /// or claim starts afresh.
    pub fn edited(mut self, edits: &str) -> Result<Self, InputError> {
        self.faults.retain(|_| !Link::has_key(edits, &[LinkKey::Fault.id()]));
        if Link::has_key(edits, &NAMING_KEYS) || Link::has_key(edits, &[LinkKey::Incident.id(), LinkKey::Claim.id()]) {
            self.faults.clear();
            let kept = form_urlencoded::Serializer::new(String::new())
                .extend_pairs(self.keys().iter().map(|(key, value)| (key.id(), value)))
                .finish();
            return format!("{kept}&{edits}").parse();
        }
        format!("{self}&{edits}").parse()
    }

    /// For a view that does not show the request.
    pub fn without_request(self) -> Self {
        Self { state: "".parse::<Link>().map_or(self.state, |link| link.state), faults: Vec::new(), ..self }
    }

    /// For a view that shows which gates are off, and nothing else of the request.
    pub fn with_only_its_gates(self) -> Self {
        let without = self.state.without();
        let mut address = self.without_request();
        without.into_iter().for_each(|gate| address.state.switch_gate(gate, false));
        address
    }

    /// The same request, with only these of a custom scenario's words.
    pub fn with_words(self, pick: impl FnOnce(Story<'_>) -> Story<'_>) -> Self {
        let scenario = self.state.scenario();
        let story = pick(scenario.story());
        if !scenario.is_custom() || story == scenario.story() || Limit::shown_by(scenario).is_some() {
            return self;
        }
        let story = Story { title: if story.title.is_empty() { "Custom" } else { story.title }, ..story };
        let reworded = Scenario::from_json(&self.state.to_scenario_json(story)).map(State::new);
        Self { state: reworded.unwrap_or_else(|_| self.state.clone()), ..self.clone() }
    }

    /// The keys for the faults, and for where each view stands.
    pub fn view_keys(&self) -> Vec<(LinkKey, String)> {
        self.faults.iter().map(|fault| (LinkKey::Fault, fault.id().into())).chain(self.route.view_keys()).collect()
    }

    fn keys(&self) -> Vec<(LinkKey, String)> {
        let (route, view_keys) = (&self.route, self.view_keys());
        let is_implied = route.view == View::Decide && view_keys.iter().all(|(key, _)| *key == LinkKey::Incident);
        let mut keys = Vec::from_iter((!is_implied).then(|| (LinkKey::View, route.view.id().into())));
        keys.extend(route.theme.map(|theme| (LinkKey::Theme, theme.id().into())));
        keys.extend(route.is_presenting.then(|| (LinkKey::Present, true.to_string())));
        keys.extend(view_keys);
        keys.extend(route.figure.map(|figure| (LinkKey::Figure, figure.id().into())));
        keys.extend(route.choice.clone().map(|choice| (LinkKey::Choice, choice)));
        keys.extend(route.words.map(|words| (LinkKey::Words, words.id().into())));
        keys.extend(route.show.as_ref().map(|show| (LinkKey::Show, show.to_string())));
        keys
    }
}

impl From<State> for Address {
    fn from(state: State) -> Self {
        Self { state, faults: Vec::new(), route: Route::default() }
    }
}

impl TryFrom<Link> for Address {
    type Error = InputError;

    fn try_from(link: Link) -> Result<Self, InputError> {
        Ok(Self { route: Route::from_keys(&link.options)?, faults: link.faults()?, state: link.state })
    }
}

impl FromStr for Address {
    type Err = InputError;

    fn from_str(fragment: &str) -> Result<Self, InputError> {
        let named: Self = if fragment.is_empty() { FIRST_SCREEN } else { fragment }.parse::<Link>()?.try_into()?;
        let Some(figure) = named.route.figure else { return Ok(named) };
        let mut address = match Link::has_key(fragment, &NAMING_KEYS) {
            true => named,
            false => {
                let first_state = figure.first_state(named.route.incident.unwrap_or(Gate::Scope));
                format!("{first_state}&{}", fragment.trim_start_matches('#')).parse::<Link>()?.try_into()?
            }
        };
        if figure == ReadyFigure::Retry && address.faults.is_empty() {
            address.faults.push(Fault::LostReply);
        }
        Ok(address)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Link { state: self.state.clone(), options: self.keys() }.fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(fragment: &str) -> Address {
        fragment.parse().unwrap()
    }

    #[test]
    fn a_key_implies_its_view_unless_one_is_named() {
        let views = ["", "fault=lost_reply", "topic=Scope", "fault=lost_reply&view=decide", "view=TEACH&topic=x"]
            .map(|fragment| address(fragment).route.view);
        assert_eq!(views, [View::Decide, View::Run, View::Reference, View::Decide, View::Teach]);
    }

    #[test]
    fn every_key_survives_the_address_in_every_view() {
        let keys = "theme=dark&show=minute,fix&incident=scope&fault=lost_reply&fault=lost_reply&ticket=honest&design=checked\
            &reader_output=%7B&challenge=first-read&attempt=minute%3D3&exercise=basics&task=2&topic=scope\
            &workshop=coding&policy=e30&section=gates&trace=3";
        for view in View::ALL {
            let whole = address(&format!("view={}&{keys}", view.id()));
            assert_eq!(whole.keys().iter().filter(|(key, _)| *key != LinkKey::View).count(), 17);
            assert_eq!(address(&whole.to_string()), whole);
        }
    }

    #[test]
    fn a_ready_figure_has_a_start_of_its_own_unless_its_author_names_one() {
        let ids = [
            "figure=record",
            "figure=record&minute=3",
            "figure=record&scenario=scope-drift",
            "figure=gate&incident=retry",
        ]
        .map(|fragment| address(fragment).state.scenario().id().to_owned());
        assert_eq!(ids, ["production-delete", "production-delete", "scope-drift", "lab-canary"]);
    }

    #[test]
    fn edits_from_an_article_add_to_the_figure() {
        let edited = |edits| address("figure=retry&minute=3&theme=dark").edited(edits).unwrap();
        assert_eq!(
            edited("named_canary=false&fault=expired"),
            address("figure=retry&minute=3&theme=dark&named_canary=false&fault=expired")
        );
        assert_eq!(edited("scenario=scope-drift"), address("figure=retry&theme=dark&scenario=scope-drift"));
    }

    #[test]
    fn only_a_bare_address_opens_the_deletion() {
        let ids = ["", "theme=dark", "view=explore"].map(|fragment| address(fragment).state.scenario().id().to_owned());
        assert_eq!(ids, ["production-delete", "lab-canary", "lab-canary"]);
    }

    #[test]
    fn a_shared_link_holds_only_its_own_view() {
        let mut shared = address("fault=lost_reply&topic=scope");
        shared.route = shared.route.only(View::Run);
        assert_eq!(shared.to_string(), "scenario=lab-canary&view=run&fault=lost_reply");
    }
}
