//! Replan's engine and page.
//!
//! Every Rust item here is internal and may change in any release. The stable interface is
//! `window.replan`, described in `docs/api.md`.

pub mod agent;
pub mod api;
pub mod course;
pub mod critic;
pub mod data;
pub mod editing;
pub mod explore;
pub mod export;
pub mod formats;
pub mod logs;
pub mod marking;
pub mod model;
pub mod plan;
pub mod present;
pub mod python;
pub mod run;
pub mod scenario;
pub mod schema;
pub mod session;
#[cfg(target_arch = "wasm32")]
pub mod ui;
pub mod world;

/// Starts the playground and sets `window.replan`. Loading the module starts nothing until this is called.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn mount() {
    console_error_panic_hook::set_once();
    ui::start();
    api::install();
}
