//! Opens lessons and courses, from an address, a link, a file or the storage.

use super::state::{Lessons, OpenWorlds};
use crate::features::lessons::LAB_KIND;
use crate::features::lessons::address::{fragment_of, ids_in, name_in, work_name};
use crate::features::lessons::hand_in::HandIn;
use crate::features::lessons::lesson::Lesson;
use crate::features::lessons::progress::{LESSON, Progress};
use crate::features::lessons::reading::lesson_from;
use crate::features::lessons::syllabus::Course;
use crate::playground::session::{
    Activity, Document, LinkError, Notice, OpenRequest, OpenedFile, Session,
};
use crate::storage::keys;
use engine::data::{Node, ParseError, Text};
use std::sync::Arc;

/// One of the files that the lessons read.
#[derive(Clone, Debug, PartialEq)]
pub enum LessonFile {
    Lesson(Arc<Lesson>),
    Course(Arc<Course>),
    HandIn(HandIn),
    /// As the first release exported it.
    Progress(Progress),
}

impl LessonFile {
    /// `None` if the file is of another kind.
    pub fn read(file: &OpenedFile) -> Option<Result<Self, ParseError>> {
        let is_versioned =
            |json: &&Node| json.get("version").is_some() && json.get("steps").is_none();
        let json = file
            .ours()
            .or(file.json.as_ref().ok().filter(is_versioned))?;
        let read = if json.get("progress").is_some() {
            Progress::from_document(json).map(Self::Progress)
        } else if Course::is_in(json) {
            Course::from_node(json).map(|course| Self::Course(Arc::new(course)))
        } else if HandIn::is_in(json) {
            HandIn::from_node(json).map(Self::HandIn)
        } else if file.ours().is_some()
            && ["win", "task", "worlds"]
                .iter()
                .any(|key| json.get(key).is_some())
        {
            lesson_from(json).map(|lesson| Self::Lesson(Arc::new(lesson)))
        } else {
            return None;
        };
        Some(read.map_err(|error| error.locate(&file.text, json)))
    }

    fn in_text(text: &str) -> Option<Result<Self, ParseError>> {
        Self::read(&OpenedFile::new("", text.into()))
    }
}

impl Lessons {
    /// Opens a course's lesson, by the name that its work is saved under.
    pub fn open_lesson(&mut self, session: &mut Session, name: &str) {
        session.follow(&fragment_of(name));
    }

    pub fn open_file(&mut self, session: &mut Session, file: LessonFile) -> Result<(), ParseError> {
        match file {
            LessonFile::Lesson(lesson) => session.open_file(self.document_of_file(lesson)),
            LessonFile::Course(course) => self.open_course(session, course),
            LessonFile::HandIn(hand_in) => self.carry_on(session, &hand_in)?,
            LessonFile::Progress(imported) => {
                self.update_progress(&mut session.storage, |progress| progress.merge(imported));
                self.take_up_open_lesson(session, true);
            }
        }
        Ok(())
    }

    /// Shows a lesson that is never saved, with no progress in it.
    pub fn preview(&mut self, session: &mut Session, lesson: Arc<Lesson>) {
        (self.preview, self.open) = Default::default();
        self.worlds.remove(keys::PREVIEW);
        session.open_preview(self.document(keys::PREVIEW, lesson));
        self.take_up_open_lesson(session, false);
    }

    /// True if the session's request was for a lesson or a course, and so has been dealt with.
    pub(super) fn take_request(&mut self, session: &mut Session) -> bool {
        match session.request.clone() {
            Some(OpenRequest::Address(fragment)) => {
                let Some(name) = name_in(&fragment) else {
                    return false;
                };
                if !self.switch_to(session, &name) {
                    match name.strip_prefix(LESSON) {
                        Some(lesson) => session.refuse_link(LinkError::Unknown("lesson", lesson.into())),
                        None => session.refuse_link("This address names a lesson of a course that is not in this browser. Open the course's own link or file."),
                    }
                }
            }
            Some(OpenRequest::Linked(text)) => match LessonFile::in_text(&text) {
                Some(Ok(LessonFile::Lesson(lesson))) => {
                    session.receive(self.document_of_file(lesson))
                }
                Some(Ok(LessonFile::Course(course))) => self.take_course(session, course),
                Some(Err(error)) => session.refuse_link(LinkError::Unreadable(error)),
                _ => return false,
            },
            Some(OpenRequest::Saved(name)) => {
                let notice = session.notice.take();
                let is_open = self.switch_to(session, &name);
                session.notice = notice;
                return is_open;
            }
            None => return false,
        }
        true
    }

