//! Where earlier releases stored work: small texts in `localStorage`, and large ones in a database of their own.

use crate::browser::{database::Database, local_storage};

const KEY_START: &str = "execution-broker-lab/";
const DATABASE: &str = "execution-broker-lab";
const STORE: &str = "texts";

/// Texts by key. One key may be in both places.
#[derive(Default)]
pub struct OldTexts {
    small: Vec<(String, String)>,
    large: Vec<(String, String)>,
}

impl OldTexts {
    pub async fn find() -> Self {
        let large = async { Database::open_existing(DATABASE, STORE).await?.read_all().await };
        Self { large: large.await.unwrap_or_default(), small: local_storage::starting_with(KEY_START) }
    }

    /// A small text was the one in use, so it comes first.
    pub fn all(&self) -> Vec<(String, String)> {
        let small = self.small.iter().map(|(key, text)| (key.replacen(KEY_START, "", 1), text.clone()));
        small.chain(self.large.iter().cloned()).collect()
    }

    /// Leaves any that an earlier release has written again since they were found.
    pub async fn remove(self) {
        self.small.iter().for_each(|(key, text)| local_storage::remove_if_still(key, text));
        if !self.large.is_empty()
            && let Ok(database) = Database::open_existing(DATABASE, STORE).await
        {
            let keys = Vec::from_iter(self.large.iter().map(|(key, _)| key.clone()));
            let unchanged = |now: Vec<Option<String>>| {
                let same = self.large.into_iter().zip(now).filter(|((_, then), now)| now.as_ref() == Some(then));
                same.map(|((key, _), _)| (key, None)).collect()
            };
            let _ = database.rewrite(&keys, unchanged).await;
        }
    }
}
