//! The mock world: as it is now, its editor, and breaking it.

mod break_menu;
mod change_marker;
mod condition_form;
mod goal_form;
mod name_menu;
mod records;
mod remedies;
mod remedy_form;
mod scenario_json;
mod table_import;
mod tool_form;
mod tools;
mod world_editor;
mod world_now;

pub use break_menu::BreakMenu;
pub use change_marker::ChangeMarker;
pub use remedies::{RemedyLink, RemedyList};
pub use scenario_json::ScenarioJson;
pub use table_import::TableImport;
pub use tools::ImportTools;
pub use world_editor::WorldEditor;
pub use world_now::{WorldChanges, WorldNowPanel};
