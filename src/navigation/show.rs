//! The parts that a figure can show.

use std::{fmt, str::FromStr};

use broker_engine::{Field, InputError, impl_named, listed};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::{ready_figure::ReadyFigure, view::View};

/// In the order that a figure draws them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Panel {
    #[strum(message = "Scenario picker")]
    Picker,
    #[strum(message = "Story")]
    Story,
    #[strum(message = "The stage")]
    Stage,
    #[strum(message = "Verdict")]
    Verdict,
    #[strum(message = "Gate switches")]
    Gates,
    #[strum(message = "The four levels")]
    Ladder,
    #[strum(message = "The path of this request")]
    Planes,
    #[strum(message = "Why")]
    Reasons,
    #[strum(message = "Smallest fix")]
    Fix,
    #[strum(message = "A gate's incident")]
    Incident,
    #[strum(message = "Takeaway")]
    Takeaway,
    #[strum(message = "Said and found")]
    Resolved,
    #[strum(message = "Approval card")]
    ApprovalCard,
    #[strum(message = "Tools on offer to the model")]
    Catalog,
    #[strum(message = "Record")]
    Record,
    #[strum(message = "Check every request")]
    Prove,
    #[strum(message = "Run with faults")]
    Run,
    #[strum(message = "Stepping up")]
    Steps,
    #[strum(message = "The evidence matrix")]
    Matrix,
    #[strum(message = "The field kit")]
    Kit,
    #[strum(message = "Quarantine")]
    Quarantine,
    #[strum(message = "The workshop's gates")]
    TraceGates,
    #[strum(message = "The workshop's score")]
    Score,
    #[strum(message = "A trace")]
    Trace,
    #[strum(message = "Challenge")]
    Challenge,
    #[strum(message = "Reference")]
    Reference,
}

impl_named!(Panel, "field or panel");

impl Panel {
    /// Whether it shows the lab's own state, and not examples of its own.
    pub fn shows_the_request(self) -> bool {
        !matches!(self, Self::Incident | Self::Steps | Self::Quarantine | Self::Challenge | Self::Reference)
            && self.view() != View::Workshop
    }

    /// Where the full lab has it.
    pub fn view(self) -> View {
        match self {
            Self::Run => View::Run,
            Self::Quarantine => View::Quarantine,
            Self::TraceGates | Self::Score | Self::Trace => View::Workshop,
            Self::Challenge => View::Practice,
            Self::Steps | Self::Matrix | Self::Kit | Self::Reference => View::Reference,
            Self::Picker
            | Self::Story
            | Self::Stage
            | Self::Verdict
            | Self::Gates
            | Self::Ladder
            | Self::Planes
            | Self::Reasons
            | Self::Fix
            | Self::Incident
            | Self::Takeaway
            | Self::Resolved
            | Self::ApprovalCard
            | Self::Catalog
            | Self::Record
            | Self::Prove => View::Decide,
        }
    }
}

/// The fields and panels of one figure.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shown {
    pub fields: Vec<Field>,
    pub panels: Vec<Panel>,
    /// A ready figure, which has no other parts.
    pub figure: Option<ReadyFigure>,
}

impl From<ReadyFigure> for Shown {
    fn from(figure: ReadyFigure) -> Self {
        Self { figure: Some(figure), ..Self::default() }
    }
}

impl Shown {
    /// With nothing chosen, a figure shows its view's main panel.
    pub fn or_main_panel_of(self, view: View) -> Self {
        if self != Self::default() {
            return self;
        }
        let panels = match view {
            View::Decide | View::Own | View::Teach => vec![Panel::Story, Panel::Verdict, Panel::Reasons],
            View::Run => vec![Panel::Run],
            View::Quarantine => vec![Panel::Quarantine],
            View::Workshop => vec![Panel::TraceGates, Panel::Score],
            View::Practice => vec![Panel::Challenge],
            View::Reference => vec![Panel::Reference],
        };
        Self { panels, ..self }
    }

    /// What a screen reader calls its frame.
    pub fn name(&self) -> String {
        let parts = self.panels.iter().map(|panel| panel.label()).chain(self.fields.iter().map(|field| field.label()));
        let name = self.figure.map_or_else(|| listed(parts.take(3)), |figure| figure.label().into());
        format!("{name}: a figure from Execution Broker Lab")
    }

    /// The small page for figures has only the ready figures and Explore's panels.
    pub fn needs_full_lab(&self) -> bool {
        self.panels.iter().any(|panel| panel.view().tab() != View::Decide)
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
                Err(_) => show.panels.push(name.parse()?),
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
