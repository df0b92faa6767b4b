//! The browser's local storage, which may be blocked or full. Sites on one host share it, hence the prefix.

use web_sys::Storage;

pub const CURRENT: &str = "replan:current";
pub const THEME: &str = "replan:theme";
pub const PROGRESS: &str = "replan:progress";
pub const OPENED: &str = "replan:opened";

pub fn source_key(name: &str) -> String {
    format!("replan:source:{name}")
}

pub fn work_key(scenario: &str) -> String {
    format!("replan:work:{scenario}")
}

pub fn moment_key(scenario: &str) -> String {
    format!("replan:moment:{scenario}")
}

/// An embedded page keeps nothing, and shows nothing of what its visitor has kept.
fn storage() -> Option<Storage> {
    gloo::utils::window()
        .local_storage()
        .ok()
        .flatten()
        .filter(|_| !super::route::is_embedded())
}

pub fn remove(key: &str) {
    let _ = storage().map(|storage| storage.remove_item(key));
}

pub fn get(key: &str) -> Option<String> {
    storage()?.get_item(key).ok().flatten()
}

/// False if the value could not be stored.
pub fn set(key: &str, value: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(key, value).is_ok())
}

/// Copies a value to a key that nothing overwrites, and returns that key.
pub fn set_aside(key: &str, value: &str) -> String {
    let mut spares = (1..).map(|number| format!("{key}:unread-{number}"));
    let spare = spares
        .find(|spare| get(spare).is_none_or(|held| held == value))
        .unwrap_or_default();
    if set(&spare, value) {
        spare
    } else {
        key.to_owned()
    }
}
