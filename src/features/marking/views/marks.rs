//! A course's marks: taking in files, and what came of them.

use super::gradebook::GradebookForm;
use super::marker::Marking;
use super::table::MarksTable;
use crate::browser::files;
use crate::browser::files::file_name;
use crate::features::authoring::views::use_author;
use crate::features::lessons::is_builtin;
use crate::features::marking::UNRUN_CODE;
use crate::features::marking::{Common, Markbook, submissions};
use crate::playground::context::LazyOutlet;
use crate::playground::context::use_store;
use crate::playground::session::Session;
use crate::widgets::{Button, ButtonLook, Caution, FileButton, JobStatus};
use engine::data::words::count;
use leptos::context::Provider;
use leptos::prelude::*;
use std::sync::Arc;

#[component]
pub fn Marks() -> impl IntoView {
    let (store, author, marking) = (use_store(), use_author(), expect_context::<Marking>());
    let id = StoredValue::new(
        author
            .page
            .read_untracked()
            .course()
            .cloned()
            .unwrap_or_default(),
    );
    let course = author.select(move |drafts, lessons| drafts.best_copy(lessons, &id.read_value()));
    let syncs = store.select(Session::syncs);
    Effect::new(move || {
        syncs.track();
        marking.stored.track();
        if let Some(course) = course.get() {
            let lines = store.peek(|session| submissions(&session.storage, &id.read_value()));
            untrack(|| marking.refresh(course, lines));
        }
    });
    let copy = move || match course.get() {
        Some(course) if course.is_authors_copy => "your author's copy of the course",
        Some(course) if is_builtin(&course.id) => "the built-in lessons",
        _ => "the learners' copy that was opened in this browser",
    };
    let (book, is_stopped) = (
        move || marking.book(&id.read_value()),
        marking.judging.was_stopped,
    );
    view! {
        <div class="drop-zone stack">
            <p>"Drop the class's files here, or the zip from Canvas or Moodle."</p>
            <div class="buttons">
                <FileButton
                    look=ButtonLook::Primary
                    multiple=true
                    on_choose=move |files| marking.add_files(&id.get_value(), files)
                >
                    "Choose hand-ins"
                </FileButton>
                <Show when=move || book().is_some() || is_stopped.get()>
                    <Button
                        disabled=move || marking.is_busy()
                        on_press=move || { marking.clear(&id.get_value()) }
                    >
                        "Clear these marks"
                    </Button>
                </Show>
            </div>
            <p class="hint">
                "Every mark is worked out again, by " {copy}
                ". This cannot detect copying: a right answer passes, whoever wrote it. Marks stay in this browser until you clear them, so clear them on a shared computer."
            </p>
        </div>
        <JobStatus job=marking.reading />
        <JobStatus job=marking.judging />
        <Show when=move || marking.reading.was_stopped.get()>
            <p role="status">"Reading was stopped, and none of those files was added."</p>
        </Show>
        <Show when=move || is_stopped.get()>
            <div class="inline">
                <p role="status">"Marking was stopped. The files are kept."</p>
                <Button small=true on_press=move || marking.go_on()>
                    "Mark them"
                </Button>
            </div>
        </Show>
        // Marks that leave out some of the files must not be taken for the class's.
        <div class="stack" hidden=move || marking.is_busy() || is_stopped.get()>
            {move || book().map(|book| view! { <Results book /> })}
        </div>
    }
}

#[component]
fn Results(book: Arc<Markbook>) -> impl IntoView {
    let (marked, left) = (book.marked_work.len(), book.set_aside.len());
    let set_aside = book
        .set_aside
        .iter()
        .map(|file| {
            view! {
                <li>
                    <span class="code">{file.path.clone()}</span>
                    ": "
                    {file.cause.clone()}
                </li>
            }
        })
        .collect_view();
    let book = StoredValue::new(book);
    let export = move || {
        files::download(
            &file_name(book.read_value().course.title(), "marks.csv"),
            &book.read_value().csv(),
        )
    };
    view! {
        <p role="status">
            <b>{format!("Marked the work of {}.", count(marked, "learner"))}</b>
        </p>
        {(left > 0)
            .then(|| {
                view! {
                    <p>
                        <Caution>{format!("{} not marked:", count(left, "file"))}</Caution>
                    </p>
                    <div class="pane listing" role="group" aria-label="Not marked" tabindex="0">
                        <ul>{set_aside}</ul>
                    </div>
                }
            })}
        <Show when=move || { marked > 0 }>
            <Show when=move || !book.read_value().is_complete()>
                <Provider value=book.get_value()>
                    <LazyOutlet of=UNRUN_CODE />
                </Provider>
            </Show>
            <MarksTable book=book.get_value() />
            <Show when=move || book.read_value().is_complete()>
                <GradebookForm book=book.get_value()>
                    <Button on_press=export>"Export as CSV"</Button>
                </GradebookForm>
                <LessonReports book=book.get_value() />
            </Show>
        </Show>
    }
}

#[component]
fn LessonReports(book: Arc<Markbook>) -> impl IntoView {
    let lines = |lead: &'static str, common: Vec<Common>| {
        common.into_iter().map(move |Common { text, learners }| {
            view! {
                <li>
                    <b>{learners}</b>
                    {lead}
                    {text}
                </li>
            }
        })
    };
    let reports = book
        .course
        .entries
        .iter()
        .enumerate()
        .filter_map(|(position, entry)| {
            let report = Some(book.report(position)).filter(|report| report.attempted > 0)?;
            let common = lines(" failed: ", report.failures)
                .chain(lines(" wrongly predicted: ", report.wrong_predictions));
            Some(view! {
                <div>
                    <p>
                        <b>{format!("{}. {}", position + 1, entry.title())}</b>
                        " "
                        <span class="muted">
                            {format!("{} passed, of {} who tried", report.passed, report.attempted)}
                        </span>
                    </p>
                    <ul class="hint">{common.collect_view()}</ul>
                </div>
            })
        });
    view! {
        <h3>"Where the class went wrong"</h3>
        <div class="stack" role="group" aria-label="By lesson">
            {reports.collect_view()}
        </div>
    }
}
