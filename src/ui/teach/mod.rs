//! An author's desk: courses, their lessons, and handing them out.

mod check_form;
mod course_form;
mod desk;
mod errand_bar;
mod hand_out;
mod home;
mod lesson_form;
mod lesson_worlds;

pub use desk::Teach;
pub use errand_bar::{ErrandBar, start_errand};
