//! Finds what a name stands for, with the edits and the moment that were kept under it.

use super::storage;
use crate::course::{self, Progress};
use crate::data::{Text, read_document};
use crate::scenario;
use crate::workbench::{Document, Setup, Workbench};

pub const LESSON: &str = "lesson-";

pub fn document(name: &str) -> Option<Document> {
    let lesson = name
        .strip_prefix(LESSON)
        .and_then(|name| course::lessons().iter().find(|(known, _)| *known == name));
    match (scenario::builtin(name), lesson) {
        (Ok(scenario), _) => Some(Document::of(Setup::of(scenario))),
        (_, Some((_, lesson))) => Some(Document::of_lesson(lesson.clone())),
        _ => Document::read(&storage::get(&storage::source_key(name))?).ok(),
    }
}

/// Saved work that cannot be read is set aside, never overwritten; the text then says so.
pub fn bench(name: &str, source: Document) -> (Workbench, Option<String>) {
    // The failure page finds the user's text through this, should opening it crash.
    let _ = gloo::utils::document_element().set_attribute("data-work", name);
    let key = storage::work_key(name);
    let stored = storage::get(&key).map(|text| {
        Document::read(&text).map(|document| document.setup).map_err(|error| {
            let kept_as = storage::set_aside(&key, &text);
            format!("Your saved edits could not be opened, so this is the original. {} They are kept in this browser's storage as {kept_as}.", error.message)
        })
    });
    let notice = stored
        .as_ref()
        .and_then(|stored| stored.as_ref().err().cloned());
    (
        Workbench::new(name.into(), source, stored.and_then(Result::ok)),
        notice,
    )
}

pub fn progress() -> Progress {
    let Some(text) = storage::get(storage::PROGRESS) else {
        return Progress::default();
    };
    read_document(&text)
        .ok()
        .and_then(|document| Progress::from_document(&document).ok())
        .unwrap_or_else(|| {
            storage::set_aside(storage::PROGRESS, &text);
            Progress::default()
        })
}

/// The files, and the edited links, that are kept in this browser: a name and a title each.
pub fn opened() -> Vec<(Text, String)> {
    let names = storage::get(storage::OPENED).unwrap_or_default();
    names
        .lines()
        .filter_map(|line| line.split_once(' '))
        .map(|(name, title)| (name.into(), title.into()))
        .collect()
}

fn list(entries: impl Iterator<Item = (Text, String)>) {
    storage::set(
        storage::OPENED,
        &entries
            .map(|(name, title)| format!("{name} {title}\n"))
            .collect::<String>(),
    );
}

pub fn remember(name: &Text, source: &Document) {
    let known = opened();
    if name.starts_with("opened-")
        && known.iter().all(|(other, _)| other != name)
        && storage::set(&storage::source_key(name), &source.write())
    {
        list(known.into_iter().chain([(
            name.clone(),
            crate::data::words::clip(source.title(), 60).replace(['\n', '\r'], " "),
        )]));
    }
}

pub fn forget(name: &str) {
    list(opened().into_iter().filter(|(other, _)| **other != *name));
    [
        storage::source_key(name),
        storage::work_key(name),
        storage::moment_key(name),
    ]
    .iter()
    .for_each(|key| storage::remove(key));
}
