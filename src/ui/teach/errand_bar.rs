//! Says why the playground shows a lesson or a world of a course, and leads back.

use crate::panels::{Panels, Tab, TeachPage, use_panels};
use crate::store::{Store, use_store};
use crate::widgets::{Button, ButtonLook};
use leptos::prelude::*;
use replan::data::words::clip;
use replan::session::{Command, CourseCommand, Errand, LessonRef};

pub fn start_errand(store: Store, panels: Panels, target: LessonRef, errand: Errand) {
    if matches!(errand, Errand::EditWorld(_)) {
        panels.show_tab(Tab::World);
    }
    panels.close_dialog();
    store.send_course(CourseCommand::StartErrand(target, errand));
}

#[component]
pub fn ErrandBar() -> impl IntoView {
    let (store, panels) = (use_store(), use_panels());
    let errand = store.select(|session| {
        session
            .errand()
            .map(|(errand, target)| (errand.clone(), target.clone()))
    });
    move || {
        let (errand, target) = errand.get()?;
        let title = store.peek(|session| {
            Some(clip(
                session
                    .courses()
                    .for_marking(&target.course)?
                    .entry(&target.lesson)?
                    .title(),
                50,
            ))
        })?;
        let (text, back) = match &errand {
            Errand::EditWorld(world) => (
                format!(
                    "You are editing world {} of “{title}”. Learners start from it as you leave it.",
                    world + 1
                ),
                "Back to the lesson",
            ),
            Errand::Solve => (
                format!("Solve “{title}” as a learner would, and then keep that as its solution."),
                "Cancel",
            ),
            Errand::Try => (
                format!("You are trying “{title}” as a learner. Nothing here is kept."),
                "Back to the lesson",
            ),
            Errand::Review { learner, .. } => (
                format!(
                    "This is the answer of {learner} to “{title}”. Nothing that you change here is kept."
                ),
                "Back to the marks",
            ),
        };
        let page = StoredValue::new(match errand {
            Errand::Review { .. } => TeachPage::Marks(target.course),
            _ => TeachPage::Lesson(target),
        });
        let end = move |command| {
            store.send(command);
            panels.teach(page.get_value());
        };
        let is_solving = errand == Errand::Solve;
        Some(view! {
            <section class="notice errand" aria-label="For your course">
                <p>{text}</p>
                <Show when=move || is_solving>
                    <Button
                        look=ButtonLook::Primary
                        small=true
                        on_press=move || end(Command::KeepSolution)
                    >
                        "Keep as the solution"
                    </Button>
                </Show>
                <Button
                    look=if is_solving { ButtonLook::Plain } else { ButtonLook::Primary }
                    small=true
                    on_press=move || end(Command::EndErrand)
                >
                    {back}
                </Button>
            </section>
        })
    }
}
