//! Leptos compiles its own `Memo` again for each type of value. These all share the one in [`Watched`].

use std::{marker::PhantomData, ops::Deref, panic::Location, sync::Arc};

use leptos::prelude::{DefinedAt, Get, GetUntracked, ReadUntracked, Signal, Track};

use super::watched::Watched;

/// A value that follows from others. Its readers wake only when it has changed.
pub struct Memo<T> {
    watched: leptos::prelude::Memo<Watched>,
    value: PhantomData<fn() -> T>,
}

impl<T: PartialEq + Send + Sync + 'static> Memo<T> {
    /// Written as for Leptos's own, except that `compute` is not given the earlier value.
    pub fn new(compute: impl Fn(()) -> T + Send + Sync + 'static) -> Self {
        Self { watched: Watched::memo(move || compute(())), value: PhantomData }
    }
}

impl<T> Clone for Memo<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Memo<T> {}

// From these three, Leptos derives `get`, `read`, `with` and their untracked kin.

impl<T> DefinedAt for Memo<T> {
    fn defined_at(&self) -> Option<&'static Location<'static>> {
        self.watched.defined_at()
    }
}

impl<T> Track for Memo<T> {
    fn track(&self) {
        self.watched.track();
    }
}

impl<T: Send + Sync + 'static> ReadUntracked for Memo<T> {
    type Value = Guard<T>;

    fn try_read_untracked(&self) -> Option<Guard<T>> {
        self.watched.try_get_untracked()?.into_value().downcast().ok().map(Guard)
    }
}

/// Not a bare `Arc`, whose own `clone` and `as_ref` would hide those of the value.
pub struct Guard<T>(Arc<T>);

impl<T> Deref for Guard<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone + Send + Sync + 'static> From<Memo<T>> for Signal<T> {
    fn from(memo: Memo<T>) -> Self {
        Self::derive(move || memo.get())
    }
}
