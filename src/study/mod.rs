//! Learning from games that were played.

pub mod openings;
pub mod review;
