//! The log viewer: opening a log, its runs, stepping through them, and making a scenario of one.

mod entries;
mod opening;
mod run_list;
mod scenario_form;
mod viewer;

pub use opening::{LogForm, PastedLog};
pub use scenario_form::ScenarioForm;
pub use viewer::{LogHeader, LogTabs, LogViewer};
