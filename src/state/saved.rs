//! How a value becomes what the browser stores.

use broker_engine::json::Format;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::saved_kind::SavedKind;

pub const DRAFT_FORMAT: Format = Format { name: "execution-broker-lab/draft", version: 1 };

/// A value that a draft can hold.
pub trait Saved: Clone + Send + Sync + 'static {
    const KIND: SavedKind;

    fn write(&self) -> Value;
    /// It must give `None` unless it can read all, since whatever it gives is later saved in the same place.
    fn read(saved: &Value) -> Option<Self>;

    /// Takes over what is never saved from the value that this one replaces, as when another tab has saved.
    fn carry_over(&mut self, _replaced: &Self) {}

    /// Is told that an Undo has put it back in the place of this value.
    fn after_undo(&mut self, _undone: &Self) {}
}

/// A struct that is saved as serde writes it.
pub trait SavedAsItIs: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    const KIND: SavedKind;
}

impl<T: SavedAsItIs> Saved for T {
    const KIND: SavedKind = <T as SavedAsItIs>::KIND;

    fn write(&self) -> Value {
        DRAFT_FORMAT.wrap(self)
    }

    fn read(saved: &Value) -> Option<Self> {
        DRAFT_FORMAT.open(saved.clone()).ok()
    }
}
