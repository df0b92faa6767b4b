//! A learner's way through the open lesson: predict, watch, solve.

use super::state::{Lessons, OpenLesson, lesson_of};
use crate::features::lessons::address::work_name;
use crate::features::lessons::attempt::Attempt;
use crate::features::lessons::lesson::{FailedCheck, Lesson};
use crate::features::lessons::progress::LessonProgress;
use crate::playground::session::{Control, OpenDocument, Permission, Restriction, Session, Setup};
use engine::data::Text;
use engine::narration::Caption;
use std::sync::Arc;

/// The open lesson, as far as the learner has got with it.
#[derive(Clone, Debug, PartialEq)]
pub struct LessonState {
    pub lesson: Arc<Lesson>,
    pub lesson_progress: LessonProgress,
    pub world: usize,
    pub place: Option<PlaceInCourse>,
    /// What the check found wrong with the present answer. `None` until it has been checked.
    pub feedback: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlaceInCourse {
    pub course: Text,
    pub course_title: String,
    /// Counted from 1.
    pub number: usize,
    pub count: usize,
    /// The name that opens the next lesson, and its title.
    pub next: Option<(Text, String)>,
}

impl LessonState {
    /// A prediction can change only until the run's first step has been seen.
    pub fn can_predict(&self) -> bool {
        self.lesson_progress.prediction.is_none()
            || !(self.lesson_progress.stepped || self.lesson_progress.watched)
    }

    /// The task is kept back until the predicted run has been watched.
    pub fn shows_task(&self) -> bool {
        self.lesson_progress.watched || !self.lesson.asks_for_a_prediction()
    }

    fn restriction(&self) -> Restriction {
        let shown = self
            .lesson
            .show
            .iter()
            .copied()
            .filter(|_| self.shows_task());
        let awaits_prediction =
            self.lesson.asks_for_a_prediction() && self.lesson_progress.prediction.is_none();
        Restriction {
            permissions: shown
                .chain([Permission::Control(Control::Picker)])
                .collect(),
            hold: awaits_prediction.then(|| Caption {
                side: None,
                headline: "Predict first".into(),
                body: "The run starts once you have answered the lesson's question.".into(),
            }),
        }
    }
}

impl Lessons {
    pub fn state(&self) -> Option<LessonState> {
        let open = self.open.as_ref()?;
        Some(LessonState {
            lesson: open.lesson.clone(),
            lesson_progress: self.lesson_progress(&open.name),
            world: self
                .worlds
                .get(&open.name)
                .map_or(0, |worlds| worlds.current),
            place: self.place(&open.name),
            feedback: open.check.as_ref().map(|(feedback, _)| feedback.clone()),
        })
    }

    fn place(&self, name: &str) -> Option<PlaceInCourse> {
        let (course, position) = self.find_lesson(name)?;
        let next = course.entries.get(position + 1);
        Some(PlaceInCourse {
            course: course.id.clone(),
            course_title: course.title().into(),
            number: position + 1,
            count: course.entries.len(),
            next: next.map(|next| (work_name(&course.id, &next.id), next.title().into())),
        })
    }

    /// Fits a lesson's saved edits to its world and its recorded answers, when it is opened or has changed in the storage.
    pub(super) fn take_up_open_lesson(&mut self, session: &mut Session, has_synced: bool) {
        let name = session.work().name.clone();
        let Some(lesson) = lesson_of(&session.work().source).filter(|_| session.is_guided()) else {
            return self.open = None;
        };
        let is_same = |open: &OpenLesson| open.name == name && Arc::ptr_eq(&open.lesson, &lesson);
        if !self.open.as_ref().is_some_and(is_same) {
            self.open = Some(OpenLesson {
                name: name.clone(),
                lesson: lesson.clone(),
                answers: Default::default(),
                check: None,
            });
        } else if !has_synced {
            return;
        }
        let lesson_progress = self.lesson_progress(&name);
        self.move_to_world(session, &lesson, lesson_progress.world);
        let (world, mut setup) = (
            self.worlds.entry(name).or_default().current,
            session.setup().clone(),
        );
        setup.scenario = lesson.world_with(world, &setup.scenario);
        if !setup.has_answers() {
            // These answers may have come with imported progress.
            setup.answers = lesson_progress.answers_in(world);
        }
        if setup != *session.setup() {
            session.amend(|work| work.history.amend(|present| *present = setup));
        }
        if let Some(open) = &mut self.open {
            open.answers.clone_from(&session.setup().answers);
        }
    }

    /// Records the learner's answers and how much of the run has been seen, and then restricts the session to match.
    pub(super) fn note_progress(&mut self, session: &mut Session) {
        let Some(open) = &mut self.open else { return };
        open.check
            .take_if(|(_, checked)| checked != session.setup());
        let answers =
            Some(session.setup().answers.clone()).filter(|answers| *answers != open.answers);
        open.answers.clone_from(&session.setup().answers);
        let Some(mut state) = self.state().filter(|state| !state.lesson.is_lab()) else {
            return;
        };

        session.restrict(state.restriction());
        let stepped =
            session.moment() > 0 && state.lesson.asks_for_a_prediction() && state.can_predict();
        let watched = !state.lesson_progress.watched
            && !session.is_held()
            && session.moment() == session.last_moment();
        if answers.is_some() || stepped || watched {
            self.update_lesson(session, |lesson_progress| {
                lesson_progress.stepped |= stepped;
                lesson_progress.watched |= watched;
                answers
                    .into_iter()
                    .for_each(|answers| lesson_progress.set_answers(state.world, answers));
            });
            state.lesson_progress.watched |= watched;
            session.restrict(state.restriction());
        }
    }

