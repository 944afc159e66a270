//! Learning from games that were played.

pub mod review;
