//! The buttons that step and play, and those that break the world.

use super::track::Track;
use crate::panels::{Dialog, use_panels};
use crate::scope::ScenarioScope;
use crate::store::use_store;
use crate::widgets::{Button, ButtonLook, Glyph, Icon};
use crate::world::BreakMenu;
use gloo::timers::callback::Interval;
use leptos::prelude::*;
use replan::course::Control;
use replan::session::{Command, Position, Session};

const PLAY_INTERVAL_MS: u32 = 1800;

#[component]
pub fn Controls() -> impl IntoView {
    let (store, panels) = (use_store(), use_panels());
    let position = store.select(Session::position);
    let is_a_log = store.select(|session| session.viewing().is_some());
    view! {
        <div class="controls">
            <div class="buttons">
                <Button
                    name="Back"
                    disabled=move || position.read().moment == 0
                    on_press=move || store.send(Command::Back)
                >
                    <Icon glyph=Glyph::Left />
                    <span class="wide-only">"Back"</span>
                </Button>
                <Button
                    look=ButtonLook::Primary
                    disabled=move || position.with(|at| at.moment == at.last)
                    on_press=move || {
                        panels.show_run();
                        store.send(Command::Next)
                    }
                >
                    "Next step"
                    <Icon glyph=Glyph::Right />
                </Button>
                <Player position />
            </div>
            <Track position />
            <div class="buttons">
                <Show when=move || store.offers(Control::Break) && !is_a_log.get()>
                    <ScenarioScope>
                        <BreakMenu />
                    </ScenarioScope>
                </Show>
                <Show when=move || store.offers(Control::Sweep) && !is_a_log.get()>
                    <div class="wide-only">
                        <Button on_press=move || {
                            panels.open(Dialog::Sweep)
                        }>"Try every failure"</Button>
                    </div>
                </Show>
            </div>
        </div>
    }
}

#[component]
fn Player(position: Memo<Position>) -> impl IntoView {
    let (store, panels) = (use_store(), use_panels());
    let is_playing = Memo::new(move |_| position.read().is_playing);
    let is_asking = Memo::new(move |_| position.read().is_asking);
    // The timer is the effect's value, and so stops when that is replaced.
    Effect::new(move |_: Option<Option<Interval>>| {
        (is_playing.get() && !is_asking.get())
            .then(|| Interval::new(PLAY_INTERVAL_MS, move || store.send(Command::Tick)))
    });
    let label = move || if is_playing.get() { "Pause" } else { "Play" };
    view! {
        <Button
            name=move || label().to_owned()
            disabled=move || position.read().last == 0
            on_press=move || {
                panels.show_run();
                store.send(if is_playing.get() { Command::Pause } else { Command::Play })
            }
        >
            {move || {
                view! { <Icon glyph=if is_playing.get() { Glyph::Pause } else { Glyph::Play } /> }
            }}
            <span class="wide-only play-label">{label}</span>
        </Button>
    }
}
