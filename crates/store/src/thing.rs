//! How a value becomes the content of a row.

use broker_engine::json::Format;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::kind::Kind;

pub(crate) const PLAIN_FORMAT: Format = Format { name: "execution-broker-lab/draft", version: 1 };

/// A value that a row can hold.
pub trait Thing: Clone + Send + Sync + 'static {
    const KIND: Kind;

    fn write(&self) -> Value;
    /// It must give `None` unless it can read all, since whatever it gives may later be saved in the same row.
    fn read(content: &Value) -> Option<Self>;
}

/// A struct that is saved as serde writes it.
pub trait Plain: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    const KIND: Kind;
    const FORMAT: Format = PLAIN_FORMAT;
}

impl<T: Plain> Thing for T {
    const KIND: Kind = <T as Plain>::KIND;

    fn write(&self) -> Value {
        T::FORMAT.wrap(self)
    }

    fn read(content: &Value) -> Option<Self> {
        T::FORMAT.open(content.clone()).ok()
    }
}
