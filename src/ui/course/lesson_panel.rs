//! The Lesson tab: predict, watch, then solve.

use super::prediction::{Prediction, PredictionResult};
use super::prose::Prose;
use super::task::{Task, TaskButtons};
use crate::course::{Lesson, lessons};
use crate::session::Session;

use crate::ui::store::use_store;
use crate::ui::widgets::{Details, ScrollPane};
use leptos::prelude::*;
use std::sync::Arc;

#[component]
pub fn LessonPanel() -> impl IntoView {
    let store = use_store();
    let opening = store.peek(Session::lesson)?;
    let (lesson, position) = (StoredValue::new(opening.lesson.clone()), opening.position);
    // This panel is built afresh for each lesson, and may be read once more just after it is left.
    let state = store.select(move |session| session.lesson().unwrap_or_else(|| opening.clone()));
    let shows_task = Memo::new(move |_| state.read().shows_task());
    let place = position.map(|position| view! { <span class="hint">{format!("{} of {}", position + 1, lessons().len())}</span> });
    Some(view! {
        <section class="lesson" aria-label="Lesson">
            <ScrollPane
                name="Lesson text"
                class="tab-page stack"
                follow=Signal::derive(move || state.track())
            >
                <div class="inline">
                    <h3 class="grow">{lesson.read_value().title.clone()}</h3>
                    {place}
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
                            <Details summary="Read the introduction again">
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
fn Introduction(lesson: Arc<Lesson>) -> impl IntoView {
    view! {
        {lesson.text.iter().cloned().map(|text| view! { <Prose text /> }).collect_view()}
        {(!lesson.source.is_empty())
            .then(|| view! { <p class="hint">"Source: " <cite>{lesson.source.clone()}</cite></p> })}
    }
}
