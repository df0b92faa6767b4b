//! Asks what an opened hand-in is for, so that marking one never becomes the instructor's own progress.

use super::store::{Received, use_lessons};
use crate::features::lessons::learner::LessonFile;
use crate::playground::context::{Outlet, use_panels, use_store};
use crate::playground::session::Notice;
use crate::widgets::{Button, ButtonLook};
use engine::data::words::{clip, count};
use leptos::prelude::*;

#[component]
pub fn ReceivedWork() -> impl IntoView {
    let (store, panels, lessons) = (use_store(), use_panels(), use_lessons());
    let received = lessons.received.get_untracked()?;
    let work = &received.hand_in;
    let course = if work.course_title.is_empty() {
        &work.course
    } else {
        &work.course_title
    };
    let about = format!(
        "{} holds the work of {} on {} of “{}”.",
        received.file,
        clip(&work.learner.name, 60),
        count(work.work.len(), "lesson"),
        clip(course, 60)
    );
    let received = StoredValue::new(received);
    let carry_on = move || {
        let Received { file, hand_in, .. } = received.get_value();
        panels.close_dialog();
        let opened = lessons
            .update(|lessons, session| lessons.open_file(session, LessonFile::HandIn(hand_in)));
        if let Err(error) = opened {
            store.notify(Notice::bad_file(&file, &error));
        }
    };
    Some(view! {
        <p>{about}</p>
        <div class="buttons">
            <Button look=ButtonLook::Primary on_press=carry_on>
                "It is mine: carry on here"
            </Button>
            <Outlet of=super::USES_OF_A_HAND_IN />
        </div>
    })
}
