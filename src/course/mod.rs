//! Lessons as data, the checks that decide them, and a learner's progress.

mod check;
mod lesson;
mod measure;
mod offer;
mod progress;
mod reading;
mod recipe;

pub use check::Check;
pub use lesson::{Attempt, Lesson, LessonWorld};
pub use offer::{Control, Offer, Offers};
pub use progress::{Progress, Standing};
pub use reading::{lesson_from, lessons};
pub use recipe::Recipe;
