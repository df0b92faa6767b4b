//! What a lane shows instead of a graph: its checklist, its context, or the angles that it has covered.

use crate::playground::context::use_store;
use crate::widgets::{ForIndex, ScrollPane, Status};
use engine::agent::todos::Status as Progress;
use engine::data::words::count;
use engine::narration::{Angle, Checklist, ContextLine, Lane, Look, Task, angles, context};
use leptos::prelude::*;
use std::sync::Arc;

#[component]
pub fn ChecklistPane(lane: Memo<Arc<Lane>>) -> impl IntoView {
    let moment = use_store().moment;
    let list = Memo::new(move |_| Checklist::of(&lane.read(), moment.get()));
    let task = |Task {
                    content,
                    status,
                    is_stale,
                }| {
        view! {
            <li class:ticked=status == Progress::Completed class:now=status == Progress::InProgress>
                <span class="code">{status.mark()}</span>
                " "
                <span>
                    {content} " "
                    {is_stale
                        .then(|| view! { <Status look=Look::Stale>"done, not ticked"</Status> })}
                </span>
            </li>
        }
    };
    let unlisted = |lead| {
        view! {
            <p>
                <Status look=Look::Stale>{format!("Never listed: {lead}")}</Status>
            </p>
        }
    };
    view! {
        <ScrollPane name="Todo list" class="notes" follow=Signal::derive(move || list.track())>
            <ul class="tasks">{move || list.get().tasks.into_iter().map(task).collect_view()}</ul>
            {move || list.get().unlisted.into_iter().map(unlisted).collect_view()}
            <p class="muted">
                {move || match list.read().writes {
                    0 => "There is no list yet.".into(),
                    writes => format!("The whole list has been written {}.", count(writes, "time")),
                }}
            </p>
        </ScrollPane>
    }
}

#[component]
pub fn ContextPane(lane: Memo<Arc<Lane>>) -> impl IntoView {
    let moment = use_store().moment;
    let lines = Memo::new(move |_| context(&lane.read(), moment.get()));
    let part = move |is_heeded: bool| {
        Memo::new(move |_| {
            lines
                .read()
                .iter()
                .filter(|line| line.is_heeded == is_heeded)
                .cloned()
                .collect::<Vec<_>>()
        })
    };
    let (forgotten, heeded) = (part(false), part(true));
    let message = |line: Memo<ContextLine>| {
        view! {
            <p class="message" class:now=move || line.read().is_heeded>
                <b>{move || line.read().speaker.title()}</b>
                <span>{move || line.get().text}</span>
            </p>
        }
    };
    view! {
        <ScrollPane name="Context" class="notes" follow=Signal::derive(move || lines.track())>
            <Show when=move || !forgotten.read().is_empty()>
                <div class="muted">
                    <ForIndex each=forgotten children=message />
                </div>
                <p class="horizon stale">"It no longer reads anything above this line."</p>
            </Show>
            <ForIndex each=heeded children=message />
        </ScrollPane>
    }
}

#[component]
pub fn Angles(lane: Memo<Arc<Lane>>) -> impl IntoView {
    let moment = use_store().moment;
    let angle = move |Angle {
                          question,
                          is_covered,
                      }| {
        let has_ended =
            moment.get() >= lane.read().last_moment() && lane.read().trace.verdict().is_some();
        let (look, word) = match (is_covered, has_ended) {
            (true, _) => (Look::Good, "covered"),
            (false, true) => (Look::Bad, "missed"),
            (false, false) => (Look::Plain, "not yet"),
        };
        view! {
            <p class="inline">
                <span class="grow">{question}</span>
                <Status look>{word}</Status>
            </p>
        }
    };
    view! {
        <ScrollPane name="Questions" class="notes">
            {move || angles(&lane.read(), moment.get()).into_iter().map(angle).collect_view()}
            <p class="muted">
                {move || match lane.read().scenario.goal.fields.is_empty() {
                    true => "This goal asks no questions.",
                    false => "The lane cannot see this list.",
                }}
            </p>
        </ScrollPane>
    }
}
