//! Keeps a control under the finger while what stands above it grows or shrinks.
//!
//! Safari has no scroll anchoring, and other browsers anchor the top of the screen rather than the control.

use leptos::prelude::window;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

/// A control, and how far down the page it stood.
pub struct Anchor {
    control: Element,
    top: f64,
}

impl Anchor {
    /// There is none for a control that is pinned to the screen.
    pub fn at(target: &Element) -> Option<Self> {
        let control = target.closest("label, button, input, select, textarea, summary").ok()??;
        let pinned = control.closest(".pinned").ok()?.and_then(|part| window().get_computed_style(&part).ok()?);
        let is_pinned = pinned.is_some_and(|style| style.get_property_value("position").is_ok_and(|is| is == "sticky"));
        (!is_pinned).then(|| Self { top: top_of(&control), control })
    }

    /// Scrolls by as much as the control has moved, if it was on the screen.
    pub fn hold(&mut self) {
        if self.control.client_width() == 0 {
            return;
        }
        let (before, now) = (self.top, top_of(&self.control));
        let screen = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default();
        if (scrolled()..scrolled() + screen).contains(&before) {
            window().scroll_by_with_x_and_y(0.0, (now - before).round());
        }
        self.top = now;
        self.stay_uncovered();
    }

    /// A pinned picture that has grown gives way upwards, and not over the control.
    fn stay_uncovered(&self) -> Option<()> {
        let pinned = self.control.closest(".steady").ok()??.query_selector(".pinned").ok()??;
        let room = self.control.get_bounding_client_rect().top() - pinned.get_bounding_client_rect().height();
        let style = pinned.unchecked_into::<HtmlElement>().style();
        style.set_property("--room", &format!("{}px", (room - 4.0).floor())).ok()
    }
}

fn scrolled() -> f64 {
    window().scroll_y().unwrap_or_default()
}

fn top_of(element: &Element) -> f64 {
    element.get_bounding_client_rect().top() + scrolled()
}
