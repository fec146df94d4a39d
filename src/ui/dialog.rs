use leptos::{html, prelude::*};

use super::button::Button;
use crate::browser;

/// A dialog over the page. It is open for as long as it is drawn.
#[component]
pub fn Dialog(
    title: &'static str,
    #[prop(optional)] is_wide: bool,
    #[prop(into)] on_close: Callback<()>,
    children: Children,
) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    Effect::new(move || {
        if let Some(dialog) = dialog.get() {
            let _ = dialog.show_modal();
        }
    });
    // Closing through the browser returns the focus to whatever opened it.
    let close = move |_: web_sys::Event| {
        on_close.try_run(());
    };
    view! {
        <dialog node_ref=dialog class:wide=is_wide aria-label=title on:close=close>
            <div class="dialog-head">
                <h2>{title}</h2>
                <Button on_press=browser::close_dialog>"Close"</Button>
            </div>
            {children()}
        </dialog>
    }
}

/// A button that opens a dialog.
#[component]
pub fn DialogButton(
    label: &'static str,
    title: &'static str,
    #[prop(optional)] is_wide: bool,
    #[prop(optional, into)] is_disabled: Signal<bool>,
    children: ChildrenFn,
) -> impl IntoView {
    let (is_open, children) = (RwSignal::new(false), StoredValue::new(children));
    view! {
        <Button on_press=move || is_open.set(true) is_disabled>{label}</Button>
        <Show when=move || is_open.get()>
            <Dialog title is_wide on_close=move || is_open.set(false)>{children.get_value()()}</Dialog>
        </Show>
    }
}
