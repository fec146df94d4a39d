//! What one trainee works through, and how far they have got.

pub mod lms;
pub mod progress;
pub mod start_here;
