//! The banner over a run that was opened from the sweep.

use crate::features::sweep::SWEEP;
use crate::playground::context::{use_panels, use_store};
use crate::playground::session::{Command, Control, Notice};
use crate::widgets::{Button, ButtonLook};
use engine::data::words::list;
use engine::narration::{describe, when};
use leptos::prelude::*;

/// Says that the lanes show a fault from the sweep, which is no part of the scenario.
#[component]
pub fn Trial() -> impl IntoView {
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
    let keep = move || {
        if let Err(error) = store.try_send(Command::KeepTrial) {
            store.notify(Notice::warning(error.to_string()));
        }
    };
    view! {
        <Show when=move || !faults.read().is_empty()>
            <div class="trial stale" role="group" aria-label="What if">
                <p class="grow">
                    <b>"What if "</b>
                    {faults}
                    "? This is only a trial: the scenario keeps its own faults."
                </p>
                <Button look=ButtonLook::Link on_press=move || panels.open(SWEEP)>
                    "Back to the grid"
                </Button>
                <Show when=move || {
                    store.permissions(Control::Break) || store.permissions(Control::World)
                }>
                    <Button look=ButtonLook::Link on_press=keep>
                        "Keep it"
                    </Button>
                </Show>
                <Button look=ButtonLook::Link on_press=move || store.send(Command::Try(Vec::new()))>
                    "Stop looking"
                </Button>
            </div>
        </Show>
    }
}
