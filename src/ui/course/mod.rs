//! Taking, listing and making lessons.

mod lesson_list;
mod lesson_maker;
mod lesson_panel;
mod prediction;
mod prose;
mod task;

pub use lesson_list::LessonList;
pub use lesson_maker::LessonMaker;
pub use lesson_panel::LessonPanel;
