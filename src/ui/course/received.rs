//! Asks what an opened hand-in is for, so that marking one never becomes the instructor's own progress.

use crate::marking::Marking;
use crate::panels::{Received, use_panels};
use crate::store::use_store;
use crate::widgets::{Button, ButtonLook};
use leptos::prelude::*;
use replan::data::words::{clip, count};
use replan::session::{Command, File};

#[component]
pub fn ReceivedWork() -> impl IntoView {
    let (store, panels, marking) = (use_store(), use_panels(), expect_context::<Marking>());
    let received = panels.received.get_untracked()?;
    let work = &received.hand_in;
    let about = format!(
        "{} holds the work of {} on {} of “{}”.",
        received.file,
        clip(&work.learner.name, 60),
        count(work.work.len(), "lesson"),
        clip(&work.course_title, 60)
    );
    let cannot_mark = store.peek(|session| session.courses().for_marking(&work.course).is_none());
    let received = StoredValue::new(received);
    let carry_on = move || {
        let Received { file, hand_in, .. } = received.get_value();
        panels.close_dialog();
        store.send(Command::OpenFile {
            name: file,
            file: Ok(Box::new(File::HandIn(hand_in))),
        });
    };
    let mark = move || {
        let Received {
            file,
            text,
            hand_in,
        } = received.get_value();
        marking.add_text(store, panels, hand_in.course, file, text);
    };
    Some(view! {
        <p>{about}</p>
        <div class="buttons">
            <Button look=ButtonLook::Primary on_press=carry_on>
                "It is mine: carry on here"
            </Button>
            <Button disabled=cannot_mark on_press=mark>
                "Mark it"
            </Button>
        </div>
        {cannot_mark
            .then(|| {
                view! { <p class="hint">"To mark it, first open your own copy of the course."</p> }
            })}
    })
}
