//! The Code tab: a lane's executor as Python.

mod code_panel;
mod listing;

pub use code_panel::CodePanel;
