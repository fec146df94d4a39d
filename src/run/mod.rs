//! The Run view: an allowed job taken to its end, and the evidence that it leaves.

pub mod job;
pub mod kit;
pub mod matrix;
pub mod steps;

use crate::{
    decide::{scenarios, verdict},
    state::Page,
    ui::*,
};

pub fn view(page: Page) -> Node {
    all([
        scenarios::picker(page),
        verdict::verdict(page.lab, false),
        job::job(page),
        steps::steps(page),
        matrix::matrix(page),
        kit::kit(page),
    ])
}
