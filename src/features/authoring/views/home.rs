//! Where teaching starts: a new world, and the courses in this browser.

use super::store::{TeachPage, use_author};
use crate::browser::clock::now_ms;
use crate::features::authoring::start_world;
use crate::features::lessons::{Course, is_builtin};
use crate::playground::context::{Tab, use_features, use_file_chooser, use_panels, use_store};
use crate::playground::session::Control;
use crate::widgets::{Button, ButtonLook, Form, RemoveButton, Select, TextInput};
use engine::data::words::{clip, count};
use leptos::prelude::*;
use std::sync::Arc;

#[component]
pub fn Home() -> impl IntoView {
    let (author, chooser) = (use_author(), use_file_chooser());
    let courses = author.select(|drafts, lessons| {
        let others = lessons
            .courses()
            .into_iter()
            .filter(|course| drafts.get(&course.id).is_none());
        Vec::from_iter(drafts.all().into_iter().chain(others))
    });
    let start = move || {
        let course = Arc::new(Course::draft(now_ms()));
        author.revise(course.clone(), None);
        author.show(TeachPage::Course(course.id.clone()));
    };
    view! {
        <p>
            "Build a world, write lessons about it, hand them out as a course, and mark what comes back. It all happens in this browser, with no server and no account."
        </p>
        <h3>"A world of your own"</h3>
        <NewWorld />
        <h3>"Courses"</h3>
        {move || {
            courses.get().into_iter().map(|course| view! { <ListedCourse course /> }).collect_view()
        }}
        <div class="buttons">
            <Button look=ButtonLook::Primary small=true on_press=start>
                "Start a course"
            </Button>
            <Button small=true on_press=move || chooser.choose()>
                "Open a course file"
            </Button>
        </div>
    }
}

#[component]
fn NewWorld() -> impl IntoView {
    let (store, panels) = (use_store(), use_panels());
    let (title, is_copy) = (RwSignal::new(String::new()), RwSignal::new(false));
    let open = store.scenario.read_untracked().title.clone();
    let starts = vec![
        (false, "nothing".to_owned()),
        (true, format!("a copy of “{}”", clip(&open, 40))),
    ];
    let start = Callback::new(move |()| {
        store.update(|session| start_world(session, &title.get(), is_copy.get()))?;
        panels.close_dialog();
        panels.show_tab(Tab::Of(Control::World));
        Ok(())
    });
    view! {
        <Form name="A world of your own" action="Start the world" on_submit=start>
            <div class="sentence">
                "Call it" <div class="checked">
                    <TextInput
                        name="Name of the world"
                        placeholder="A clinic"
                        value=title
                        on_input=move |typed: String| title.set(typed)
                    />
                </div> "and start from"
                <Select
                    name="Start from"
                    options=Signal::stored(starts)
                    value=is_copy.into()
                    on_change=Callback::new(move |copies| is_copy.set(copies))
                />
            </div>
        </Form>
    }
}

#[component]
fn ListedCourse(course: Arc<Course>) -> impl IntoView {
    let (author, features) = (use_author(), use_features());
    let (title, is_builtin, is_draft) = (
        course.title().to_owned(),
        is_builtin(&course.id),
        course.is_authors_copy,
    );
    let kind = match (is_draft, is_builtin) {
        (true, _) => "your author's copy",
        (_, true) => "built in",
        _ => "a learners' copy",
    };
    let about = format!("{}, {kind}", count(course.entries.len(), "lesson"));
    let course = StoredValue::new(course);
    let id = move || course.read_value().id.clone();
    let edit = move || {
        let draft = Arc::new(course.read_value().to_edit(now_ms()));
        author.revise(draft.clone(), None);
        author.show(TeachPage::Course(draft.id.clone()));
    };
    let remove = move || {
        let question = format!(
            "Remove “{}” from this browser? Its last copy takes any marks with it. Unless you have the course as a file or a link, it is gone forever.",
            course.read_value().title()
        );
        if window().confirm_with_message(&question) == Ok(true) {
            author.update(|authoring, lessons, session| {
                authoring
                    .drafts
                    .remove(&mut session.storage, lessons, &id())
            });
        }
    };
    view! {
        <div class="listed centred" role="group" aria-label=title.clone()>
            <p class="grow">
                <b>{title.clone()}</b>
                " "
                <span class="hint">{about}</span>
            </p>
            <Button small=true on_press=edit>
                {if is_draft { "Edit" } else { "Edit a copy" }}
            </Button>
            <Show when=move || features.fills(super::MARKS_PAGE)>
                <Button small=true on_press=move || author.show(TeachPage::Marks(id()))>
                    "Mark"
                </Button>
            </Show>
            <RemoveButton name=title.clone() hidden=is_builtin on_press=remove />
        </div>
    }
}
