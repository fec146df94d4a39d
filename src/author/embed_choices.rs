//! What an author has chosen in the Embed dialog.

use broker_engine::{Field, Gate, InputError};
use broker_store::{Kind, Plain, Setting};
use serde::{Deserialize, Serialize};

use crate::{
    navigation::{Address, Panel, ReadyFigure, Route, Shown, Theme, View},
    saved::SavedSetting,
    ui::Glossary,
};

const HEIGHTS: std::ops::RangeInclusive<u32> = 50..=20_000;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct EmbedChoices {
    /// The ids of the ticked fields and panels.
    pub ticked: Vec<String>,
    /// As typed. Without it, the height follows the preview.
    pub height: Option<String>,
    /// Without one, the figure is made of what is ticked.
    pub figure: Option<ReadyFigure>,
    /// A ready figure starts from the lab's state, and not from its own.
    pub starts_from_the_lab: bool,
    pub gate: Option<Gate>,
    /// From 1.
    pub claim: Option<usize>,
    pub words: Glossary,
    pub has_picture: bool,
    /// A plain frame cannot see its article's colours. Without one, it is light.
    pub frame_theme: Option<Theme>,
}

impl Plain for EmbedChoices {
    const KIND: Kind = Kind::Embed;
}

impl Setting for EmbedChoices {}

impl EmbedChoices {
    /// Each view has its own, and so has an open incident or trace.
    pub fn of(route: &Route) -> SavedSetting<Self> {
        let (key, fields, panels) = match route.view {
            View::Decide if route.incident.is_some() => (Panel::Incident.id(), vec![], vec![Panel::Incident]),
            View::Decide => {
                (route.view.id(), vec![Field::RecoveryVerified], vec![Panel::Stage, Panel::Verdict, Panel::Reasons])
            }
            View::Run => (route.view.id(), vec![], vec![Panel::Stage, Panel::Verdict]),
            View::Workshop if route.trace.is_some() => (Panel::Trace.id(), vec![], vec![Panel::Trace]),
            view => (view.id(), vec![], vec![]),
        };
        let first = Shown { fields, panels, figure: None }.or_main_panel_of(route.view).to_string();
        SavedSetting::about(key, Self { ticked: first.split(',').map(Into::into).collect(), ..Self::default() })
    }

    /// Where the chosen ready figure starts, given the lab's own address.
    pub fn start_of_ready(&self, lab: Address) -> Option<Address> {
        let figure = self.figure?;
        let (incident, claim) =
            (self.gate.filter(|_| figure == ReadyFigure::Gate), self.claim.filter(|_| figure == ReadyFigure::Evidence));
        let mut start = if self.starts_from_the_lab { lab } else { Address::of_figure(figure, incident).ok()? };
        (start.route.incident, start.route.claim) = (incident.or(start.route.incident), claim);
        Some(start)
    }

    pub fn shown(&self, view: View) -> Shown {
        match self.figure {
            Some(figure) => figure.into(),
            None => self.ticked.join(",").parse::<Shown>().unwrap_or_default().or_main_panel_of(view),
        }
    }

    pub fn typed_height(&self) -> Result<Option<u32>, InputError> {
        let Some(typed) = &self.height else { return Ok(None) };
        let height = typed.trim().trim_end_matches("px").trim().parse().ok().filter(|height| HEIGHTS.contains(height));
        height.map(Some).ok_or_else(|| {
            let advice = "Until then, the snippet has the height of the preview.";
            InputError::new("type a whole number from 50 to 20,000").advise(advice).at("iframe_height")
        })
    }
}
