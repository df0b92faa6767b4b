//! Puts a scenario, lesson, link or file on the bench, without losing what was there.

use super::app::cursor_for;
use super::{App, Tab, library, route, storage};
use crate::course::Progress;
use crate::data::ParseError;
use crate::scenario;
use crate::workbench::{Document, File, Setup, saved};
use leptos::prelude::*;

impl App {
    /// Opens something by name as the visitor's own work, from its first moment.
    pub fn open(self, name: &str) {
        if let Some(lesson) = name.strip_prefix(library::LESSON) {
            return route::navigate(self, &format!("lesson={lesson}"));
        }
        storage::set(storage::CURRENT, name);
        storage::remove(&storage::moment_key(name));
        self.scratch.write_value().own = name.into();
        route::navigate(self, "");
    }

    pub fn show_own_work(self) {
        let own = self.scratch.read_value().own.clone();
        let shelved = self
            .scratch
            .read_value()
            .shelf
            .iter()
            .find(|bench| bench.name == own)
            .map(|bench| bench.source.clone());
        match shelved.or_else(|| library::document(&own)) {
            _ if self.bench.read().name == own => {}
            Some(source) => self.put_on_bench(&own, source),
            None => self.put_on_bench(
                scenario::DEFAULT,
                library::document(scenario::DEFAULT)
                    .unwrap_or_else(|| Document::of(Setup::of(Default::default()))),
            ),
        }
    }

    pub fn open_link(self, source: Document) {
        let (moment, is_presented) = (source.moment, source.present);
        self.put_on_bench(&source.name(), source);
        self.presenting.set(is_presented || self.presenting.get());
        if self.bench.read().is_scenario_edited() {
            self.notice.set(Some(
                "This shows your earlier edits to this link. Reset returns to it as it was sent."
                    .into(),
            ));
        } else if self.bench.read().source.lesson.is_none() {
            let moment = self.bench.read().comparison.moment_of(moment);
            self.go_to(moment);
        }
    }

    pub fn put_on_bench(self, name: &str, mut source: Document) {
        if *self.bench.read().name == *name {
            return;
        }
        self.flush_typing();
        if let Some((_, world)) = source
            .lesson
            .as_ref()
            .and_then(|lesson| lesson.worlds.get(self.progress.read().of(name).world))
        {
            source.setup = Setup::of(world.clone());
        }
        let shelved = {
            let shelf = &mut self.scratch.write_value().shelf;
            shelf
                .iter()
                .position(|bench| *bench.name == *name)
                .map(|place| shelf.swap_remove(place))
        };
        let (bench, notice) =
            shelved.map_or_else(|| library::bench(name, source), |bench| (bench, None));
        let kept =
            storage::get(&storage::moment_key(name)).and_then(|text| saved::read_moment(&text));
        self.cursor.set(cursor_for(
            &bench,
            bench
                .comparison
                .moment_of(kept.unwrap_or(bench.source.moment)),
        ));
        self.notice.set(notice.map(Into::into));
        self.playing.set(false);
        self.connection.cancel("");
        self.verdict.set(None);
        if bench.source.lesson.is_some() || self.tab.get() == Tab::Lesson {
            self.tab.set(if bench.source.lesson.is_some() {
                Tab::Lesson
            } else {
                Tab::Run
            });
        }
        let mut previous = std::mem::replace(&mut *self.bench.write(), bench);
        previous.shorten_history();
        self.scratch.write_value().shelf.push(previous);
        self.close_forms();
    }

    pub fn open_file(self, name: &str, text: Option<String>) {
        let unreadable = || {
            ParseError::new(
                "It is not text in UTF-8 or UTF-16, or it is larger than 32 MB. Save it as UTF-8.",
            )
        };
        self.dialog.set(None);
        if let Err(error) = text
            .ok_or_else(unreadable)
            .and_then(|text| self.take(File::read(&text)?))
        {
            self.notice.set(Some(
                format!("{name} cannot be opened, so nothing has changed. {error}").into(),
            ));
        }
    }

    pub fn take(self, file: File) -> Result<(), ParseError> {
        self.notice.set(None);
        match file {
            File::Progress(imported) => {
                self.record(|progress| progress.merge(imported));
                self.dialog.set(Some(super::dialog::Dialog::Lessons));
            }
            File::Document(source) => {
                let name = source.name();
                library::remember(&name, &source);
                self.put_on_bench(&name, source.clone());
                self.open(&name);
                if source.lesson.is_none() {
                    // Any earlier edits to the same file are one Undo away.
                    self.edit_setup(|setup| *setup = source.setup);
                    let moment = self.bench.read().comparison.moment_of(source.moment);
                    self.go_to(moment);
                }
            }
            File::Plan(text) if self.shows("plan") => {
                self.edit(|scenario| scenario.plan = text.into());
                self.tab.set(Tab::Plan);
            }
            File::Tools(tools) if self.shows("world") => {
                self.edit(|scenario| scenario.adopt_tools(tools));
                self.tab.set(Tab::World);
            }
            _ => {
                return Err(ParseError::new(
                    "That cannot be edited here. Choose a scenario first.",
                ));
            }
        }
        Ok(())
    }

    pub fn record(self, change: impl FnOnce(&mut Progress)) {
        // Another tab may have got further meanwhile.
        self.progress.write().merge(library::progress());
        change(&mut self.progress.write());
        storage::set(storage::PROGRESS, &self.progress.read().write());
    }
}
