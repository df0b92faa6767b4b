//! Links, and files in and out.

mod embedding;
mod opening;
mod saving;
mod share;

pub use opening::{FileChooser, Opener, use_file_chooser};
pub use saving::{SaveOptions, save};
pub use share::{Copyable, SAFE_LENGTH, ShareOptions};
