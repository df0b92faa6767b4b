//! Taking a course: its list, its lessons, and handing in.

mod hand_in;
mod hosted;
mod lesson_list;
mod lesson_panel;
mod prediction;
mod prose;
mod received;
mod task;

pub use hand_in::HandInForm;
pub use hosted::{HostedCourse, HostedCourseNotice};
pub use lesson_list::LessonList;
pub use lesson_panel::LessonPanel;
pub use prose::Prose;
pub use received::ReceivedWork;
