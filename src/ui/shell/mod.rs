//! The frame around the features. Only this folder listens on the window.

mod app;
mod dialogs;
mod header;
mod help;
mod keyboard;
mod notices;
mod picker;
mod sidebar;
mod theme;
mod window;

pub use app::{provide_visit, start};
pub use dialogs::Dialogs;
pub use keyboard::handle_key;
pub use notices::Notices;
pub use picker::ScenarioPicker;
pub use sidebar::TabPage;
pub use window::{fill_frame, work_in_stages};
