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

pub use app::start;
