//! The control for one setting of one lane.

use crate::playground::context::use_store;
use crate::playground::session::Edit;
use crate::widgets::{CheckBox, Select, Stepper};
use engine::narration::setting_options;
use engine::scenario::{Setting, SettingValue, Side};
use leptos::prelude::*;

#[component]
pub fn SettingControl(side: Side, setting: Setting) -> impl IntoView {
    let store = use_store();
    let name = format!("{}, {} lane", setting.info().title, side.ordinal());
    let policy = move || store.scenario.read().lanes[side];
    let value = Memo::new(move |_| setting.get(&policy()));
    let edit = move |value| Edit::SetPolicy {
        side,
        setting,
        value,
    };
    match value.get_untracked() {
        SettingValue::Flag(_) => view! {
            <CheckBox
                name
                checked=move || value.get() == SettingValue::Flag(true)
                on_change=move |on: bool| store.edit(edit(SettingValue::Flag(on)))
            />
        }
        .into_any(),
        SettingValue::Number(_) => {
            let number = move || match value.get() {
                SettingValue::Number(number) => number,
                _ => 0,
            };
            view! {
                <Stepper
                    name
                    noun=setting.info().title.to_lowercase()
                    value=number
                    max=setting.info().max
                    on_change=move |number: u32| store.edit(edit(SettingValue::Number(number)))
                />
            }
            .into_any()
        }
        SettingValue::Preset(_) | SettingValue::Decider(_) | SettingValue::Trigger(_) => {
            let options = Signal::derive(move || setting_options(setting, &policy()));
            view! {
                <Select
                    name
                    options
                    value=value.into()
                    on_change=Callback::new(move |value| store.edit(edit(value)))
                />
            }
            .into_any()
        }
    }
}
