//! The parts that a figure can show.

use std::{fmt, str::FromStr};

use broker_engine::{Field, InputError};
use strum::{IntoStaticStr, VariantArray};

use super::{named::Named, view::View};

/// In the order that a figure draws them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Panel {
    Picker,
    Story,
    Verdict,
    Gates,
    Ladder,
    Planes,
    Reasons,
    Fix,
    Incident,
    Takeaway,
    Resolved,
    ApprovalCard,
    Catalog,
    Record,
    Prove,
    Run,
    Steps,
    Matrix,
    Kit,
    Quarantine,
    TraceGates,
    Score,
    Trace,
    Challenge,
    Reference,
}

impl Named for Panel {
    const NOUN: &str = "field or panel";
}

impl Panel {
    pub fn label(self) -> &'static str {
        match self {
            Self::Picker => "Scenario picker",
            Self::Story => "Story",
            Self::Gates => "Gate switches",
            Self::Verdict => "Verdict",
            Self::Ladder => "The four levels",
            Self::Planes => "The path of this request",
            Self::Reasons => "Why",
            Self::Fix => "Smallest fix",
            Self::Incident => "A gate's incident",
            Self::Takeaway => "Takeaway",
            Self::Resolved => "Said and found",
            Self::ApprovalCard => "Approval card",
            Self::Catalog => "Tools on offer to the model",
            Self::Record => "Record",
            Self::Prove => "Check every request",
            Self::Run => "Run with faults",
            Self::Steps => "Stepping up",
            Self::Matrix => "The evidence matrix",
            Self::Kit => "The field kit",
            Self::Quarantine => "Quarantine",
            Self::TraceGates => "The workshop's gates",
            Self::Score => "The workshop's score",
            Self::Trace => "A trace",
            Self::Challenge => "Challenge",
            Self::Reference => "Reference",
        }
    }

    /// Whether it shows the lab's own state, and not examples of its own.
    pub fn shows_the_request(self) -> bool {
        !matches!(
            self,
            Self::Incident | Self::Steps | Self::Matrix | Self::Quarantine | Self::Challenge | Self::Reference
        ) && self.view() != View::Workshop
    }

    /// Where the full lab has it.
    pub fn view(self) -> View {
        match self {
            Self::Run => View::Run,
            Self::Quarantine => View::Quarantine,
            Self::TraceGates | Self::Score | Self::Trace => View::Workshop,
            Self::Challenge => View::Practice,
            Self::Steps | Self::Matrix | Self::Kit | Self::Reference => View::Reference,
            _ => View::Decide,
        }
    }
}

/// The fields and panels of one figure.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shown {
    pub fields: Vec<Field>,
    pub panels: Vec<Panel>,
}

impl Shown {
    /// With nothing chosen, a figure shows its view's main panel.
    pub fn or_main_panel_of(self, view: View) -> Self {
        if self != Self::default() {
            return self;
        }
        let panels = match view {
            View::Decide | View::Teach => vec![Panel::Story, Panel::Verdict, Panel::Reasons],
            View::Run => vec![Panel::Run],
            View::Quarantine => vec![Panel::Quarantine],
            View::Workshop => vec![Panel::TraceGates, Panel::Score],
            View::Practice => vec![Panel::Challenge],
            View::Reference => vec![Panel::Reference],
        };
        Self { panels, ..self }
    }

    /// The verdict appears wherever something can be switched.
    pub fn has(&self, panel: Panel) -> bool {
        let has_controls = !self.fields.is_empty() || self.panels.contains(&Panel::Gates);
        self.panels.contains(&panel) || panel == Panel::Verdict && has_controls
    }
}

impl FromStr for Shown {
    type Err = InputError;

    fn from_str(list: &str) -> Result<Self, InputError> {
        let mut show = Self::default();
        for name in list.split([',', ' ']).filter(|name| !name.trim().is_empty()) {
            match name.parse() {
                Ok(field) if show.fields.contains(&field) => {}
                Ok(field) => show.fields.push(field),
                Err(_) => show.panels.push(Panel::find(name)?),
            }
        }
        Ok(show)
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.fields.iter().map(|field| field.id()).chain(self.panels.iter().map(|panel| panel.id()));
        out.write_str(&names.collect::<Vec<_>>().join(","))
    }
}
