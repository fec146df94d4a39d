use leptos::prelude::*;

use crate::{
    browser::files,
    panels::author::ShareButtons,
    state::{FileOpener, Navigation, Theme, View, use_store},
    ui::{Button, FileButton, Layout, Select, SelectOption},
};

#[component]
pub fn Footer() -> impl IntoView {
    let (navigation, opener) = (expect_context::<Navigation>(), use_store::<FileOpener>());
    // Decide has these beside its verdict, and Teach shares in its own way.
    let has_share_buttons = move || !matches!(navigation.view.get(), View::Decide | View::Teach);
    view! {
        <footer class="shell">
            <div class="bar">
                <Show when=has_share_buttons><ShareButtons /></Show>
                <FileButton label="Open a file" name="file" on_pick=move |files| opener.open_files(files) />
                <Button on_press=files::download_this_page>"Save this lab"</Button>
                <ThemePicker />
            </div>
            <p class="soft">
                "This is a teaching model with synthetic data, and nothing leaves this page. It has no target, \
                credential or shell, and it is no evidence that these controls protect a real system. Do not paste \
                real secrets, customer data or production identifiers."
            </p>
        </footer>
    }
}

#[component]
fn ThemePicker() -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    view! {
        <Select
            name="theme"
            label="Theme"
            layout=Layout::Beside
            options=Theme::ALL.iter().map(|theme| SelectOption::new(theme.id(), theme.label())).collect()
            value=move || navigation.route().theme.unwrap_or_default().id()
            on_change=move |id: String| navigation.edit(|route| route.theme = id.parse().ok())
        />
    }
}
