//! A learner's work on a course: gathered into one file, carried on from that file, and cleared away.

use super::state::{Lessons, restart};
use crate::features::lessons::address::{fragment_of, work_name};
use crate::features::lessons::hand_in::{HandIn, Learner, LessonWork};
use crate::features::lessons::lesson::Lesson;
use crate::features::lessons::syllabus::{Course, Entry, is_builtin};
use crate::playground::session::{Notice, Route, Session, saved};
use crate::storage::{Storage, keys};
use engine::data::words::{clip, list};
use engine::data::{ParseError, Text, from_node, read_document, to_json};
use engine::scenario::VERSION;
use std::sync::Arc;

impl Learner {
    pub fn stored(storage: &Storage) -> Option<Self> {
        from_node(&read_document(&storage.get(keys::LEARNER)?).ok()?).ok()
    }

    pub fn sign(storage: &mut Storage, name: &str, now_ms: u64) {
        let learner = Self::stored(storage).unwrap_or(Self {
            since: now_ms,
            ..Self::default()
        });
        storage.save(
            keys::LEARNER,
            to_json(&Self {
                name: name.into(),
                ..learner
            }),
        );
    }

    /// Stores the learner with the present name noted, so that a later hand-in under another says whose work it was.
    pub fn note_name(mut self, storage: &mut Storage) {
        if !self.earlier_names.contains(&self.name) {
            self.earlier_names.push(self.name.clone());
        }
        storage.save(keys::LEARNER, to_json(&self));
    }
}

impl Lessons {
    pub fn hand_in(&self, storage: &Storage, course: &Course, now_ms: u64) -> HandIn {
        let work = |entry: &Entry| Some((entry.id.clone(), self.work_on(storage, course, entry)?));
        let mut learner = Learner::stored(storage).unwrap_or_default();
        learner.earlier_names.retain(|name| *name != learner.name);
        let packed =
            (!is_builtin(&course.id)).then(|| Route::pack(&course.for_learners(course.issued)));
        HandIn {
            version: VERSION,
            course: course.id.clone(),
            course_title: course.title.clone(),
            learner,
            saved: now_ms,
            work: course.entries.iter().filter_map(work).collect(),
            packed_course: packed.unwrap_or_default().into(),
        }
    }

    /// The last answer that passed, or else the latest. `None` if the lesson was never begun.
    fn work_on(&self, storage: &Storage, course: &Course, entry: &Entry) -> Option<LessonWork> {
        let (name, lesson) = (work_name(&course.id, &entry.id), &entry.for_learners());
        if !self.progress.0.contains_key(&name) && saved::edits(storage, &name).is_none() {
            return None;
        }
        let (lesson_progress, latest) = (
            self.progress.of(&name),
            self.latest_attempt(storage, &name, lesson),
        );
        let passed = lesson_progress
            .passed
            .filter(|passed| !lesson.is_won_by(&latest) && lesson.is_won_by(passed));
        Some(LessonWork {
            revision: lesson.revision(),
            prediction: lesson_progress.prediction,
            watched: lesson_progress.watched,
            hints: lesson_progress.hints,
            answer: passed.unwrap_or(latest),
        })
    }

    /// A lesson that is solved here stays as it is. Other edits that the file replaces are kept as a scenario.
    pub(super) fn carry_on(
        &mut self,
        session: &mut Session,
        hand_in: &HandIn,
    ) -> Result<(), ParseError> {
        let here = Learner::stored(&session.storage).unwrap_or_default().name;
        if !here.trim().is_empty()
            && here.trim().to_lowercase() != hand_in.learner.name.trim().to_lowercase()
        {
            return Err(ParseError::new(format!(
                "This browser holds the work of {here}. Under Lessons, hand that in and clear this computer first."
            )));
        }
        let missing =
            || ParseError::new("Its course is not in this browser. Open the course's link first.");
        let course = self.course_of(session, hand_in).ok_or_else(missing)?;
        hand_in.learner.clone().note_name(&mut session.storage);
        for entry in &course.entries {
            if let Some(work) = hand_in.work.get(&entry.id) {
                self.take_up(
                    session,
                    &work_name(&course.id, &entry.id),
                    &entry.for_learners(),
                    work,
                );
            }
        }
        let next = self.next_lesson(&course);
        self.switch_to(session, &next);
        session.fragment = fragment_of(&next);

        let said = format!(
            "The work of {} is here, ready to carry on.",
            clip(&hand_in.learner.name, 60)
        );
        let strays = hand_in
            .work
            .keys()
            .filter(|id| course.position(id).is_none());
        session.notice = Some(match list(strays.map(|id| clip(id, 40))) {
            strays if strays.is_empty() => Notice::good_news(said),
            strays => Notice::warning(format!(
                "{said} The file also has work on {strays}, which this copy of the course does not have."
            )),
        });
        Ok(())
    }

