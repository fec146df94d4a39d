//! The moves that several views make.

use broker_teaching::{Exercise, OwnOperation};

use super::{moves::Navigation, route::Route, section::Section, view::View};
use crate::browser::focus::{self, Align, Landmark};

impl Navigation {
    /// Goes to a challenge, to an exercise or, with neither, to the overview.
    pub fn go_to_practice(self, challenge: Option<&str>, exercise: Option<String>) {
        self.go(|route| {
            (route.view, route.challenge, route.exercise) = (View::Practice, challenge.map(Into::into), exercise);
            (route.attempt, route.task, route.start) = (Vec::new(), None, None);
            (route.section, route.trace) = (None, None);
        });
    }

    /// Goes to a step of Start here, from 1.
    pub fn go_to_start(self, step: usize) {
        self.go(|route| {
            route.copy_view(View::Practice, &Route { start: Some(step), ..Route::default() });
            route.view = View::Practice;
        });
    }

    /// Goes to a part of an operation's design or, with no operation, of the person's own answers.
    pub fn go_to_own(self, own: Option<&OwnOperation>, part: Option<&str>) {
        self.go(|route| {
            (route.view, route.own, route.part) =
                (View::Own, own.map(OwnOperation::to_link_value), part.map(Into::into));
        });
    }

    pub fn start_exercise(self, exercise: &Exercise) {
        self.go_to_practice(None, Some(exercise.to_link_value()));
    }

    /// Shows a sitting for a projector: its QR code or, with a number, one of its tasks.
    pub fn present(self, exercise: &Exercise, task: Option<usize>) {
        self.go(|route| {
            (route.is_presenting, route.exercise, route.task) =
                (true, Some(exercise.for_trainees().to_link_value()), task)
        });
    }

    pub fn stop_presenting(self) {
        self.go(|route| {
            route.is_presenting = false;
            if route.view == View::Teach {
                (route.exercise, route.task) = (None, None);
            }
        });
    }

    pub fn go_to_workshop(self, name: &str, section: Option<Section>) {
        self.go(|route| {
            (route.view, route.workshop, route.section) = (View::Workshop, Some(name.into()), section);
            (route.policy, route.trace) = (None, None);
        });
    }

    /// Goes to a part of the open workshop. A trace counts from 0.
    pub fn go_to_section(self, section: Section, trace: Option<usize>) {
        self.go(|route| (route.section, route.trace) = (Some(section), trace.map(|index| index + 1)));
        focus::lead_to(if trace.is_some() { Landmark::Trace } else { Landmark::Section }, Align::Top);
    }
}
