//! The policy plane: facts from the registries, the gates, the verdict, and the grant that only an allow makes.

pub(crate) mod approval;
pub(crate) mod checks;
pub(crate) mod decision;
pub(crate) mod evaluation;
pub(crate) mod gate_set;
pub(crate) mod gates;
pub(crate) mod grant;
mod readings;
pub(crate) mod resolve;
pub(crate) mod version;
mod void;
