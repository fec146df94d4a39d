use leptos::prelude::*;

use super::saved_work::SavedWorkButton;
use crate::{
    author::{CopyLinkButton, EmbedButton},
    browser::files,
    navigation::{Navigation, Theme, View},
    saved::{ChosenTheme, SavedSetting, current_theme},
    ui::{Button, Layout, OpenFilesButton, Select, SelectOption},
};

#[component]
pub fn Footer() -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    // Explore has these beside its verdict, and Teach shares in its own way.
    let has_share_buttons = move || !matches!(navigation.view.get().tab(), View::Decide | View::Teach);
    view! {
        <footer class="shell">
            <div class="bar">
                <Show when=has_share_buttons><CopyLinkButton /> <EmbedButton /></Show>
                <OpenFilesButton label="Open a file" name="file" />
                <Button on_press=files::download_this_page>"Save this lab"</Button>
                <SavedWorkButton />
                <ThemePicker />
            </div>
            <p class="soft">
                "This is a teaching model with synthetic data, and nothing leaves this page. It has no target, \
                credential or shell, and it is no evidence that these controls protect a real system."
            </p>
        </footer>
    }
}

#[component]
fn ThemePicker() -> impl IntoView {
    let (navigation, theme, chosen) =
        (expect_context::<Navigation>(), current_theme(), SavedSetting::<ChosenTheme>::open());
    let choose = move |id: String| {
        chosen.edit(|chosen| chosen.theme = id.parse().ok());
        navigation.edit(|route| route.theme = id.parse().ok());
    };
    view! {
        <Select
            name="theme"
            label="Theme"
            layout=Layout::Beside
            options=Theme::ALL.iter().map(|theme| SelectOption::new(theme.id(), theme.label())).collect()
            value=move || theme.get().id()
            on_change=choose
        />
    }
}
