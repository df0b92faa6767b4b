//! The mock world: as it is now, its editor, and breaking it.

mod break_menu;
mod change_marker;
mod records;
mod tools;
mod world_editor;
mod world_now;

pub use break_menu::BreakMenu;
pub use change_marker::ChangeMarker;
pub use tools::ImportTools;
pub use world_editor::WorldEditor;
pub use world_now::WorldNowPanel;
