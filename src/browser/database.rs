//! Texts by key, in IndexedDB.

use futures::future::try_join_all;
pub use idb::Error as DatabaseError;
use idb::{DatabaseEvent, Error, Event, Factory, ObjectStore, ObjectStoreParams, Request, TransactionMode};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::IdbDatabase;

/// A connection to a database that has one object store.
pub struct Database {
    connection: idb::Database,
    store: &'static str,
}

impl Database {
    /// Makes the database if it is missing.
    pub async fn open(name: &str, version: u32, store: &'static str) -> Result<Self, Error> {
        let mut request = Factory::new()?.open(name, Some(version))?;
        request.on_upgrade_needed(|event| {
            let _ = event.database().and_then(|database| database.create_object_store(store, ObjectStoreParams::new()));
        });
        Ok(Self::of(request.await?, store))
    }

    /// Fails if the database is missing, and leaves none behind.
    pub async fn open_existing(name: &str, store: &'static str) -> Result<Self, Error> {
        let mut request = Factory::new()?.open(name, None)?;
        request.on_upgrade_needed(|event| {
            let _ = event.target().map(|request| request.transaction().map(idb::Transaction::abort));
        });
        Ok(Self::of(request.await?, store))
    }

    fn of(mut connection: idb::Database, store: &'static str) -> Self {
        // A newer lab cannot start until every older tab has let go.
        connection.on_version_change(|event| {
            web_sys::Event::target(&event).into_iter().for_each(|own| own.unchecked_into::<IdbDatabase>().close());
        });
        Self { connection, store }
    }

    fn reading(&self) -> Result<ObjectStore, Error> {
        self.connection.transaction(&[self.store], TransactionMode::ReadOnly)?.object_store(self.store)
    }

    pub async fn read_all(&self) -> Result<Vec<(String, String)>, Error> {
        let store = self.reading()?;
        let keys = store.get_all_keys(None, None)?.await?;
        let texts = store.get_all(None, None)?.await?;
        Ok(keys.into_iter().zip(texts).filter_map(|(key, text)| Some((key.as_string()?, text.as_string()?))).collect())
    }

    pub async fn read(&self, keys: &[String]) -> Result<Vec<Option<String>>, Error> {
        texts_in(&self.reading()?, keys).await
    }

    /// Reads these keys, and writes what `decide` makes of their texts: all of it or none, with no other tab between.
    /// A key with no text is deleted.
    pub async fn rewrite(
        &self,
        keys: &[String],
        decide: impl FnOnce(Vec<Option<String>>) -> Vec<(String, Option<String>)>,
    ) -> Result<(), Error> {
        let transaction = self.connection.transaction(&[self.store], TransactionMode::ReadWrite)?;
        let store = transaction.object_store(self.store)?;
        let write = |(key, text): (String, Option<String>)| match text {
            Some(text) => store.put(&text.into(), Some(&key.into())).map(drop),
            None => store.delete(JsValue::from(key)).map(drop),
        };
        if let Err(error) = decide(texts_in(&store, keys).await?).into_iter().try_for_each(write) {
            transaction.abort()?;
            return Err(error);
        }
        if transaction.commit()?.await?.is_committed() { Ok(()) } else { Err(Error::DomExceptionNotFound) }
    }
}

async fn texts_in(store: &ObjectStore, keys: &[String]) -> Result<Vec<Option<String>>, Error> {
    let requests = keys.iter().map(|key| store.get(JsValue::from(key)).map(IntoFuture::into_future));
    let found = try_join_all(requests.collect::<Result<Vec<_>, _>>()?).await?;
    Ok(found.into_iter().map(|text| text?.as_string()).collect())
}

impl Drop for Database {
    fn drop(&mut self) {
        self.connection.close();
    }
}
