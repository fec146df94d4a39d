//! A memo of any comparable value. Each type of memo costs wasm bytes, and these all share one.

use std::{any::Any, sync::Arc};

use leptos::prelude::*;

trait Comparable: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + PartialEq + Send + Sync> Comparable for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

/// A value, and how often it has changed.
#[derive(Clone)]
pub(super) struct Watched {
    value: Arc<dyn Comparable>,
    pub revision: u32,
}

impl PartialEq for Watched {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision
    }
}

impl Watched {
    pub fn memo<T: PartialEq + Send + Sync + 'static>(read: impl Fn() -> T + Send + Sync + 'static) -> Memo<Self> {
        Self::memo_of_any(Box::new(move || Arc::new(read())))
    }

    fn memo_of_any(read: Box<dyn Fn() -> Arc<dyn Comparable> + Send + Sync>) -> Memo<Self> {
        Memo::new(move |earlier: Option<&Self>| {
            let value = read();
            let next = |earlier: &Self| earlier.revision.wrapping_add((!value.equals(earlier.value())).into());
            Self { revision: earlier.map_or(0, next), value }
        })
    }

    pub fn value(&self) -> &dyn Any {
        &*self.value
    }

    pub fn into_value(self) -> Arc<dyn Any + Send + Sync> {
        self.value
    }
}
