//! Opens the files that were chosen or dropped. Each is offered to the features first.

use super::feature::usual;
use super::features::{Features, use_features};
use super::panels::{Panels, Tab, use_panels};
use super::store::{Store, use_store};
use crate::browser::files;
use crate::playground::session::{Command, Notice, OpenedFile};
use crate::widgets::Job;
use engine::data::{Pace, ParseError, discard};
use gloo::file::File;
use leptos::context::Provider;
use leptos::html::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;

#[derive(Clone, Copy)]
pub struct Chooser {
    input: NodeRef<Input>,
    store: Store,
    panels: Panels,
    features: Features,
    pub job: Job,
}

pub fn use_file_chooser() -> Chooser {
    expect_context()
}

/// Lets its children ask for a file.
#[component]
pub fn FileChooser(children: Children) -> impl IntoView {
    let input = NodeRef::<Input>::new();
    let chooser = Chooser {
        input,
        store: use_store(),
        panels: use_panels(),
        features: use_features(),
        job: Job::default(),
    };
    let chosen = move |_| {
        let Some(input) = input.get() else { return };
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            chooser.open(vec![file.into()]);
        }
        // Or the same file could not be chosen twice in a row.
        input.set_value("");
    };
    view! {
        <Provider value=chooser>{children()}</Provider>
        <input node_ref=input type="file" hidden on:change=chosen />
    }
}

impl Chooser {
    pub fn choose(self) {
        if let Some(input) = self.input.get_untracked() {
            input.click();
        }
    }

    pub fn open(self, files: Vec<File>) {
        spawn_local(async move {
            // Only the feature that a file is for can tell it from a plan.
            if !self.features.wait_for(&usual()).await {
                return;
            }
            let mut takers = self
                .features
                .all()
                .into_iter()
                .rev()
                .filter_map(|additions| additions.drop_taker);
            if takers.any(|taker| taker.run(files.clone())) {
                return;
            }
            let Ok([file]) = <[File; 1]>::try_from(files) else {
                return self.refuse(
                    "A set of files",
                    &ParseError::new("Open one file at a time."),
                );
            };
            self.job.queue(async move |pace| {
                if let Err(error) = self.open_one(&file, pace).await {
                    self.refuse(&file.name(), &error);
                }
            });
        });
    }

    async fn open_one(self, file: &File, pace: Pace<'_>) -> Result<(), ParseError> {
        let file = OpenedFile::read(&file.name(), files::read_text(file).await?, pace).await;
        let screen = self.panels.screen.get_untracked();
        self.store.send(Command::DismissNotice);
        match self.features.open_file(&file, pace).await {
            Some(opened) => opened?,
            None => self.open_scenario_or_plan(&file)?,
        }
        // What was opened must come into view, unless it has brought a screen of its own.
        if self.panels.screen.get_untracked() == screen {
            self.panels.screen.set(None);
        }
        discard(Vec::from_iter(file.json), pace).await;
        Ok(())
    }

    fn open_scenario_or_plan(self, file: &OpenedFile) -> Result<(), ParseError> {
        let name = || self.store.peek(|session| session.work().name.clone());
        let before = name();
        self.store
            .update(|session| session.open_scenario_or_plan(file))?;
        self.panels.close_dialog();
        if file.ours().is_none() && name() == before {
            self.panels.show_tab(Tab::PLAN);
        }
        Ok(())
    }

    fn refuse(self, name: &str, error: &ParseError) {
        self.panels.close_dialog();
        self.store.notify(Notice::bad_file(name, error));
    }
}
