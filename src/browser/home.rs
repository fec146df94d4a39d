use leptos::prelude::window;
use web_sys::Url;

/// Where a copy of the lab can be found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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

    /// Reads an address as people type it: of the page, its folder or the embed script, with or without `https://`.
    pub fn typed(text: &str) -> Option<Self> {
        let text = text.trim();
        let has_scheme = text.contains("://");
        let url = Url::new(&if has_scheme { text.into() } else { format!("https://{text}") }).ok()?;
        // A path alone, such as `/lab/` or `index.html`, would be taken for the name of a host.
        let host = url.hostname();
        let names_a_host = !text.starts_with(['/', '.']) && host.contains('.') && !host.ends_with(".html");
        if !has_scheme && !names_a_host {
            return None;
        }
        let path = url.pathname();
        if !path.to_ascii_lowercase().contains(".htm") {
            // Not every host serves a folder's index by itself.
            url.set_pathname(&format!("{}/index.html", path.trim_end_matches("/embed.js").trim_end_matches('/')));
        }
        Self::of(&url).filter(|_| url.protocol().starts_with("http") && !host.contains('%'))
    }

    fn of(url: &Url) -> Option<Self> {
        // A query or a password in the address is this person's own.
        url.set_hash("");
        url.set_search("");
        url.set_username("");
        url.set_password("");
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
