//! A class's marks as reactive state, kept up with the files that are stored.

use super::batch::Batch;
use crate::features::authoring::views::{AuthorStore, TeachPage};
use crate::features::lessons::Course;
use crate::features::marking::{
    LabMarks, Markbook, Submission, add_submissions, clear_submissions, submissions,
};
use crate::playground::context::Store;
use crate::widgets::Job;
use engine::data::{Pace, Text};
use gloo::file::File;
use leptos::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Marking {
    store: Store,
    author: AuthorStore,
    /// Notified when this tab changes the stored submissions.
    pub stored: Trigger,
    /// By the course's id.
    classes: RwSignal<HashMap<Text, Class>>,
    pub reading: Job,
    pub judging: Job,
    /// The class that `judging` was last given.
    latest: RwSignal<Option<(Arc<Course>, Text)>>,
}

#[derive(Clone)]
struct Class {
    /// The stored submissions that the book was made from.
    lines: Text,
    book: Arc<Markbook>,
}

impl Marking {
    pub fn book(self, course: &str) -> Option<Arc<Markbook>> {
        Some(self.classes.read().get(course)?.book.clone())
    }

    pub fn new(store: Store, author: AuthorStore) -> Self {
        Self {
            store,
            author,
            stored: Trigger::new(),
            classes: RwSignal::default(),
            reading: Job::default(),
            judging: Job::default(),
            latest: RwSignal::default(),
        }
    }

    pub fn has_marks(self) -> bool {
        !self.classes.read().is_empty()
    }

    pub fn add_files(self, course: &str, files: Vec<File>) {
        let Some(course) = self.author.course(course) else {
            return;
        };
        self.author.show(TeachPage::Marks(course.id.clone()));
        self.reading.queue(async move |pace| {
            let stored = self
                .store
                .peek(|session| submissions(&session.storage, &course.id).len());
            let mut batch = Batch::new(course, stored);
            batch.read(files, pace).await;
            self.store.update(|session| {
                add_submissions(&mut session.storage, &batch.course.id, &batch.lines)
            });
            self.stored.notify();
        });
    }

    pub fn add_text(self, course: &str, path: &str, text: &str) {
        self.add_files(course, vec![File::new(path, text)]);
    }

    pub fn clear(self, course: &str) {
        self.store
            .update(|session| clear_submissions(&mut session.storage, course));
        self.stored.notify();
    }

    /// Brings the marks up to date with the course and its stored submissions.
    pub fn refresh(self, course: Arc<Course>, lines: Text) {
        let class = Some((course, lines));
        if !self.judging.is_running() || *self.latest.read() != class {
            self.latest.set(class);
            self.go_on();
        }
    }

    pub fn is_busy(self) -> bool {
        self.reading.is_running() || self.judging.is_running()
    }

    pub fn go_on(self) {
        if let Some((course, lines)) = self.latest.get() {
            self.judging
                .start(async move |pace| self.mark(course, lines, pace).await);
        }
    }

    async fn mark(self, course: Arc<Course>, lines: Text, pace: Pace<'_>) {
        let known = self.classes.read_untracked().get(&course.id).cloned();
        let (mut book, marked) = match known {
            Some(class)
                if class.book.course == course
                    && class.lines == lines
                    && class.book.is_complete() =>
            {
                return;
            }
            Some(class) if class.book.course == course && lines.starts_with(&*class.lines) => {
                (Arc::unwrap_or_clone(class.book), class.lines.len())
            }
            _ => (Markbook::new(course.clone()), 0),
        };
        let new = Vec::from_iter(lines[marked..].lines());
        for (done, line) in new.iter().enumerate() {
            pace.reach("Marking", done, new.len()).await;
            book.add(Submission::from_line(line));
        }
        book.take_lab_marks(
            &self
                .store
                .peek(|session| LabMarks::stored(&session.storage, &course.id)),
        );
        self.classes.try_update(|classes| {
            if lines.is_empty() {
                classes.remove(&course.id)
            } else {
                classes.insert(
                    course.id.clone(),
                    Class {
                        lines,
                        book: Arc::new(book),
                    },
                )
            }
        });
    }
}
