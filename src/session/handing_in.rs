//! A learner's work on a course: gathered into one file, carried on from that file, and cleared away.

use super::document::Document;
use super::notice::Notice;
use super::route::{Route, work_name};
use super::state::Session;
use crate::course::{Attempt, BUILT_IN, Course, Entry, HandIn, Learner, LessonWork};
use crate::data::{ParseError, Text};
use crate::scenario::VERSION;
use std::sync::Arc;

impl Session {
    pub fn learner(&self) -> Learner {
        self.library.learner().unwrap_or_default()
    }

    pub(super) fn sign(&mut self, name: Text, now_ms: u64) {
        let since = self
            .library
            .learner()
            .map_or(now_ms, |learner| learner.since);
        self.library.set_learner(&Learner { name, since });
    }

    pub fn hand_in(&self, course: &Course, now_ms: u64) -> HandIn {
        let work = course
            .entries
            .iter()
            .filter_map(|entry| Some((entry.id.clone(), self.work_on(course, entry)?)));
        let is_everywhere = *course.id == *BUILT_IN;
        HandIn {
            version: VERSION,
            course: course.id.clone(),
            course_title: course.title.clone(),
            learner: self.learner(),
            saved: now_ms,
            work: work.collect(),
            packed_course: if is_everywhere {
                Text::default()
            } else {
                Route::pack(&course.for_learners(course.issued)).into()
            },
        }
    }

    /// The last answer that passed, or else the latest. `None` if the lesson was never begun.
    fn work_on(&self, course: &Course, entry: &Entry) -> Option<LessonWork> {
        let (name, lesson) = (work_name(&course.id, &entry.id), &entry.lesson);
        let saved = self.library.saved_work(&name);
        if saved.is_none() && !self.progress.0.contains_key(&name) {
            return None;
        }
        let standing = self.progress.of(&name);
        let theirs =
            saved.map_or_else(|| lesson.worlds[0].scenario.clone(), |setup| setup.scenario);
        let latest = Attempt::of(lesson, &theirs, &standing.answers);
        let passed = standing
            .passed
            .filter(|passed| !lesson.is_won_by(&latest) && lesson.is_won_by(passed));
        Some(LessonWork {
            revision: lesson.revision(),
            prediction: standing.prediction,
            watched: standing.watched,
            hints: standing.hints,
            answer: passed.unwrap_or(latest),
        })
    }

    /// Edits that the file replaces stay within reach of Undo.
    pub(super) fn carry_on(&mut self, hand_in: &HandIn) -> Result<(), ParseError> {
        let here = self.learner().name;
        if !here.trim().is_empty()
            && here.trim().to_lowercase() != hand_in.learner.name.trim().to_lowercase()
        {
            return Err(ParseError::new(format!(
                "This browser holds the work of {here}. Under Lessons, hand that in and clear this computer first."
            )));
        }
        let course = match (
            self.courses.taking(&hand_in.course),
            Route::parse(&hand_in.packed_course),
        ) {
            (Some(course), _) => course,
            (None, Ok(Route::Course(course))) if course.id == hand_in.course => {
                self.courses.take(&mut self.library, course.clone());
                course
            }
            _ => {
                return Err(ParseError::new(
                    "Its course is not in this browser. Open the course's link first.",
                ));
            }
        };
        self.library.set_learner(&hand_in.learner);
        for entry in &course.entries {
            if let Some(work) = hand_in.work.get(&entry.id) {
                self.take_up(&course, entry, work);
            }
        }
        self.open_by_name(&self.next_lesson(&course));
        let strays = hand_in
            .work
            .keys()
            .filter(|id| course.position(id).is_none())
            .cloned()
            .collect();
        self.notice = Some(Notice::CarriedOn {
            name: hand_in.learner.name.clone(),
            strays,
        });
        Ok(())
    }

    fn take_up(&mut self, course: &Arc<Course>, entry: &Entry, work: &LessonWork) {
        self.switch_to(
            work_name(&course.id, &entry.id),
            Document::of_lesson(entry.for_learners()),
        );
        let passes = entry.lesson.is_won_by(&work.answer);
        if passes || self.progress.of(&self.work().name).passed.is_none() {
            self.restore(&entry.lesson, &work.answer);
        }
        self.update_standing(|standing| {
            standing.prediction = standing.prediction.or(work.prediction);
            standing.watched |= work.watched;
            standing.hints = standing.hints.max(work.hints);
            if passes {
                (standing.solved, standing.passed) = (true, Some(work.answer.clone()));
            }
        });
    }

    pub(super) fn clear(&mut self, keeps_authored: bool) {
        self.library.clear(keeps_authored);
        self.restart();
    }

    /// Forgets all that this tab holds in memory.
    pub(super) fn restart(&mut self) {
        let visit = self.visit + 1;
        *self = Self::start(self.library.reopen(), "", None);
        (self.visit, self.notice) = (visit, Some(Notice::Cleared));
    }
}
