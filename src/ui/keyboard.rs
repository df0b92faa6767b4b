//! Keys that move along the timeline, and Undo and Redo.

use super::App;
use super::widgets::*;
use crate::workbench::Workbench;
use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

pub fn listen(app: App) {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "keydown", options, move |event| {
        if event.dyn_ref().is_some_and(|key| handle(app, key)) {
            event.prevent_default();
        }
    })
    .forget();
}

fn handle(app: App, event: &KeyboardEvent) -> bool {
    let key = event.key();
    if event.alt_key() || find("#help:popover-open, dialog[open]").is_some() {
        return false;
    }
    let in_field = closest(
        event,
        "textarea, select, input:not([type=range], [type=checkbox])",
    )
    .is_some();
    if event.ctrl_key() || event.meta_key() {
        // Other fields hold drafts, which the browser's own undo serves.
        if in_field && closest(event, ".editor, .step-form, .checked, select").is_none() {
            return false;
        }
        match (key.as_str(), event.shift_key()) {
            ("z" | "Z", false) => app.undo_or_redo(Workbench::undo),
            ("z" | "Z", true) | ("y", _) => app.undo_or_redo(Workbench::redo),
            _ => return false,
        }
        return true;
    }
    let moment = match key.as_str() {
        "Escape" if app.presenting.get() => {
            app.presenting.set(false);
            return true;
        }
        _ if in_field => return false,
        " " if closest(event, "button, summary, a, [type=checkbox]").is_some() => return false,
        "ArrowRight" | "PageDown" | " " => app.moment() + 1,
        "ArrowLeft" | "PageUp" => app.moment().saturating_sub(1),
        "Home" => 0,
        "End" => app.last_moment(),
        _ => return false,
    };
    app.go_to(moment);
    true
}