    /// False if no lesson here has that name.
    pub(super) fn switch_to(&mut self, session: &mut Session, name: &Text) -> bool {
        self.load_courses(session);
        let of_a_file = || match LessonFile::in_text(&session.storage.get(&keys::original(name))?)?
        {
            Ok(LessonFile::Lesson(lesson)) => Some(lesson),
            _ => None,
        };
        let of_a_course = self
            .find_lesson(name)
            .map(|(course, at)| course.entries[at].for_learners());
        let Some(lesson) = of_a_course.or_else(of_a_file) else {
            return false;
        };
        session.switch_to(name.clone(), self.document(name, lesson));
        true
    }

    /// A lesson in the world where the learner left it.
    fn document(&mut self, name: &str, lesson: Arc<Lesson>) -> Document {
        let current = self
            .lesson_progress(name)
            .world
            .min(lesson.worlds.len() - 1);
        let worlds = self.worlds.entry(name.into()).or_insert(OpenWorlds {
            current,
            ..OpenWorlds::default()
        });
        let mut document = as_document(lesson, worlds.current);
        if let Some(activity) = &mut document.activity {
            // Only the built-in course is in everyone's browser.
            activity.address = name.starts_with(LESSON).then(|| fragment_of(name));
        }
        document
    }

    fn document_of_file(&mut self, lesson: Arc<Lesson>) -> Document {
        self.document(&as_document(lesson.clone(), 0).name(), lesson)
    }

    /// A course that came with the page, or from `?course=`. A fragment that names something else goes first.
    pub fn offer_course(&mut self, session: &mut Session, course: Arc<Course>) {
        let fragment = session.fragment.clone();
        let is_for_it =
            fragment.is_empty() || ids_in(&fragment).is_some_and(|(id, _)| id == course.id);
        self.open_course(session, course);
        if !is_for_it {
            session.follow(&fragment);
        }
    }

    /// The address then names the lesson, so that a reload stays in it.
    fn open_course(&mut self, session: &mut Session, course: Arc<Course>) {
        self.take_course(session, course);
        session.fragment = fragment_of(&session.work().name);
    }

    /// Keeps the course, unless a later issue of it is here, and opens it where the learner has got to.
    fn take_course(&mut self, session: &mut Session, course: Arc<Course>) {
        self.load_courses(session);
        let known = self.course(&course.id);
        let later = known
            .clone()
            .filter(|known| course.issued > 0 && known.issued > course.issued);
        let mut notice = None;
        if later.is_some() {
            notice = Some(Notice::warning(
                "This browser has a later copy of that course, so you are seeing the later one.",
            ));
        } else if known.as_ref() != Some(&course) {
            notice = self.keep_course(session, &course);
        }
        let addressed = self
            .find_lesson(&session.fragment)
            .filter(|(found, _)| found.id == course.id);
        let name = match addressed {
            Some(_) => session.fragment.as_str().into(),
            None => self.next_lesson(later.as_ref().unwrap_or(&course)),
        };
        if !self.switch_to(session, &name) {
            session.refuse_link(LinkError::Damaged);
        }
        session.notice = notice;
    }

    /// The name of the first that is not solved, or else of the first.
    pub(super) fn next_lesson(&self, course: &Course) -> Text {
        let mut names = course
            .entries
            .iter()
            .map(|entry| work_name(&course.id, &entry.id));
        let first = names.clone().next().unwrap_or_default();
        names
            .find(|name| !self.progress.of(name).solved)
            .unwrap_or(first)
    }
}

pub fn as_document(lesson: Arc<Lesson>, world: usize) -> Document {
    let scenario = lesson.unanswered(world);
    let (title, file) = (lesson.title.clone(), Arc::new(lesson.written.clone()));
    let activity = Activity {
        kind: if lesson.is_lab() { LAB_KIND } else { "Lesson" },
        title,
        file,
        address: None,
        content: lesson,
    };
    Document {
        activity: Some(activity),
        ..Document::of_scenario(scenario)
    }
}
