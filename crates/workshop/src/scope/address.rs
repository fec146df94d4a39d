//! A target or a place, read as a browser would read it.

use std::fmt;

use percent_encoding::percent_decode_str;
use url::Url;

use super::{
    path::{Path, fits_text},
    text::has_parent_segment,
};

/// A web address, without its query and fragment.
#[derive(Clone, Debug)]
pub(crate) struct Address {
    url: Url,
    path: Path,
}

impl Address {
    pub fn read(text: &str) -> Option<Self> {
        let mut url = if has_scheme(text) { Url::parse(text) } else { Url::parse(&format!("https://{text}")) }.ok()?;
        if !url.username().is_empty() || url.password().is_some() {
            return None;
        }
        url.set_query(None);
        url.set_fragment(None);
        Some(Self { path: Path::exact(&format!("/{}", url.path().to_ascii_lowercase()))?, url })
    }

    fn host(&self) -> String {
        self.url.host_str().unwrap_or_default().to_ascii_lowercase()
    }

    /// Its scheme, host and port, unless it has no host.
    pub fn site(&self) -> Option<String> {
        self.url.host_str().map(|_| format!("{}://{}", self.url.scheme(), self.url.authority()))
    }

    /// Many servers decode `%2f` before they resolve `..`, so no star matches a path that would then climb.
    pub fn covers(&self, target: &Self) -> bool {
        (self.url.scheme(), self.url.port()) == (target.url.scheme(), target.url.port())
            && fits_text(&self.host(), &target.host())
            && self.path.covers(&target.path)
            && !(self.path.below.contains('*') && has_parent_segment(&target.path.below))
    }

    /// What a place that covers it must have in common with it.
    pub fn clues(&self) -> String {
        format!("{} {}", self.host(), self.path.below)
    }

    /// Its host and its path as one path, which is how it is compared for labels.
    pub fn without_scheme(&self) -> String {
        let port = self.url.port().map(|port| format!(";{port}")).unwrap_or_default();
        format!(
            "{}{port}{}",
            self.host().trim_end_matches('.'),
            percent_decode_str(self.url.path()).decode_utf8_lossy()
        )
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.url.fmt(out)
    }
}

/// In `localhost:8080/a`, what stands before the colon is a host.
fn has_scheme(text: &str) -> bool {
    let port = text.split_once(':').and_then(|(_, rest)| rest.split(['/', '?', '#']).next()).unwrap_or_default();
    let is_port = !port.is_empty() && port.bytes().all(|byte| byte.is_ascii_digit());
    match Url::parse(text) {
        Ok(url) => url.is_special() || !is_port,
        Err(error) => error != url::ParseError::RelativeUrlWithoutBase,
    }
}
