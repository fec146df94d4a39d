//! The page's address.

use leptos::prelude::window;
use wasm_bindgen::JsValue;
use web_sys::Url;

/// The fragment, without its `#`.
pub fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').into()
}

/// Adds nothing to the Back button's history. Browsers drop such calls when they come too fast, so this says if it took.
pub fn replace_fragment(new: &str) -> bool {
    if fragment() != new {
        window()
            .history()
            .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&format!("#{new}"))))
            .ok();
    }
    fragment() == new
}

pub fn on_fragment_change(mut handler: impl FnMut(&str) + 'static) {
    super::listen(&window(), "hashchange", Box::new(move |_| handler(&fragment())));
}

/// Where a copy of the lab can be found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home {
    pub page: String,
    pub embed_script: String,
    /// Whether it only works on this computer.
    pub is_local: bool,
}

impl Home {
    pub fn here() -> Option<Self> {
        Self::of(&Url::new(&window().location().href().ok()?).ok()?)
    }

    /// Reads an address as people type it: of the page or of its folder, with or without `https://`.
    pub fn typed(text: &str) -> Option<Self> {
        let text = text.trim();
        let url = Url::new(&if text.contains("://") { text.into() } else { format!("https://{text}") }).ok()?;
        let path = url.pathname();
        if !path.ends_with('/') && !path.to_ascii_lowercase().contains(".htm") {
            url.set_pathname(&format!("{path}/"));
        }
        Self::of(&url).filter(|_| url.protocol().starts_with("http") && !url.hostname().contains('%'))
    }

    fn of(url: &Url) -> Option<Self> {
        url.set_hash("");
        let host = url.hostname();
        Some(Self {
            page: url.href(),
            embed_script: Url::new_with_base("embed.js", &url.href())
                .map_or_else(|_| "embed.js".into(), |script| script.href()),
            is_local: !url.protocol().starts_with("http")
                || host.ends_with("localhost")
                || host.starts_with("127.")
                || host == "[::1]",
        })
    }
}
