//! The engine, as WebAssembly in a real browser.
#![cfg(target_arch = "wasm32")]
#![allow(clippy::unwrap_used)]

#[path = "../../../tests/cases/mod.rs"]
mod cases;

use broker_engine::{Verification, VerifyResult};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

#[wasm_bindgen_test]
fn every_expected_decision_is_reached() {
    cases::check_all();
}

#[wasm_bindgen_test]
fn a_record_made_natively_verifies() {
    assert_eq!(
        Verification::of_file(include_bytes!("../../../tests/frozen/v1/record-run.json")).result,
        VerifyResult::Verified
    );
}
