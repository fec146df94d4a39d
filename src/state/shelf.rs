//! Stores that outlive the component which first asked for them, so that leaving a view loses nothing.

use std::{any::Any, sync::Arc};

use leptos::prelude::*;

type Store = Arc<dyn Any + Send + Sync>;

#[derive(Clone, Copy)]
pub struct Shelf {
    owner: StoredValue<Option<Owner>>,
    stores: StoredValue<Vec<(String, Store)>>,
    /// Whether drafts also go to the browser's storage. A figure's do not, so it always opens as its author set it.
    pub(super) is_saved: bool,
}

impl Shelf {
    pub fn provide_saved() {
        Self::provide(true);
    }

    pub fn provide_unsaved() {
        Self::provide(false);
    }

    fn provide(is_saved: bool) {
        provide_context(Self { owner: StoredValue::new(Owner::current()), stores: StoredValue::default(), is_saved });
    }

    fn owner(self) -> Owner {
        self.owner.get_value().unwrap_or_default()
    }

    fn find(self, key: &str) -> Option<Store> {
        self.stores.read_value().iter().find(|(name, _)| name == key).map(|(_, store)| store.clone())
    }

    fn put(self, key: &str, store: Store) {
        self.stores.write_value().push((key.into(), store));
    }
}

/// The store with this key, which `make` creates the first time.
pub fn kept<T: Copy + Send + Sync + 'static>(key: &str, make: impl FnOnce() -> T) -> T {
    let shelf = expect_context::<Shelf>();
    shelf.find(key).and_then(|store| store.downcast_ref().copied()).unwrap_or_else(|| {
        let store = shelf.owner().with(|| untrack(make));
        shelf.put(key, Arc::new(store));
        store
    })
}
