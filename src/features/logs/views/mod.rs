//! The log viewer: opening a log, its runs, stepping through them, and making a scenario of one.

mod entries;
mod opening;
mod run_list;
mod scenario_form;
mod store;
mod viewer;

use crate::features::logs::{
    OPEN_A_LOG, check_size, inspect, is_private, log_in, refuse_as_a_plan,
};
use crate::playground::context::{Additions, Dialog, Slot};
use engine::data::to_json;
use leptos::prelude::*;
use opening::{LogForm, PastedLog};
use scenario_form::ScenarioForm;
use store::LogStore;
use viewer::screen;

const MAKE_A_SCENARIO: Dialog = Dialog::titled("Make a scenario of this");

pub fn install() -> Additions {
    let logs = LogStore::new(screen);
    provide_context(logs);
    Additions::default()
        .dialog(OPEN_A_LOG, || view! { <LogForm /> })
        .dialog(MAKE_A_SCENARIO, || view! { <ScenarioForm /> })
        .view(Slot::Notices, || view! { <PastedLog /> })
        .open_long_files(move |file, pace| {
            Box::pin(async move {
                Some(
                    log_in(file, pace)
                        .await?
                        .map(|log| logs.show(&file.name, log)),
                )
            })
        })
        .take_pastes(move |text| {
            is_private(&text)
                .then(|| logs.pasted.set(Some(text.into())))
                .is_some()
        })
        .function("inspect", |args| {
            // Measured first, since copying a huge text into the wasm would itself be slow.
            let text = args.string(0, "log")?;
            check_size(text.length() as usize)?;
            Ok(to_json(&inspect(&String::from(text))?))
        })
        .guard("check", |args| {
            refuse_as_a_plan(&String::from(args.string(0, "plan")?))
        })
}
