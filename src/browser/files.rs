//! Files in and out, and the clipboard.

use engine::data::ParseError;
use engine::data::limits;
use engine::data::words::clip;
use gloo::file::{Blob, File, ObjectUrl, futures::read_as_text};
use leptos::prelude::*;
use std::time::Duration;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlAnchorElement;

pub fn has_ending(name: &str, endings: &[&str]) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, ending)| endings.contains(&&*ending.to_lowercase()))
}

pub async fn read_text(file: &File) -> Result<String, ParseError> {
    if has_ending(&file.name(), &["xlsx", "xls", "ods", "numbers"]) {
        return Err(ParseError::new(
            "It is a spreadsheet's own kind of file. Save it as “CSV UTF-8”.",
        ));
    }
    // No kind of file may be larger than a log.
    if file.size() > limits::LOG_BYTES as u64 {
        return Err(ParseError::new("It is larger than the limit of 50 MB."));
    }
    let text = read_as_text(file)
        .await
        .map_err(|error| ParseError::new(error.to_string()))?;
    // The browser puts a longer mark in the place of each byte that it cannot decode.
    let has_bad_bytes =
        text.len() as u64 != file.size() && text.contains(char::REPLACEMENT_CHARACTER);
    if has_bad_bytes || text.contains('\0') {
        return Err(ParseError::new(
            "It is not text in UTF-8, or in UTF-16 with a byte-order mark. Save it as UTF-8, which a spreadsheet calls “CSV UTF-8”.",
        ));
    }
    if text.trim().is_empty() {
        return Err(ParseError::new("It is empty."));
    }
    Ok(text)
}

pub fn download(name: &str, text: &str) {
    let url = ObjectUrl::from(Blob::new_with_options(
        text,
        Some("application/octet-stream"),
    ));
    if let Ok(link) = document()
        .create_element("a")
        .map(JsCast::unchecked_into::<HtmlAnchorElement>)
    {
        link.set_href(&url);
        link.set_download(name);
        link.click();
    }
    // The download starts in its own time, and dropping the address would cancel it.
    set_timeout(move || drop(url), Duration::from_secs(60));
}

/// False if the browser would not copy.
pub async fn copy(text: &str) -> bool {
    window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(text))
            .await
            .is_ok()
}

/// A title as a file's name, such as `my-plan.json`.
pub fn file_name(title: &str, ending: &str) -> String {
    let title = clip(title, 40).to_lowercase();
    let words: Vec<&str> = title
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        format!("untitled.{ending}")
    } else {
        format!("{}.{ending}", words.join("-"))
    }
}
