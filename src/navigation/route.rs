use broker_engine::{Design, Edit, Gate, Ticket};

use super::{ready_figure::ReadyFigure, section::Section, show::Shown, theme::Theme, view::View};
use crate::ui::Glossary;

/// The open view, and where each view stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub view: View,
    pub theme: Option<Theme>,
    /// The parts of a figure.
    pub show: Option<Shown>,
    pub figure: Option<ReadyFigure>,
    pub words: Option<Glossary>,
    /// What the reader of a ready figure has chosen that is no part of its request, such as a step.
    pub choice: Option<String>,
    /// Whether it is shown for a projector.
    pub is_presenting: bool,
    pub incident: Option<Gate>,

    pub ticket: Option<&'static Ticket>,
    pub design: Option<Design>,
    pub reader_output: Option<String>,
    /// A workshop's name, or a whole one that came packed in a link.
    pub workshop: Option<String>,
    /// A packed policy for it, until the view has taken it.
    pub policy: Option<String>,
    pub section: Option<Section>,
    /// The open trace, from 1.
    pub trace: Option<usize>,
    /// Someone's own operation, packed. Without one, the person's own answers are open.
    pub own: Option<String>,
    /// The open question about it, or the open part of its design.
    pub part: Option<String>,
    /// The open step of Start here, from 1.
    pub start: Option<usize>,
    pub challenge: Option<String>,
    /// The changes made so far in that challenge.
    pub attempt: Vec<Edit>,
    pub exercise: Option<String>,
    /// The open task of that exercise, from 1.
    pub task: Option<usize>,
    /// What an LMS has kept of the work on that exercise. It is read, and never written back to an address.
    pub lms: Option<String>,
    pub topic: Option<String>,
    /// The one claim of the evidence matrix to show, from 1.
    pub claim: Option<usize>,
}

impl Route {
    /// Makes one view stand where it does in another route.
    pub fn copy_view(&mut self, view: View, from: &Self) {
        let from = from.clone();
        match view {
            View::Decide => self.incident = from.incident,

            View::Quarantine => {
                (self.ticket, self.design, self.reader_output) = (from.ticket, from.design, from.reader_output);
            }
            View::Practice => {
                (self.challenge, self.attempt) = (from.challenge, from.attempt);
                (self.exercise, self.task, self.start) = (from.exercise, from.task, from.start);
            }
            View::Workshop => {
                (self.workshop, self.policy) = (from.workshop, from.policy);
                (self.section, self.trace) = (from.section, from.trace);
            }
            View::Own => (self.own, self.part) = (from.own, from.part),
            View::Run | View::Teach => {}
            View::Reference => (self.topic, self.claim) = (from.topic, from.claim),
        }
    }

    /// This route, moved to another's view, challenge or entry. The chosen ticket is an edit, and stays.
    pub fn moved_to(mut self, other: &Self) -> Self {
        (self.view, self.is_presenting) = (other.view, other.is_presenting);
        if other.view != View::Quarantine {
            self.copy_view(other.view, other);
        }
        self
    }

    /// What a figure at this route shows.
    pub fn shown(&self) -> Shown {
        self.figure.map_or_else(|| self.show.clone().unwrap_or_default().or_main_panel_of(self.view), Shown::from)
    }

    /// Turns Explore to a side that shows the request.
    pub fn leave_tickets(&mut self) {
        if self.view == View::Quarantine {
            self.view = View::Decide;
        }
    }

    /// This route for sharing: open at one view, and silent about the others.
    pub fn only(&self, view: View) -> Self {
        let mut route = Self { view, theme: self.theme, ..Self::default() };
        route.copy_view(view, self);
        route
    }
}