    /// The copy here, unless the hand-in brings a later one.
    fn course_of(&mut self, session: &mut Session, hand_in: &HandIn) -> Option<Arc<Course>> {
        self.load_courses(session);
        let is_later = |brought: &Course| {
            self.course(&hand_in.course).is_none_or(|here| {
                // A course that was written by hand has no date, but a lesson that is missing here must be newer.
                let lacks_a_lesson = hand_in.work.keys().any(|id| here.position(id).is_none());
                brought.issued > here.issued || brought.issued == here.issued && lacks_a_lesson
            })
        };
        let brought = Course::unpack(&hand_in.packed_course);
        if let Some(brought) =
            brought.filter(|brought| brought.id == hand_in.course && is_later(brought))
        {
            self.keep_course(session, &brought);
        }
        self.course(&hand_in.course)
    }

    fn take_up(&mut self, session: &mut Session, name: &Text, lesson: &Lesson, work: &LessonWork) {
        self.switch_to(session, name);
        self.take_up_open_lesson(session, false);
        let answer = work.answer_to(lesson);
        if !self.progress.of(name).solved {
            let (before, had_edits) =
                (session.setup().clone(), session.work().is_scenario_edited());
            self.restore(session, &answer);
            if had_edits && before.scenario != session.setup().scenario {
                saved::keep_as_copy(
                    &mut session.storage,
                    name,
                    before,
                    "before the hand-in was opened",
                );
            }
        }
        self.update_lesson(session, |lesson_progress| {
            lesson_progress.prediction = lesson_progress.prediction.or(work.prediction);
            lesson_progress.watched |= work.watched;
            lesson_progress.hints = lesson_progress.hints.max(work.hints);
            if lesson.is_won_by(&answer) {
                (lesson_progress.solved, lesson_progress.passed) = (true, Some(answer));
            }
        });
    }
}

impl Course {
    /// From the fragment of its link.
    pub fn unpack(fragment: &str) -> Option<Self> {
        Self::read(&Route::unpack(fragment).ok()?).ok()
    }
}

/// Whether a course or a world has been written in this browser.
pub fn has_authored_work(storage: &Storage) -> bool {
    !storage.keys(keys::DRAFT).is_empty()
        || saved::listed(storage)
            .iter()
            .any(|(name, _)| is_own(storage, name))
}

fn is_own(storage: &Storage, name: &str) -> bool {
    saved::original(storage, name).is_some_and(|original| original.is_own)
}

/// Removes all but the theme and the courses that were handed out. An author may keep their courses and worlds.
pub fn clear_computer(session: &mut Session, keeps_authored: bool) {
    let storage = &mut session.storage;
    let mut worlds = saved::listed(storage);
    worlds.retain(|(name, _)| keeps_authored && is_own(storage, name));
    let of_worlds = Vec::from_iter(worlds.iter().flat_map(|(name, _)| keys::of_document(name)));
    storage.clear(|key| {
        [keys::THEME, keys::CLEARED].contains(&key)
            || key.starts_with(keys::COURSE)
            || keeps_authored && key.starts_with(keys::DRAFT)
            || of_worlds.iter().any(|kept| kept == key)
    });
    if !worlds.is_empty() {
        saved::set_listed(storage, &worlds);
    }
    let times = storage
        .get(keys::CLEARED)
        .and_then(|times| times.parse::<u32>().ok());
    storage.set(
        keys::CLEARED,
        &times.map_or(1, |times| times.wrapping_add(1)).to_string(),
    );
    restart(session);
}
