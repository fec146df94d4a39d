//! One thing, as the database holds it.

use std::{
    any::Any,
    cmp::Reverse,
    sync::{Arc, OnceLock},
};

use broker_engine::json;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{kind::Kind, thing::Thing};

/// Names a row for good, such as `scenario/9f2c41d07be3a655`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RowId(pub String);

impl RowId {
    pub(crate) fn new(kind: Kind, unique: &str) -> Self {
        Self(format!("{}/{unique}", kind.id()))
    }

    /// An id that every tab works out alike.
    pub(crate) fn derived(kind: Kind, from: &Value) -> Self {
        let digest: String = json::exact_digest(from).chars().rev().take(24).collect();
        Self::new(kind, &digest)
    }

    pub fn kind(&self) -> Kind {
        let start = self.0.split('/').next();
        Kind::ALL.iter().copied().find(|kind| Some(kind.id()) == start).unwrap_or(Kind::Unknown)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Row {
    pub id: RowId,
    /// What a person would know it by.
    pub name: String,
    /// What it is about, such as a challenge's id. Rows of one kind and subject are versions of one thing.
    pub(crate) subject: Option<String>,
    /// The row that it belongs to, as a log does to its workshop.
    pub(crate) part_of: Option<RowId>,
    /// Puts a list in order.
    pub(crate) made_at: u64,
    /// When a person last changed or chose it in this browser, or 0.
    pub(crate) used_at: u64,
    /// New with each change, and 0 for what an earlier release stored. A deletion keeps the stamp of what it deleted.
    pub(crate) stamp: u64,
    /// Whether it was put aside because two tabs changed one thing at once.
    pub(crate) has_clashed: bool,
    /// A deleted row has none. Its id stays, so that it cannot come back unasked.
    pub(crate) content: Option<Arc<str>>,
    /// The content, once something has read it.
    #[serde(skip)]
    parsed: Arc<OnceLock<Option<Arc<dyn Any + Send + Sync>>>>,
}

/// Tells whether a row has changed.
pub(crate) type Version = (u64, bool);

impl Row {
    pub(crate) fn holding<T: Thing>(name: &str, thing: T) -> Self {
        let content = Some(thing.write().to_string().into());
        let parsed: Arc<dyn Any + Send + Sync> = Arc::new(thing);
        Self { name: name.into(), content, parsed: Arc::new(Some(parsed).into()), ..Self::default() }
    }

    /// A row for text that is taken as it comes, whether or not this lab can read it.
    pub(crate) fn of_text(id: RowId, name: &str, text: &str) -> Self {
        Self { id, name: name.into(), content: Some(text.into()), ..Self::default() }
    }

    pub(crate) fn about(self, subject: &str) -> Self {
        Self { subject: Some(subject.into()), ..self }
    }

    pub(crate) fn within(self, whole: &RowId) -> Self {
        Self { part_of: Some(whole.clone()), ..self }
    }

    /// The same content and name, in the place of another row.
    pub(crate) fn in_place_of(self, old: &Self) -> Self {
        let Self { id, subject, part_of, made_at, .. } = old.clone();
        Self { id, subject, part_of, made_at, ..self }
    }

    pub(crate) fn deleted(&self) -> Self {
        Self { id: self.id.clone(), stamp: self.stamp, ..Self::default() }
    }

    /// Where this version goes if another tab has changed its row first.
    pub(crate) fn aside_id(&self) -> RowId {
        RowId::derived(self.id.kind(), &serde_json::json!([self.id, self.stamp]))
    }

    pub(crate) fn put_aside_as(&self, id: RowId) -> Self {
        Self { id, used_at: 0, has_clashed: true, ..self.clone() }
    }

    pub(crate) fn is_deleted(&self) -> bool {
        self.content.is_none()
    }

    pub(crate) fn version(&self) -> Version {
        (self.stamp, self.is_deleted())
    }

    /// Of several versions, the lowest is in use: the one that was last changed, or else the first to arrive.
    pub(crate) fn rank(&self) -> impl Ord + use<> {
        (Reverse(self.used_at), self.stamp, self.made_at)
    }

    /// None if it is deleted or damaged, or a newer lab wrote it.
    pub(crate) fn get<T: Thing>(&self) -> Option<Arc<T>> {
        let read = || T::read(&json::read_part(self.content.as_deref()?, 1).ok()?);
        let parsed = self.parsed.get_or_init(|| read().map(|thing| Arc::new(thing) as _));
        parsed.clone()?.downcast().ok()
    }

    /// The text to store under its id.
    pub fn to_text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// The reverse of that. Text that is no row becomes the content of one, so that it is never lost.
    pub fn from_text(id: RowId, text: &str) -> Self {
        serde_json::from_str(text).unwrap_or_else(|_| Self::of_text(id, "", text))
    }
}
