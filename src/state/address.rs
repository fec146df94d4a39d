use std::{fmt, str::FromStr};

use broker_engine::{InputError, Link, Scenario, State, Story};

use super::{route::Route, view::View};

/// All that a link says. It parses from, and displays as, a fragment without the `#`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub state: State,
    pub route: Route,
}

impl Address {
    /// For a view that does not show the request.
    pub fn without_request(self) -> Self {
        Self { state: "".parse::<Link>().map_or(self.state, |link| link.state), ..self }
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
        if !scenario.is_custom() || story == scenario.story() {
            return self;
        }
        let story = Story { title: if story.title.is_empty() { "Custom" } else { story.title }, ..story };
        let reworded = Scenario::from_json(&self.state.to_scenario_json(story)).map(State::new);
        Self { state: reworded.unwrap_or_else(|_| self.state.clone()), route: self.route.clone() }
    }

    /// This address, moved to another route's view, challenge or entry. Faults and cells are edits, and stay.
    pub fn moved_to(mut self, route: &Route) -> Self {
        self.route.view = route.view;
        if !matches!(route.view, View::Run | View::Quarantine) {
            self.route.copy_view(route.view, route);
        }
        self
    }
}

impl From<State> for Address {
    fn from(state: State) -> Self {
        Self { state, route: Route::default() }
    }
}

impl TryFrom<Link> for Address {
    type Error = InputError;

    fn try_from(link: Link) -> Result<Self, InputError> {
        Ok(Self { route: Route::from_keys(&link.options)?, state: link.state })
    }
}

impl FromStr for Address {
    type Err = InputError;

    fn from_str(fragment: &str) -> Result<Self, InputError> {
        fragment.parse::<Link>()?.try_into()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Link { state: self.state.clone(), options: self.route.keys() }.fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use broker_engine::LinkKey;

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
            assert_eq!(whole.route.keys().iter().filter(|(key, _)| *key != LinkKey::View).count(), 17);
            assert_eq!(address(&whole.to_string()), whole);
        }
    }

    #[test]
    fn a_shared_link_holds_only_its_own_view() {
        let mut shared = address("fault=lost_reply&topic=scope");
        shared.route = shared.route.only(View::Run);
        assert_eq!(shared.to_string(), "scenario=lab-canary&view=run&fault=lost_reply");
    }
}
