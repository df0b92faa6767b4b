//! "Try every failure".

mod grid;
mod results;
mod sweeper;

pub use results::SweepResults;
pub use sweeper::Sweeper;
