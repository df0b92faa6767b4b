//! The desk's page of marks, and the ways in which a class's files reach it.

mod batch;
mod gradebook;
mod marker;
mod marks;
mod table;

use crate::browser::files;
use crate::features::authoring::views::{MARKS_PAGE, TeachPage, use_author};
use crate::features::lessons::learner::LessonFile;
use crate::features::lessons::views::{Received, USES_OF_A_HAND_IN, use_lessons};
use crate::playground::context::{Additions, keep_for_good, use_panels, use_store};
use crate::playground::session::Notice;
use crate::widgets::Button;
use engine::data::ParseError;
use gloo::file::File;
use leptos::prelude::*;
use marks::Marks;

pub use marker::Marking;

pub fn install() -> Additions {
    let (store, panels, author) = (use_store(), use_panels(), use_author());
    let marking = Marking::new(store, author);
    provide_context(marking);
    keep_for_good(Memo::new(move |_| marking.has_marks()));
    Additions::default()
        .view(MARKS_PAGE, || view! { <Marks /> })
        .view(USES_OF_A_HAND_IN, || view! { <MarkReceived /> })
        .take_drops(move |files: Vec<File>| {
            let is_a_class = files.len() > 1 || files.iter().any(|file| files::has_ending(&file.name(), &["zip"]));
            let page = author.page_on_show().unwrap_or_default();
            match page.course() {
                Some(course) if is_a_class || matches!(page, TeachPage::Marks(_)) => marking.add_files(course, files),
                None if is_a_class => {
                    let name = if files.len() > 1 { "A set of files".into() } else { files[0].name() };
                    let advice = "To mark a class's work, choose “Teach your own course” in the menu, then Mark, and drop it there.";
                    panels.close_dialog();
                    store.notify(Notice::bad_file(&name, &ParseError::new(advice)));
                }
                _ => return false,
            }
            true
        })
        .open_files(move |file| {
            let page = author.page_on_show()?;
            let is_work = matches!(LessonFile::read(file)?, Ok(LessonFile::HandIn(_) | LessonFile::Progress(_)));
            let course = page.course().filter(|_| is_work)?;
            marking.add_text(course, &file.name, &file.text);
            Some(Ok(()))
        })
}

#[component]
fn MarkReceived() -> impl IntoView {
    let (author, marking) = (use_author(), expect_context::<Marking>());
    let Received {
        file,
        text,
        hand_in,
    } = use_lessons().received.get_untracked()?;
    author.load();
    let cannot_mark = author.course(&hand_in.course).is_none();
    Some(view! {
        <Button
            disabled=cannot_mark
            on_press=move || marking.add_text(&hand_in.course, &file, &text)
        >
            "Mark it"
        </Button>
        {cannot_mark
            .then(|| {
                view! { <p class="hint">"To mark it, first open your own copy of the course."</p> }
            })}
    })
}
