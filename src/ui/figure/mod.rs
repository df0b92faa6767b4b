//! The playground as a guest on another page: `<replan-figure>`, and the frame that `?embed` fills.

mod guest;
mod layout;

pub use guest::Frame;
