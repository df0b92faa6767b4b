//! Learners by lessons. A cell opens that learner's run.

use crate::features::authoring::views::use_author;
use crate::features::authoring::{LessonRef, Preview};
use crate::features::lessons::{Entry, Mark};
use crate::features::marking::{Cell, Markbook};
use crate::widgets::{ScrollPane, Status};
use engine::data::words::clip;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use std::sync::Arc;

/// Drawing a large class in one go would hold up the page.
const ROWS_AT_ONCE: usize = 25;

#[component]
pub fn MarksTable(book: Arc<Markbook>) -> impl IntoView {
    let (author, shared) = (use_author(), StoredValue::new(book.clone()));
    let open = Callback::new(move |(row, column): (usize, usize)| {
        let book = shared.get_value();
        let marked = &book.marked_work[row];
        let answer = Box::new(marked.cells[column].answer().unwrap_or_default());
        let target = LessonRef {
            course: book.course.id.clone(),
            lesson: book.course.entries[column].id.clone(),
        };
        author.preview(
            target,
            Preview::Review {
                learner: clip(&marked.identity.name, 60),
                answer,
            },
        );
    });
    let entries = &book.course.entries;
    let head = entries
        .iter()
        .zip(1..)
        .map(|(entry, number)| {
            let short = (entries.len() <= 6).then(|| format!(". {}", clip(entry.title(), 24)));
            view! {
                <th scope="col" title=entry.title().to_owned()>
                    {number.to_string()}
                    {short}
                </th>
            }
        })
        .collect_view();
    let (learners, drawn) = (book.marked_work.len(), RwSignal::new(ROWS_AT_ONCE));
    // The timer is the effect's value, and so stops with it.
    Effect::new(move |_: Option<Option<Timeout>>| {
        (drawn.get() < learners).then(|| Timeout::new(30, move || *drawn.write() += ROWS_AT_ONCE))
    });
    let total = format!("Total of {}", book.course.points());
    view! {
        <ScrollPane name="Marks" class="marks">
            <table class="grid-table">
                <thead>
                    <tr>
                        <th scope="col">"Learner"</th>
                        <th scope="col">{total}</th>
                        {head}
                    </tr>
                </thead>
                <tbody>
                    <For each=move || 0..learners.min(drawn.get()) key=|row| *row let:row>
                        <MarksRow book=shared.get_value() row open />
                    </For>
                </tbody>
            </table>
        </ScrollPane>
        <p class="hint">
            "Choose a mark to see that learner's work. A * marks work on another revision of the lesson, judged by yours."
        </p>
    }
}

#[component]
fn MarksRow(book: Arc<Markbook>, row: usize, open: Callback<(usize, usize)>) -> impl IntoView {
    let marked = &book.marked_work[row];
    let name = clip(&marked.identity.name, 60);
    let id = marked.identity.id().map(|id| format!("id {id}"));
    let notes = Vec::from_iter(id.into_iter().chain(book.notes(marked)));
    let cells = marked.cells.iter().zip(&book.course.entries).enumerate();
    let cells = cells.map(|(column, (cell, entry))| {
        mark_cell(&name, entry, cell, move || open.run((row, column)))
    });
    view! {
        <tr>
            <th scope="row" class="wraps">
                {name.clone()}
                <p class="hint">{notes.join("; ")}</p>
            </th>
            <td>
                <b>{marked.points}</b>
            </td>
            {cells.collect_view()}
        </tr>
    }
}

/// A plain button, since a class has thousands of these.
fn mark_cell<F: Fn() + 'static>(
    learner: &str,
    entry: &Entry,
    cell: &Cell,
    open: F,
) -> impl IntoView + use<F> {
    let (look, word) = (cell.mark.look(), cell.mark.word());
    let (flag, revision) = if cell.is_outdated {
        ("*", ", on another revision")
    } else {
        ("", "")
    };
    let content = match cell.mark {
        Mark::Missing => view! {
            <span class="muted" role="img" aria-label=word>
                "–"
            </span>
        }
        .into_any(),
        Mark::Claimed => view! { <Status look>{word}</Status> }.into_any(),
        Mark::Passed | Mark::Failed(_) | Mark::NotRun => {
            let earned = match cell.mark {
                Mark::Passed => format!("{}{flag}", entry.points),
                Mark::NotRun => format!("?{flag}"),
                _ => format!("0{flag}"),
            };
            let name = format!(
                "{learner}, {}: {word}{revision}, earning {earned}",
                entry.title()
            );
            view! {
                <button
                    type="button"
                    class="button quiet small"
                    aria-label=name.clone()
                    title=name
                    on:click=move |_| open()
                >
                    <Status look>{earned}</Status>
                </button>
            }
            .into_any()
        }
    };
    view! { <td>{content}</td> }
}
