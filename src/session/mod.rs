//! Everything that a visitor does, with no browser: commands go in, and state comes out.
//!
//! Start at [`Session::apply`]. Nothing here reads a clock, an address or real storage: the page passes those in.

mod analysis;
mod asking;
mod command;
mod document;
mod drafts;
mod edits;
mod file;
mod history;
mod importing;
mod learning;
mod library;
mod notice;
mod opening;
mod picker;
mod playback;
mod recordings;
mod route;
mod setup;
mod state;
mod storage;
mod timeline;
mod work;

pub use analysis::Analysis;
pub use asking::ModelTask;
pub use command::Command;
pub use document::{Document, read_moment, write_moment};
pub use drafts::Draft;
pub use edits::LONG_PLAN;
pub use file::File;
pub use notice::{LinkError, Notice};
pub use picker::{Choice, Idea, Picker};
pub use recordings::recordings;
pub use route::{LESSON, Route, is_embedded};
pub use setup::Setup;
pub use state::{LessonState, Session};
pub use storage::{MemoryStorage, Storage, StorageFull};
pub use work::Work;
