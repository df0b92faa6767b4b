//! What happened at this moment, and what to do next.

use crate::panels::{Dialog, Tab, use_panels};
use crate::store::use_store;
use crate::widgets::{Button, ButtonLook, ScrollPane};
use leptos::prelude::*;
use replan::data::Text;
use replan::data::words::list;
use replan::present::{describe, when};
use replan::scenario::{Suggestion, builtin};
use replan::session::{Command, Session};

#[component]
pub fn CaptionBar() -> impl IntoView {
    let (store, panels) = (use_store(), use_panels());
    let caption = store.select(Session::caption);
    let waiting = store.select(|session| {
        let lanes = session.comparison().shown().filter(|_| session.is_asking());
        let waiting: Vec<_> = lanes
            .filter(|lane| {
                lane.trace.question().is_some() && lane.last_moment() == session.moment()
            })
            .collect();
        match waiting[..] {
            [] => None,
            [only] => Some(only.subject()),
            _ => Some("Each lane".into()),
        }
    });
    let is_lesson_due = store.select(|session| {
        session.lesson().is_some()
            && (session.awaits_prediction() || session.comparison().is_over_at(session.moment()))
    });
    view! {
        <ScrollPane name="Caption" class="caption">
            <Trial />
            <div role="status">
                <h2>{move || caption.get().headline}</h2>
                <p>
                    {move || caption.get().body}
                    {move || {
                        waiting
                            .get()
                            .map(|who| {
                                view! {
                                    " "
                                    <b class="prompt">
                                        {format!("{who} is waiting for your answer.")}
                                    </b>
                                }
                            })
                    }}
                </p>
            </div>
            <Show when=move || store.moment.get() == 0>
                <p class="stage-goal">
                    <b>"Goal "</b>
                    {move || store.scenario.read().goal.text.to_string()}
                </p>
            </Show>
            <Show when=move || is_lesson_due.get()>
                <div class="phone-only">
                    <Button look=ButtonLook::Link on_press=move || panels.show_tab(Tab::Lesson)>
                        "Back to the lesson"
                    </Button>
                </div>
            </Show>
            <NextThing />
        </ScrollPane>
    }
}

/// Something to try, once both runs have ended.
#[component]
fn NextThing() -> impl IntoView {
    let store = use_store();
    let suggestion = store.select(Session::suggestion);
    let link = move |name: Text| {
        let title = builtin(&name).ok()?.title.clone();
        Some(view! {
            <Button look=ButtonLook::Link on_press=move || store.send(Command::Open(name.clone()))>
                {format!("Next scenario: “{title}”")}
            </Button>
        })
    };
    move || {
        suggestion.get().map(|Suggestion { text, scenario }| {
            view! {
                <p class="suggestion">
                    {(!text.is_empty())
                        .then(|| {
                            view! {
                                <b class="prompt">"Try this "</b>
                                {text}
                                " "
                            }
                        })} {scenario.and_then(link)}
                </p>
            }
        })
    }
}

/// Says that the lanes show a fault from the sweep, which is no part of the scenario.
#[component]
fn Trial() -> impl IntoView {
    let (store, panels) = (use_store(), use_panels());
    let faults = store.select(|session| {
        let words = &session.setup().scenario.words;
        list(
            session
                .trial()
                .iter()
                .map(|fault| format!("{} {}", describe(&fault.kind, words), when(&fault.timing))),
        )
    });
    view! {
        <Show when=move || !faults.read().is_empty()>
            <div class="trial stale" role="group" aria-label="What if">
                <p class="grow">
                    <b>"What if "</b>
                    {faults}
                    "? This is only a trial: the scenario keeps its own faults."
                </p>
                <Button look=ButtonLook::Link on_press=move || panels.open(Dialog::Sweep)>
                    "Back to the grid"
                </Button>
                <Button look=ButtonLook::Link on_press=move || store.send(Command::KeepTrial)>
                    "Keep it"
                </Button>
                <Button look=ButtonLook::Link on_press=move || store.send(Command::Try(Vec::new()))>
                    "Stop looking"
                </Button>
            </div>
        </Show>
    }
}
