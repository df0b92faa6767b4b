//! "Try every failure".

mod dialog;
mod grid;
mod plot;
mod ranking;
mod results;
mod sweeper;

pub use dialog::{SweepDialog, Sweeps};
