//! A lab's task, its editor and its Run button, beside what came of the last run.

use super::editor::CodeEditor;
use super::python;
use super::reference::Reference;
use super::store::use_lab;
use super::worlds::Worlds;
use crate::browser::dom;
use crate::features::lessons::learner::{LessonState, Lessons};
use crate::features::lessons::views::{NextLesson, PlaceLine, use_lessons};
use crate::widgets::{
    Button, ButtonLook, Caution, ErrorMessage, Menu, MenuItem, Prose, ScrollPane, Status,
};
use engine::data::Text;
use engine::narration::Look;
use leptos::html::Section;
use leptos::prelude::*;

#[component]
pub fn LabPanel() -> impl IntoView {
    let (lessons, lab) = (use_lessons(), use_lab());
    let opening = lessons.lessons.read_untracked().state()?;
    let (lesson, place) = (opening.lesson.clone(), opening.place.clone());
    // It may be read once more just after the lab is left.
    let state = lessons.select(move |lessons| lessons.state().unwrap_or_else(|| opening.clone()));
    let given = Memo::new(move |_| state.read().lesson_progress.hints);
    let hints = move || {
        let lesson = state.read_untracked().lesson.clone();
        let hints = lesson.hints.iter().take(given.get()).cloned();
        hints
            .map(|text| view! { <Prose text class="clue" /> })
            .collect_view()
    };
    let text = lesson
        .text
        .iter()
        .cloned()
        .map(|text| view! { <Prose text /> })
        .collect_view();
    let (title, task) = (lesson.title.clone(), lesson.task.clone());
    let trials = lab.select(|bench| bench.trials.as_ptr().addr());
    let section = NodeRef::<Section>::new();
    Effect::watch(
        move || given.get(),
        move |_, _, _| reveal(section, ".clue:last-of-type"),
        false,
    );
    Effect::watch(
        move || trials.get(),
        move |_, _, _| reveal(section, ".check-result"),
        false,
    );
    Some(view! {
        <section node_ref=section class="lab" aria-label="Lab">
            <div class="lab-work">
                <ScrollPane name="Task" class="lab-task stack">
                    <div class="inline">
                        <h3>{title}</h3>
                        {place.map(|place| view! { <PlaceLine place /> })}
                    </div>
                    {text}
                    <Prose text=task class="task" />
                </ScrollPane>
                <CodeEditor />
                <RunButtons state />
            </div>
            <ScrollPane name="Results" class="lab-results stack">
                <ErrorMessage message=lab.failure />
                <Solved state />
                <Worlds />
                <div class="stack">{hints}</div>
                <Reference lesson />
            </ScrollPane>
        </section>
    })
}

/// On a wide screen the results scroll, and on a narrow one the whole lab does.
fn reveal(section: NodeRef<Section>, selector: &'static str) {
    request_animation_frame(move || {
        let Some(Some(section)) = section.try_get_untracked() else {
            return;
        };
        let panes = dom::find_all(&section, ".lab-results");
        if let Some(found) = dom::find_all(&section, selector).first() {
            panes.iter().for_each(|pane| dom::reveal(pane, found));
            dom::reveal(&section, found);
        }
    });
}

#[component]
fn RunButtons(state: Memo<LessonState>) -> impl IntoView {
    let (lessons, lab) = (use_lessons(), use_lab());
    let is_running = Memo::new(move |_| lab.progress.read().is_some());
    let has_no_hint =
        move || state.with(|state| state.lesson_progress.hints >= state.lesson.hints.len());
    view! {
        <div class="buttons lesson-foot">
            <Button
                look=ButtonLook::Primary
                on_press=move || if is_running.get() { python::stop() } else { lab.run() }
            >
                {move || if is_running.get() { "Stop" } else { "Run" }}
            </Button>
            <Show
                when=move || is_running.get()
                fallback=move || {
                    view! {
                        <Button
                            disabled=has_no_hint
                            on_press=move || lessons.update(Lessons::show_hint)
                        >
                            "Give me a hint"
                        </Button>
                        <span class="grow"></span>
                        <StartAgain state />
                    }
                }
            >
                <span class="muted" role="status">
                    {move || lab.progress.get().map(|progress| progress.words)}
                </span>
                <progress
                    class="grow"
                    aria-label="Progress"
                    value=move || lab.progress.get()?.share
                ></progress>
            </Show>
        </div>
    }
}

/// A menu, so that one stray press replaces nobody's typing.
#[component]
fn StartAgain(state: Memo<LessonState>) -> impl IntoView {
    let lessons = use_lessons();
    let passed = Memo::new(move |_| state.read().lesson_progress.passed.as_ref()?.code.clone());
    let replace = move |code: Option<Text>| {
        lessons.update(|lessons, session| {
            lessons.set_code(session, code.unwrap_or_else(|| lessons.starter()))
        })
    };
    view! {
        <Menu look=ButtonLook::Quiet label=|| "Start again">
            <MenuItem on_press=move || replace(
                None,
            )>"Replace my code with the starting code"</MenuItem>
            <MenuItem
                disabled=move || passed.read().is_none()
                on_press=move || replace(passed.get())
            >
                "Replace my code with the last that passed"
            </MenuItem>
        </Menu>
    }
}

#[component]
fn Solved(state: Memo<LessonState>) -> impl IntoView {
    let passes = use_lab().select(|bench| (!bench.trials.is_empty()).then(|| bench.is_solved()));
    let standing = Memo::new(move |_| {
        state.with(|state| {
            (
                state.lesson_progress.solved,
                state.lesson_progress.no_longer_passes(),
            )
        })
    });
    move || {
        let LessonState { lesson, place, .. } = state.get_untracked();
        let word = match (passes.get(), standing.get()) {
            (Some(true), _) => "Solved",
            (None, (true, _)) => "Solved earlier",
            (None, (_, true)) => {
                return Some(view! {
                    <p>
                        <Caution>
                            "This lab has been corrected since you solved it. Run your code again."
                        </Caution>
                    </p>
                }.into_any());
            }
            _ => return None,
        };
        let solved = view! {
            <div class="check-result good now">
                <b>
                    <Status look=Look::Good>{word}</Status>
                </b>
                <Prose text=lesson.takeaway.clone() />
                <NextLesson place />
            </div>
        };
        Some(solved.into_any())
    }
}
