//! Opens a file that was chosen or dropped.

use crate::session::{Command, File};
use crate::ui::browser::files;
use crate::ui::panels::{Dialog, Panels, Tab, use_panels};
use crate::ui::store::{Store, use_store};
use leptos::context::Provider;
use leptos::html::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;

#[derive(Clone, Copy)]
pub struct Chooser(NodeRef<Input>);

impl Chooser {
    pub fn choose(self) {
        if let Some(input) = self.0.get_untracked() {
            input.click();
        }
    }
}

pub fn use_file_chooser() -> Chooser {
    expect_context()
}

/// Lets its children ask for a file.
#[component]
pub fn FileChooser(children: Children) -> impl IntoView {
    let (store, panels, input) = (use_store(), use_panels(), NodeRef::<Input>::new());
    let chosen = move |_| {
        let Some(input) = input.get() else { return };
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            open_file(store, panels, file.into());
        }
        // Or the same file could not be chosen twice in a row.
        input.set_value("");
    };
    view! {
        <Provider value=Chooser(input)>{children()}</Provider>
        <input node_ref=input type="file" hidden on:change=chosen />
    }
}

/// Then shows the part of the page that the file has changed.
pub fn open_file(store: Store, panels: Panels, file: gloo::file::File) {
    spawn_local(async move {
        let read = files::read_text(&file)
            .await
            .and_then(|text| File::read(&text));
        panels.close_dialog();
        match &read {
            Ok(File::Progress(_)) => panels.open(Dialog::Lessons),
            Ok(File::Plan(_)) => panels.show_tab(Tab::Plan),
            Ok(File::Tools(_)) => panels.show_tab(Tab::World),
            Ok(File::Document(_)) | Err(_) => {}
        }
        store.send(Command::OpenFile {
            name: file.name(),
            file: read.map(Box::new),
        });
    });
}
