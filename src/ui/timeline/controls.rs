//! The buttons that step and play, and those that break the world.

use super::track::Track;
use crate::course::Control;
use crate::session::{Command, Session};
use crate::ui::panels::{Dialog, use_panels};
use crate::ui::scope::ScenarioScope;
use crate::ui::store::use_store;
use crate::ui::widgets::{Button, ButtonLook, Glyph, Icon};
use crate::ui::world::BreakMenu;
use gloo::timers::callback::Interval;
use leptos::prelude::*;

const PLAY_INTERVAL_MS: u32 = 1800;

#[component]
pub fn Controls() -> impl IntoView {
    let (store, panels) = (use_store(), use_panels());
    let last = store.select(Session::last_moment);
    view! {
        <div class="controls">
            <div class="buttons">
                <Button
                    name="Back"
                    disabled=move || store.moment.get() == 0
                    on_press=move || store.send(Command::Back)
                >
                    <Icon glyph=Glyph::Left />
                    <span class="wide-only">"Back"</span>
                </Button>
                <Button
                    look=ButtonLook::Primary
                    disabled=move || store.moment.get() == last.get()
                    on_press=move || {
                        panels.show_run();
                        store.send(Command::Next)
                    }
                >
                    "Next step"
                    <Icon glyph=Glyph::Right />
                </Button>
                <Player disabled=Signal::derive(move || last.get() == 0) />
            </div>
            <Track last />
            <div class="buttons">
                <Show when=move || store.offers(Control::Break)>
                    <ScenarioScope>
                        <BreakMenu />
                    </ScenarioScope>
                </Show>
                <Show when=move || store.offers(Control::Sweep)>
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
fn Player(disabled: Signal<bool>) -> impl IntoView {
    let (store, panels) = (use_store(), use_panels());
    let (is_playing, is_asking) = (
        store.select(Session::is_playing),
        store.select(Session::is_asking),
    );
    // The timer is the effect's value, and so stops when that is replaced.
    Effect::new(move |_: Option<Option<Interval>>| {
        (is_playing.get() && !is_asking.get())
            .then(|| Interval::new(PLAY_INTERVAL_MS, move || store.send(Command::Tick)))
    });
    let label = move || if is_playing.get() { "Pause" } else { "Play" };
    view! {
        <Button
            name=move || label().to_owned()
            disabled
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