    pub fn predict(&mut self, session: &mut Session, choice: usize) {
        if self.state().is_some_and(|state| state.can_predict()) {
            self.update_lesson(session, |lesson_progress| {
                lesson_progress.prediction = Some(choice)
            });
        }
    }

    pub fn show_hint(&mut self, session: &mut Session) {
        self.update_lesson(session, |lesson_progress| lesson_progress.hints += 1);
    }

    pub fn enter_world(&mut self, session: &mut Session, world: usize) {
        let Some(state) = self
            .state()
            .filter(|state| world < state.lesson.worlds.len())
        else {
            return;
        };
        let was_at_end = session.moment() == session.last_moment();
        self.move_to_world(session, &state.lesson, world);
        self.update_lesson(session, |lesson_progress| lesson_progress.world = world);
        session.save(&session.setup().clone());
        session.try_faults(Vec::new());
        let stays_at_end = was_at_end && !session.comparison().is_waiting();
        session.go_to(if stays_at_end {
            session.last_moment()
        } else {
            0
        });
    }

    /// Takes the learner's edits, and their history, into another of the lesson's worlds.
    fn move_to_world(&mut self, session: &mut Session, lesson: &Lesson, world: usize) {
        let name = session.work().name.clone();
        let answers = self.lesson_progress(&name).answers_in(world);
        let worlds = self.worlds.entry(name).or_default();
        if world == worlds.current || world >= lesson.worlds.len() {
            return;
        }
        session.amend(|work| {
            let mut carried = work.history.map(|setup| Setup {
                last_readable: setup.last_readable.clone(),
                ..Setup::of(lesson.world_with(world, &setup.scenario))
            });
            carried.amend(|setup| setup.answers = answers);
            // The world's own history also knows the order of its answers, and holds while nothing has changed.
            let parked = worlds
                .parked
                .remove(&world)
                .filter(|parked| parked.present() == carried.present());
            let left = std::mem::replace(&mut work.history, parked.unwrap_or(carried));
            worlds
                .parked
                .insert(std::mem::replace(&mut worlds.current, world), left);
            work.source.setup = Setup::of(lesson.unanswered(world));
        });
    }

    /// The answer to the open lesson, as it stands.
    pub fn attempt(&self, session: &Session) -> Option<Attempt> {
        let mut state = self.state()?;
        if state.lesson.is_lab() {
            return Some(self.code_as_attempt(state.lesson_progress));
        }
        state
            .lesson_progress
            .set_answers(state.world, session.setup().answers.clone());
        Some(Attempt::of(
            &state.lesson,
            &session.setup().scenario,
            &state.lesson_progress.answers,
        ))
    }

    /// Makes an answer the work on the open lesson, as one edit. One whose world cannot be run changes nothing.
    pub fn restore(&mut self, session: &mut Session, answer: &Attempt) {
        let Some(LessonState { lesson, world, .. }) = self.state() else {
            return;
        };
        if let Some(code) = answer.code.as_ref().filter(|_| lesson.is_lab()) {
            return self.restore_code(session, code);
        }
        let Ok(theirs) = answer.scenario(&lesson) else {
            return;
        };
        self.update_lesson(session, |lesson_progress| {
            lesson_progress.answers.clone_from(&answer.answers)
        });
        session.change_setup(|setup| {
            setup.scenario = lesson.world_with(world, &theirs);
            setup.answers = answer.answers_in(world);
        });
    }

    pub fn check(&mut self, session: &mut Session) {
        session.finish_pending();
        let (Some(state), Some(attempt)) = (self.state(), self.attempt(session)) else {
            return;
        };
        let failed = state.lesson.failed_checks(&attempt);
        self.update_lesson(session, |lesson_progress| {
            if failed.is_empty() {
                (lesson_progress.solved, lesson_progress.passed) = (true, Some(attempt));
            }
        });
        // Or "not yet" would stand beside a run that is fine.
        if let Some(first) = failed.first()
            && failed.iter().all(|failure| failure.world != state.world)
        {
            self.enter_world(session, first.world);
        }
        self.show_check(session, &failed);
    }

    /// Shows someone's answer at the end of the first run that it fails. Code is only shown, until Run is pressed.
    pub fn review(&mut self, session: &mut Session, answer: &Attempt) {
        let Some(state) = self.state() else { return };
        self.restore(session, answer);
        if state.lesson.is_lab() {
            return;
        }
        session.amend(OpenDocument::forget_history);
        let failed = state.lesson.failed_checks(answer);
        self.enter_world(session, failed.first().map_or(0, |failure| failure.world));
        session.go_to(usize::MAX);
        self.show_check(session, &failed);
    }

    fn show_check(&mut self, session: &Session, failed: &[FailedCheck]) {
        if let Some(open) = &mut self.open {
            open.check = Some((open.lesson.feedback(failed), session.setup().clone()));
        }
    }
}
