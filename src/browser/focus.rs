//! Leads a person's eye and keyboard to a part of the page, once it has been drawn.

use std::cell::Cell;

use leptos::{
    prelude::{document, event_target, window},
    task::spawn_local,
};
use strum::AsRefStr;
use wasm_bindgen::JsCast;
use web_sys::{
    Element, FocusOptions, HtmlElement, HtmlTextAreaElement, KeyboardEvent, ScrollIntoViewOptions,
    ScrollLogicalPosition,
};

use super::{frame, timing};

/// Where on the screen a part should end up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Top,
    /// Wherever takes the least scrolling.
    Nearest,
}

/// The parts of the page that a store may lead to. Only views know other selectors.
#[derive(Clone, Copy, AsRefStr)]
pub enum Landmark {
    #[strum(serialize = "main")]
    Main,
    #[strum(serialize = "[role=alert]")]
    Alert,
    #[strum(serialize = ".incident")]
    Incident,
    #[strum(serialize = ".is-topic")]
    Topic,
    #[strum(serialize = ".section")]
    Section,
    #[strum(serialize = ".trace")]
    Trace,
    #[strum(serialize = ".results")]
    Results,
}

/// Scrolls to the part that this landmark or CSS selector finds, and gives it the focus.
pub fn lead_to(selector: impl AsRef<str>, align: Align) {
    when_drawn(selector.as_ref(), move |element| {
        unfold_around(&element);
        if element.tab_index() < 0 {
            element.set_tab_index(-1);
        }
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        let _ = element.focus_with_options(&options);
        scroll_to(&element, align);
    });
}

pub fn lead_to_field(name: &str) {
    lead_to(field_selector(name), Align::Nearest);
}

/// Selects a text box's text, ready to be copied by hand.
pub fn select_text_of(name: &str) {
    if let Some(field) = find(&field_selector(name)).and_then(|field| field.dyn_into::<HtmlTextAreaElement>().ok()) {
        let _ = field.focus();
        field.select();
    }
}

pub fn has_field(name: &str) -> bool {
    find(&field_selector(name)).is_some()
}

/// Scrolls to a part, and leaves the focus where it is.
pub fn bring_into_sight(selector: impl AsRef<str>) {
    when_drawn(selector.as_ref(), |element| scroll_to(&element, Align::Nearest));
}

pub fn scrolled() -> i32 {
    window().scroll_y().unwrap_or_default() as i32
}

pub fn restore_scroll(top: i32) {
    after_drawing(move || window().scroll_to_with_x_and_y(0.0, top.into()));
}

fn field_selector(name: &str) -> String {
    format!("[name=\"{name}\"]")
}

/// While a dialog is open, nothing behind it can be reached.
fn find(selector: &str) -> Option<HtmlElement> {
    let found = match super::open_dialog() {
        Some(dialog) => dialog.query_selector(selector),
        None => document().query_selector(selector),
    };
    found.ok()?.map(JsCast::unchecked_into)
}

fn unfold_around(element: &Element) {
    while let Ok(Some(fold)) = element.closest("details:not([open])") {
        let _ = fold.set_attribute("open", "");
    }
}

fn scroll_to(element: &Element, align: Align) {
    if frame::is_framed() {
        // `scrollIntoView` would scroll the host's article too.
        let (bounds, root) = (element.get_bounding_client_rect(), document().document_element());
        if bounds.top() < 0.0 || root.is_some_and(|root| bounds.bottom() > root.client_height().into()) {
            window().scroll_by_with_x_and_y(0.0, bounds.top());
        }
        return;
    }
    let options = ScrollIntoViewOptions::new();
    options.set_block(if align == Align::Top { ScrollLogicalPosition::Start } else { ScrollLogicalPosition::Nearest });
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

fn when_drawn(selector: &str, act: impl FnOnce(HtmlElement) + 'static) {
    let selector = selector.to_owned();
    after_drawing(move || {
        if let Some(element) = find(&selector) {
            act(element);
        }
    });
}

/// Acts once Leptos has drawn what has just changed. A newer call takes over from one that still waits.
fn after_drawing(act: impl FnOnce() + 'static) {
    thread_local! {
        static NEWEST: Cell<u32> = const { Cell::new(0) };
    }
    let own = NEWEST.get().wrapping_add(1);
    NEWEST.set(own);
    spawn_local(async move {
        timing::next_task().await;
        if NEWEST.get() == own {
            act();
        }
    });
}

/// An arrow key chooses the button beside the one that has the focus, as in a group of radio buttons.
pub fn choose_by_arrow(event: &KeyboardEvent) {
    let current = event_target::<Element>(event);
    let next = match event.key().as_str() {
        _ if event.alt_key() || event.meta_key() => return,
        "ArrowRight" | "ArrowDown" => current.next_element_sibling(),
        "ArrowLeft" | "ArrowUp" => current.previous_element_sibling(),
        _ => return,
    };
    event.prevent_default();
    if let Some(next) = next.filter(|next| next.tag_name() == "BUTTON").map(JsCast::unchecked_into::<HtmlElement>) {
        let _ = next.focus();
        next.click();
    }
}
