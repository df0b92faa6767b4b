//! The address: what its fragment opens, and links to the present state.

use super::{App, host, library};
use crate::workbench::Document;
use gloo::events::EventListener;
use leptos::prelude::*;

/// The version of the packing. What is packed has a version of its own.
const PACKED: &str = "v1.";
const DAMAGED: &str =
    "This link is damaged, or was cut short on its way. Ask for it again, or for a file.";

pub fn is_embedded() -> bool {
    window()
        .location()
        .search()
        .is_ok_and(|query| query.split(['?', '&', '=']).any(|option| option == "embed"))
}

pub fn fragment() -> String {
    window()
        .location()
        .hash()
        .unwrap_or_default()
        .trim_start_matches('#')
        .into()
}

/// This page's address without its query and fragment.
pub fn page_address() -> String {
    window()
        .location()
        .href()
        .unwrap_or_default()
        .split(['?', '#'])
        .next()
        .unwrap_or_default()
        .into()
}

pub fn single_file_address() -> String {
    let page = page_address();
    match page.rsplit_once('/') {
        Some((folder, "" | "index.html")) => format!("{folder}/replan.html"),
        _ => page,
    }
}

pub fn pack(document: &str, done: impl FnOnce(String) + 'static) {
    host::ask(
        "pack",
        document,
        Box::new(|packed| done(format!("{PACKED}{}", packed.unwrap_or_default()))),
    );
}

/// Goes through the browser's history, so that Back returns.
pub fn navigate(app: App, to: &str) {
    if fragment() == to {
        follow(app, || {})
    } else {
        _ = window().location().set_hash(to)
    }
}

pub fn listen(app: App) {
    EventListener::new(&window(), "hashchange", move |_| follow(app, || {})).forget();
}

/// Opens what the address names, then calls `done`.
pub fn follow(app: App, done: impl FnOnce() + 'static) {
    let asked = fragment();
    let packed = asked.strip_prefix(PACKED).map(str::to_owned);
    let finish = move |text: Option<String>| {
        if asked == fragment() {
            app.dialog.set(None);
            if let Err(reason) = open(app, &asked, text) {
                app.show_own_work();
                app.notice.set(Some(
                    format!("{reason} What you see is not from the link.").into(),
                ));
            }
        }
        done();
    };
    match packed {
        Some(packed) => host::ask("unpack", &packed, Box::new(finish)),
        None => finish(None),
    }
}

fn open(app: App, fragment: &str, unpacked: Option<String>) -> Result<(), String> {
    let is_newer = || {
        fragment
            .strip_prefix('v')
            .and_then(|rest| rest.split_once('.')?.0.parse::<u32>().ok())
            > Some(1)
    };
    let missing = |kind: &str| {
        format!(
            "This link names a {kind} that is not here. It may be for a newer Replan, or another site's."
        )
    };
    match (fragment.split_once('='), unpacked) {
        _ if fragment.is_empty() => app.show_own_work(),
        (_, Some(text)) => app.open_link(
            Document::read(&text)
                .map_err(|error| format!("This link cannot be opened. {}", error.message))?,
        ),
        (Some(("scenario", name)), _) => {
            app.open_link(library::document(name).ok_or_else(|| missing("scenario"))?)
        }
        (Some(("lesson", name)), _) => {
            let name = format!("{}{name}", library::LESSON);
            app.put_on_bench(
                &name,
                library::document(&name).ok_or_else(|| missing("lesson"))?,
            );
        }
        _ if is_newer() => {
            return Err("This link was made by a newer Replan. Reload the page to get it.".into());
        }
        _ => return Err(DAMAGED.into()),
    }
    Ok(())
}
