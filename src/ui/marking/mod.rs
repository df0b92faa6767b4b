//! Marking a class's hand-ins.

mod gradebook;
mod marker;
mod marks;
mod table;

pub use marker::Marking;
pub use marks::Marks;
pub use table::mark_look;
