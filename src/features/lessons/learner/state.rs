//! What the lessons keep, and how it stays in step with the session.

use crate::features::lessons::lesson::Lesson;
use crate::features::lessons::progress::{LessonProgress, Progress};
use crate::features::lessons::syllabus::Course;
use crate::playground::session::{Document, History, Notice, Session, Setup};
use crate::storage::{Storage, keys};
use engine::data::{Text, read_document};
use engine::run::Input;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

#[derive(Default)]
pub struct Lessons {
    pub progress: Progress,
    /// The standing in a lesson that is only being previewed, which is never saved.
    pub(super) preview: LessonProgress,
    /// The learners' copies of courses, by id. `None` until they are needed, since they can be large.
    pub(super) courses: Option<BTreeMap<Text, Arc<Course>>>,
    /// For each lesson that has been open, by its name.
    pub(super) worlds: HashMap<Text, OpenWorlds>,
    pub(super) open: Option<OpenLesson>,
    /// What was stored under [`keys::CLEARED`] when this visit began.
    cleared: Option<String>,
    visit: u32,
    syncs: u32,
}

/// Which of a lesson's worlds is open, and the histories of the others.
#[derive(Default)]
pub(super) struct OpenWorlds {
    pub current: usize,
    pub parked: BTreeMap<usize, History<Setup>>,
}

pub(super) struct OpenLesson {
    pub name: Text,
    pub lesson: Arc<Lesson>,
    /// The setup's answers when they were last looked at.
    pub answers: [Vec<Input>; 2],
    /// What the last check found wrong, and the setup that it checked.
    pub check: Option<(Vec<String>, Setup)>,
}

/// The lesson that a document is, if it is one.
pub fn lesson_of(document: &Document) -> Option<Arc<Lesson>> {
    document.activity.as_ref()?.content.clone().downcast().ok()
}

impl Lessons {
    pub fn new(session: &mut Session) -> Self {
        let progress = read_progress(&mut session.storage);
        Self {
            progress,
            cleared: session.storage.get(keys::CLEARED),
            visit: session.visit(),
            syncs: session.syncs(),
            ..Self::default()
        }
    }

    /// Opens what the session has left for the lessons, notes what the learner has done, and holds back what is not yet due.
    pub fn follow(&mut self, session: &mut Session) {
        let has_synced = std::mem::replace(&mut self.syncs, session.syncs()) != session.syncs();
        if has_synced && self.visit == session.visit() {
            self.sync(session);
        }
        if self.visit != session.visit() {
            *self = Self::new(session);
        }
        while self.take_request(session) {}
        self.take_up_open_lesson(session, has_synced);
        self.note_progress(session);
    }

    fn sync(&mut self, session: &mut Session) {
        if session.storage.get(keys::CLEARED) != self.cleared {
            // Another tab has cleared this computer.
            return restart(session);
        }
        self.progress = read_progress(&mut session.storage);
        for course in self.sync_courses(&mut session.storage) {
            self.forget_lessons_of(session, &course);
        }
    }

    pub(super) fn lesson_progress(&self, name: &str) -> LessonProgress {
        if name == keys::PREVIEW {
            self.preview.clone()
        } else {
            self.progress.of(name)
        }
    }

    /// Changes the progress as it is stored now, since another tab may have got further.
    pub(super) fn update_progress(
        &mut self,
        storage: &mut Storage,
        change: impl FnOnce(&mut Progress),
    ) {
        self.progress = read_progress(storage);
        change(&mut self.progress);
        storage.save(keys::PROGRESS, self.progress.write());
    }

    /// Changes the progress in the open lesson.
    pub(super) fn update_lesson(
        &mut self,
        session: &mut Session,
        change: impl FnOnce(&mut LessonProgress),
    ) {
        if session.work().is_preview() {
            return change(&mut self.preview);
        }
        let name = session.work().name.clone();
        self.update_progress(&mut session.storage, |progress| {
            change(progress.0.entry(name).or_default())
        });
    }
}

pub(super) fn restart(session: &mut Session) {
    session.restart();
    session.notice = Some(Notice::good_news(
        "This computer is cleared, and ready for the next learner.",
    ));
}

fn read_progress(storage: &mut Storage) -> Progress {
    let parse = |text: &str| Ok(Progress::from_document(&read_document(text)?)?);
    storage.read(keys::PROGRESS, parse).unwrap_or_default()
}
