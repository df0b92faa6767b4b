//! The Lesson tab: predict, watch, then solve.

use super::prediction::{Prediction, PredictionResult};
use super::prose::Prose;
use super::task::{Task, TaskButtons};
use crate::panels::{Dialog, use_panels};
use crate::store::use_store;
use crate::widgets::{Button, ButtonLook, Details, Keyed, ScrollPane};
use leptos::prelude::*;
use replan::course::Lesson;
use replan::session::{Place, Session};
use std::sync::Arc;

#[component]
pub fn LessonPanel() -> impl IntoView {
    // A corrected course brings another lesson under the same name.
    let revision = use_store().select(|session| {
        session
            .work()
            .lesson()
            .map(|lesson| Arc::as_ptr(lesson).addr())
    });
    view! {
        <Keyed by=revision>
            <OpenLesson />
        </Keyed>
    }
}

#[component]
fn OpenLesson() -> impl IntoView {
    let store = use_store();
    let opening = store.peek(Session::lesson)?;
    let (lesson, place) = (
        StoredValue::new(opening.lesson.clone()),
        opening.place.clone(),
    );
    // This panel is built afresh for each lesson, and may be read once more just after it is left.
    let state = store.select(move |session| session.lesson().unwrap_or_else(|| opening.clone()));
    let shows_task = Memo::new(move |_| state.read().shows_task());

    Some(view! {
        <section class="lesson" aria-label="Lesson">
            <ScrollPane
                name="Lesson text"
                class="tab-page stack"
                follow=Signal::derive(move || state.track())
            >
                <div>
                    {place.map(|place| view! { <PlaceInCourse place /> })}
                    <h3>{lesson.read_value().title.clone()}</h3>
                    <p class="hint phone-only">"On this screen, the left lane is the upper one."</p>
                </div>
                {move || match (shows_task.get(), lesson.read_value().asks_for_a_prediction()) {
                    (false, _) => {
                        view! {
                            <Introduction lesson=lesson.get_value() />
                            <Prediction state />
                        }
                            .into_any()
                    }
                    (true, false) => {
                        view! {
                            <Introduction lesson=lesson.get_value() />
                            <Task state />
                        }
                            .into_any()
                    }
                    (true, true) => {
                        view! {
                            <PredictionResult state />
                            <Details
                                summary="Read the introduction again"
                                attr:hidden=lesson.read_value().text.is_empty()
                            >
                                <Introduction lesson=lesson.get_value() />
                            </Details>
                            <Task state />
                        }
                            .into_any()
                    }
                }}
            </ScrollPane>
            <Show when=move || shows_task.get()>
                <TaskButtons state />
            </Show>
        </section>
    })
}

#[component]
fn PlaceInCourse(place: Place) -> impl IntoView {
    let panels = use_panels();
    view! {
        <p class="hint">
            {format!("{} of {} in ", place.number, place.count)}
            <Button look=ButtonLook::Link on_press=move || panels.open(Dialog::Lessons)>
                {place.course_title}
            </Button>
        </p>
    }
}

#[component]
fn Introduction(lesson: Arc<Lesson>) -> impl IntoView {
    view! {
        {lesson.text.iter().cloned().map(|text| view! { <Prose text /> }).collect_view()}
        {(!lesson.source.is_empty())
            .then(|| view! { <p class="hint">"Source: " <cite>{lesson.source.clone()}</cite></p> })}
    }
}
