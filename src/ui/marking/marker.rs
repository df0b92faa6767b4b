//! Reads and marks files in slices, so that the page stays alive. Hand-ins are held only in memory.

use crate::browser::files;
use crate::panels::{Panels, TeachPage};
use crate::store::Store;
use gloo::file::{File, futures::read_as_bytes};
use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use replan::course::Course;
use replan::data::{ParseError, Text};
use replan::marking::{Archive, Markbook, check_class_size, check_hand_in_size};
use std::collections::HashMap;
use std::sync::Arc;

const SLICE_MS: f64 = 40.0;

/// A file's path, and its text.
type Submission = (String, Result<String, ParseError>);

#[derive(Clone, Copy, Default)]
pub struct Marking {
    /// By the course's id.
    classes: RwSignal<HashMap<Text, Class>>,
    pub progress: RwSignal<Option<Progress>>,
}

#[derive(Clone)]
struct Class {
    /// Kept so that a corrected course can mark them again.
    submissions: Vec<Submission>,
    book: Arc<Markbook>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Progress {
    pub verb: &'static str,
    pub done: usize,
    pub all: usize,
}

impl Marking {
    pub fn book(self, course: &str) -> Option<Arc<Markbook>> {
        Some(self.classes.read().get(course)?.book.clone())
    }

    pub fn forget(self, course: &str) {
        self.classes.write().remove(course);
    }

    pub fn add_files(self, store: Store, panels: Panels, course: Text, files: Vec<File>) {
        self.start(store, panels, course, files, Vec::new());
    }

    pub fn add_text(self, store: Store, panels: Panels, course: Text, path: String, text: String) {
        self.start(store, panels, course, Vec::new(), vec![(path, Ok(text))]);
    }

    /// Marks the class again, if its marks are by another copy of the course.
    pub fn refresh(self, course: Arc<Course>) {
        if untrack(|| self.book(&course.id)).is_some_and(|book| book.course != course) {
            self.spawn(course, Vec::new(), Vec::new());
        }
    }

    fn start(
        self,
        store: Store,
        panels: Panels,
        course: Text,
        files: Vec<File>,
        read: Vec<Submission>,
    ) {
        if let Some(course) = store.peek(|session| session.courses().for_marking(&course)) {
            panels.teach(TeachPage::Marks(course.id.clone()));
            self.spawn(course, files, read);
        }
    }

    fn spawn(self, course: Arc<Course>, files: Vec<File>, mut new: Vec<Submission>) {
        spawn_local(async move {
            while self.progress.try_get_untracked().flatten().is_some() {
                TimeoutFuture::new(50).await;
            }
            new.extend(self.read(files).await);
            self.mark(course, new).await;
            self.progress.try_set(None);
        });
    }

    async fn read(self, files: Vec<File>) -> Vec<Submission> {
        if let Err(error) =
            check_class_size(files.len(), files.iter().map(|file| file.size()).sum())
        {
            let name = if files.len() == 1 {
                files[0].name()
            } else {
                "All that was dropped".into()
            };
            return vec![(name, Err(error))];
        }
        let mut read = Vec::new();
        for (done, file) in files.iter().enumerate() {
            self.report("Reading", done, files.len());
            if !files::has_ending(&file.name(), &["zip"]) {
                read.push((file.name(), read_hand_in(file).await));
            } else if let Err(error) = self.unpack(file, &mut read).await {
                read.push((file.name(), Err(error)));
            }
        }
        read
    }

    async fn unpack(self, zip: &File, read: &mut Vec<Submission>) -> Result<(), ParseError> {
        let archive = Archive::open(
            read_as_bytes(zip)
                .await
                .map_err(|error| ParseError::new(error.to_string()))?,
        )?;
        let (all, before) = (
            archive.len(),
            read.iter()
                .flat_map(|(_, text)| text)
                .map(|text| text.len() as u64)
                .sum(),
        );
        check_class_size(read.len() + all, before)?;
        for (done, (path, bytes)) in archive.enumerate() {
            self.report("Unpacking", done, all);
            let text = match bytes {
                Ok(bytes) => read_hand_in(&File::new(&path, &*bytes)).await,
                Err(error) => Err(error),
            };
            read.push((path, text));
        }
        Ok(())
    }

    async fn mark(self, course: Arc<Course>, new: Vec<Submission>) {
        let known = self
            .classes
            .try_with_untracked(|classes| classes.get(&course.id).cloned())
            .flatten();
        let (mut submissions, mut book, marked) = match known {
            Some(Class { submissions, book }) if book.course == course => {
                let marked = submissions.len();
                (submissions, Arc::unwrap_or_clone(book), marked)
            }
            known => (
                known.map(|class| class.submissions).unwrap_or_default(),
                Markbook::new(course.clone()),
                0,
            ),
        };
        submissions.extend(new);
        let mut slice_began = 0.0;
        for (done, (path, text)) in submissions[marked..].iter().enumerate() {
            if js_sys::Date::now() - slice_began > SLICE_MS {
                self.report("Marking", done, submissions.len() - marked);
                TimeoutFuture::new(0).await;
                slice_began = js_sys::Date::now();
            }
            book.add(path, text.as_deref());
        }
        self.classes.try_update(|classes| {
            classes.insert(
                course.id.clone(),
                Class {
                    submissions,
                    book: Arc::new(book),
                },
            )
        });
    }

    fn report(self, verb: &'static str, done: usize, all: usize) {
        self.progress.try_set(Some(Progress { verb, done, all }));
    }
}

async fn read_hand_in(file: &File) -> Result<String, ParseError> {
    if files::has_ending(&file.name(), &["zip"]) {
        return Err(ParseError::new(
            "It is a zip inside the zip. Unpack it, and drop what it holds.",
        ));
    } else if files::has_ending(
        &file.name(),
        &["pdf", "doc", "docx", "png", "jpg", "jpeg", "csv", "xlsx"],
    ) {
        return Err(ParseError::new(
            "It is not a hand-in, but another kind of file.",
        ));
    }
    check_hand_in_size(file.size())?;
    files::read_text(file).await
}
