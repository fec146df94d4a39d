//! Lets the benchmark call the engine from JavaScript, one decision a call, as it calls Cedar.

use broker_engine::{Link, State};
use broker_workshop::{Replay, Workshop};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Case(State);

#[wasm_bindgen]
impl Case {
    #[wasm_bindgen(constructor)]
    pub fn new(fragment: &str) -> Result<Self, JsError> {
        Ok(Self(fragment.parse::<Link>()?.state))
    }

    /// Looks the request up, runs every gate and words every reason. Returns the verdict, then the failed gates.
    pub fn decide(&self) -> String {
        let decision = std::hint::black_box(self.0.decide());
        let failed = decision.failures().map(|result| result.gate.id());
        [decision.verdict.id()].into_iter().chain(failed).collect::<Vec<_>>().join(" ")
    }

    pub fn record(&self) -> String {
        self.0.record().json().to_string()
    }
}

#[wasm_bindgen]
pub struct Traces(Workshop);

#[wasm_bindgen]
impl Traces {
    #[wasm_bindgen(constructor)]
    pub fn new(file: &str) -> Result<Self, JsError> {
        Ok(Self(Workshop::read(file.as_bytes())?))
    }

    /// Replays every trace, and returns how many calls that was.
    pub fn replay(&self) -> usize {
        std::hint::black_box(Replay::of(&self.0)).traces.iter().map(|trace| trace.calls.len()).sum()
    }
}
