use leptos::prelude::window;
use web_sys::Url;

/// Where a copy of the lab can be found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Home {
    pub page: String,
    /// Whether it only works on this computer.
    pub is_local: bool,
}

impl Home {
    pub const FULL_LAB: &str = "index.html";
    pub const SMALL_PAGE: &str = "figure.html";
    pub const EMBED_SCRIPT: &str = "embed.js";

    /// The address of a file in the page's folder.
    pub fn beside(&self, file: &str) -> String {
        Url::new_with_base(file, &self.page).map_or_else(|_| file.into(), |url| url.href())
    }

    /// Whether the embed script and the small page find the full lab by themselves.
    pub fn has_usual_name(&self) -> bool {
        [Self::FULL_LAB, "./"].iter().any(|name| self.beside(name) == self.page)
    }

    pub fn here() -> Option<Self> {
        Self::of(&Url::new(&window().location().href().ok()?).ok()?)
    }

    /// Reads an address as people type it: of either page, its folder or the embed script, with or without `https://`.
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
        let path = path.strip_suffix(Self::SMALL_PAGE).filter(|folder| folder.ends_with('/')).unwrap_or(&path);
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
            is_local: !url.protocol().starts_with("http")
                || host.ends_with("localhost")
                || host.starts_with("127.")
                || host == "[::1]",
        })
    }
}
