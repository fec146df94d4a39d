//! Texts by key, in IndexedDB.

use idb::{DatabaseEvent, Error, Factory, ObjectStoreParams, TransactionMode, TransactionResult};
use js_sys::JsString;
use wasm_bindgen::{JsCast, JsValue};

const NAME: &str = "execution-broker-lab";
const STORE: &str = "texts";

pub struct Database(idb::Database);

impl Database {
    pub async fn open() -> Result<Self, Error> {
        let mut request = Factory::new()?.open(NAME, Some(1))?;
        request.on_upgrade_needed(|event| {
            let _ = event.database().and_then(|database| database.create_object_store(STORE, ObjectStoreParams::new()));
        });
        request.await.map(Self)
    }

    pub async fn read_all(&self) -> Result<Vec<(String, JsString)>, Error> {
        let store = self.0.transaction(&[STORE], TransactionMode::ReadOnly)?.object_store(STORE)?;
        let keys = store.get_all_keys(None, None)?.await?;
        let texts = store.get_all(None, None)?.await?;
        Ok(keys
            .into_iter()
            .zip(texts)
            .filter_map(|(key, text)| Some((key.as_string()?, text.dyn_into().ok()?)))
            .collect())
    }

    pub async fn read(&self, key: &str) -> Result<Option<JsString>, Error> {
        let store = self.0.transaction(&[STORE], TransactionMode::ReadOnly)?.object_store(STORE)?;
        Ok(store.get(JsValue::from(key))?.await?.and_then(|text| text.dyn_into().ok()))
    }

    /// Saves a text, or deletes the key. Returns whether that took.
    pub async fn write(&self, key: &str, text: Option<&JsString>) -> Result<bool, Error> {
        let transaction = self.0.transaction(&[STORE], TransactionMode::ReadWrite)?;
        let (store, key) = (transaction.object_store(STORE)?, JsValue::from(key));
        match text {
            Some(text) => drop(store.put(text, Some(&key))?),
            None => drop(store.delete(key)?),
        }
        Ok(matches!(transaction.commit()?.await?, TransactionResult::Committed))
    }
}
