//! Light or dark. Until the visitor chooses, the system does.

use crate::browser::storage::BrowserStorage;
use gloo::utils::document_element;
use leptos::prelude::window;
use replan::session::Storage;

const KEY: &str = "replan:theme";
const ATTRIBUTE: &str = "data-theme";

pub fn restore() {
    if let Some(theme) = BrowserStorage::Local.get(KEY) {
        let _ = document_element().set_attribute(ATTRIBUTE, &theme);
    }
}

pub fn switch() {
    let is_dark = match document_element().get_attribute(ATTRIBUTE) {
        Some(theme) => theme == "dark",
        None => {
            matches!(window().match_media("(prefers-color-scheme: dark)"), Ok(Some(query)) if query.matches())
        }
    };
    let theme = if is_dark { "light" } else { "dark" };
    let _ = document_element().set_attribute(ATTRIBUTE, theme);
    let _ = BrowserStorage::Local.set(KEY, theme);
}
