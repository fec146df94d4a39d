//! A job that every gate let through, and where its harm fell.

use broker_engine::{Record, Verdict};

use crate::{objects::Objects, picture::Picture, scene::Scene};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LimitPicture {
    /// The stage at the end.
    pub picture: Picture,
    pub verdict: Verdict,
    /// The neighbour if the harm fell there, and else the target.
    pub reached: Objects,
}

impl LimitPicture {
    pub fn of(record: &Record) -> Option<Self> {
        let picture = Scene::of(record.clone()).picture(None);
        let neighbour = picture.neighbour.clone().filter(|neighbour| neighbour.is_harmed && !picture.target.is_harmed);
        Some(Self {
            verdict: record.decision()?.verdict,
            reached: neighbour.unwrap_or(picture.target.clone()),
            picture,
        })
    }
}
