//! State that outlives the component which first asked for it, so that leaving a view loses nothing.
//!
//! A store is found by its type, like a context. It is made when it is first needed.

use std::{
    any::{Any, TypeId},
    collections::{BTreeMap, HashMap},
};

use leptos::prelude::*;

pub trait Store: Clone + Send + Sync + 'static {
    fn create() -> Self;
}

/// The page's one `S`, or the figure's.
pub fn use_store<S: Store>() -> S {
    let stores = expect_context::<Stores>();
    let made = stores.by_type.read_value().get(&TypeId::of::<S>()).and_then(|store| store.downcast_ref().cloned());
    made.unwrap_or_else(|| {
        let store = stores.run(S::create);
        stores.insert(store.clone());
        store
    })
}

#[derive(Clone, Copy)]
pub struct Stores {
    owner: StoredValue<Owner>,
    by_type: StoredValue<HashMap<TypeId, Box<dyn Any + Send + Sync>>>,
}

impl Stores {
    /// Starts a new set. Its work is kept in memory only, so that a figure always opens as its author set it.
    pub fn provide() -> Self {
        let stores =
            Self { owner: StoredValue::new(Owner::current().unwrap_or_default()), by_type: StoredValue::default() };
        provide_context(stores);
        stores
    }

    pub fn insert<S: Store>(self, store: S) {
        self.by_type.write_value().insert(TypeId::of::<S>(), Box::new(store));
    }

    /// Does work that belongs to the whole page, and not to the view that began it.
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.owner.get_value().with(|| untrack(work))
    }
}

/// A store with one `V` for each key, such as a draft for each workshop.
#[derive(Clone)]
pub struct StorePerKey<K, V>(StoredValue<BTreeMap<K, V>>);

impl<K: Clone + Send + Sync + 'static, V: Clone + Send + Sync + 'static> Store for StorePerKey<K, V> {
    fn create() -> Self {
        Self(StoredValue::default())
    }
}

impl<K: Clone + Ord + Send + Sync + 'static, V: Clone + Send + Sync + 'static> StorePerKey<K, V> {
    pub fn get_or_create(key: K, create: impl FnOnce() -> V) -> V {
        let Self(values) = use_store();
        let made = values.read_value().get(&key).cloned();
        made.unwrap_or_else(|| {
            let value = expect_context::<Stores>().run(create);
            values.write_value().insert(key, value.clone());
            value
        })
    }
}
