//! "Teach your own course": which page shows, and the bar above a course's pages.

use super::course_form::CourseForm;
use super::hand_out::HandOut;
use super::home::Home;
use super::lesson_form::LessonForm;
use crate::browser::dom;
use crate::marking::Marks;
use crate::panels::{TeachPage, use_panels};
use crate::store::use_store;
use crate::widgets::{Button, ButtonLook, Glyph, Icon, IconButton, Keyed, Part};
use leptos::html::Div;
use leptos::prelude::*;
use replan::course::Course;
use replan::data::{Text, words::clip};
use replan::session::{Command, CourseCommand};
use std::sync::Arc;

#[component]
pub fn Teach() -> impl IntoView {
    let (store, panels, desk) = (use_store(), use_panels(), NodeRef::<Div>::new());
    // Undo, or another tab, may take away what is on show.
    let page = store.select(move |session| {
        let (page, courses) = (panels.teaching.get(), session.courses());
        let (draft, any) = page.course().map_or((None, None), |id| {
            (courses.draft(id), courses.for_marking(id))
        });
        match (page, draft) {
            (page @ TeachPage::Marks(_), _) if any.is_some() => page,
            (TeachPage::Lesson(at), Some(draft)) if draft.entry(&at.lesson).is_none() => {
                TeachPage::Course(at.course)
            }
            (page, Some(_)) => page,
            (_, None) => TeachPage::Home,
        }
    });
    // The button that led here has gone, with the focus.
    Effect::watch(
        move || page.track(),
        move |_, _, _| dom::focus_around(desk, ".dialog-body"),
        false,
    );
    view! {
        <div node_ref=desk class="desk stack">
            <Keyed by=page>
                <Page page=page.get_untracked() />
            </Keyed>
        </div>
    }
}

#[component]
fn Page(page: TeachPage) -> impl IntoView {
    let (store, id) = (use_store(), page.course().cloned().unwrap_or_default());
    let draft = {
        let id = id.clone();
        store.select(move |session| session.courses().draft(&id))
    };
    let course = Part::new(
        move || draft.get().map(Arc::unwrap_or_clone),
        move |course: Course, typed_at_ms| {
            store.try_send(Command::Course(CourseCommand::Revise {
                course: Arc::new(course),
                typed_at_ms,
            }))
        },
    );
    let content = match (page.clone(), course) {
        (TeachPage::Marks(course), _) => view! { <Marks course /> }.into_any(),
        (TeachPage::Course(_), Some(course)) => view! { <CourseForm course /> }.into_any(),
        (TeachPage::Lesson(target), Some(course)) => {
            view! { <LessonForm course target /> }.into_any()
        }
        (TeachPage::HandOut(_), Some(course)) => {
            view! { <HandOut course=course.value /> }.into_any()
        }
        _ => return view! { <Home /> }.into_any(),
    };
    view! {
        <Bar id page is_draft=course.is_some() />
        {content}
    }
    .into_any()
}

#[component]
fn Bar(id: Text, page: TeachPage, is_draft: bool) -> impl IntoView {
    let (store, panels, id) = (use_store(), use_panels(), StoredValue::new(id));
    let title = store.select(move |session| {
        session
            .courses()
            .for_marking(&id.read_value())
            .map(|course| clip(course.title(), 40))
    });
    let cannot_undo = store.select(move |session| !session.courses().can_undo(&id.read_value()));
    let cannot_redo = store.select(move |session| !session.courses().can_redo(&id.read_value()));
    let tab = |label: &'static str, to: fn(Text) -> TeachPage| {
        let is_current = page == to(id.get_value());
        view! {
            <Button
                look=ButtonLook::Tab
                pressed=is_current
                on_press=move || panels.teach(to(id.get_value()))
            >
                {label}
            </Button>
        }
    };
    let tabs = is_draft.then(|| {
        view! {
            <div class="tabs">
                {tab("The course", TeachPage::Course)} {tab("Hand it out", TeachPage::HandOut)}
                {tab("Mark it", TeachPage::Marks)}
            </div>
            <div class="head-tools">
                <IconButton
                    glyph=Glyph::Undo
                    name="Undo in the course"
                    disabled=cannot_undo
                    on_press=move || store.send_course(CourseCommand::Undo(id.get_value()))
                />
                <IconButton
                    glyph=Glyph::Redo
                    name="Redo in the course"
                    disabled=cannot_redo
                    on_press=move || store.send_course(CourseCommand::Redo(id.get_value()))
                />
            </div>
        }
    });
    view! {
        <nav class="desk-bar" aria-label="Course">
            <Button look=ButtonLook::Quiet on_press=move || panels.teach(TeachPage::Home)>
                <Icon glyph=Glyph::Left />
                "All courses"
            </Button>
            <b>{title}</b>
            {tabs}
        </nav>
    }
}
