//! Brings a learner's work up to date when a course is corrected.

use super::state::Lessons;
use crate::features::lessons::address::work_name;
use crate::features::lessons::attempt::Attempt;
use crate::features::lessons::lesson::Lesson;
use crate::features::lessons::syllabus::{Course, Entry};
use crate::playground::session::{Document, Notice, Session, Setup, saved};
use crate::storage::{Storage, keys};
use engine::data::words::{clip, list};

impl Lessons {
    /// Keeps a learners' copy of a course, in place of any earlier one. The notice names lessons that no longer pass.
    pub(super) fn keep_course(&mut self, session: &mut Session, course: &Course) -> Option<Notice> {
        let (old, storage) = (self.course(&course.id), &mut session.storage);
        for entry in &course.entries {
            if let Some(before) = old.as_ref().and_then(|old| old.entry(&entry.id))
                && before.lesson.revision() != entry.lesson.revision()
            {
                self.move_work(
                    storage,
                    &work_name(&course.id, &entry.id),
                    &before.lesson,
                    &entry.lesson,
                );
            }
        }
        self.store_course(
            storage,
            Course {
                is_authors_copy: false,
                ..course.clone()
            },
        );
        self.forget_lessons_of(session, &course.id);
        self.check_solved_again(&mut session.storage, course)
    }

    fn move_work(&mut self, storage: &mut Storage, name: &str, old: &Lesson, new: &Lesson) {
        let latest = new.take_over(old, &self.latest_attempt(storage, name, old));
        let world = self.progress.of(name).world.min(new.worlds.len() - 1);
        // Edits that no longer fit the lesson stay as they were saved.
        if let (Some(edits), Ok(theirs)) = (saved::edits(storage, name), latest.scenario(new)) {
            let setup = Setup {
                scenario: new.world_with(world, &theirs),
                answers: latest.answers_in(world),
                ..edits
            };
            storage.save(&keys::edits(name), Document::of(setup).write());
            storage.mark_unseen(&keys::edits(name));
        }
        if self.progress.0.contains_key(name) {
            self.update_progress(storage, |progress| {
                let lesson_progress = progress.0.entry(name.into()).or_default();
                lesson_progress.passed = lesson_progress
                    .passed
                    .as_ref()
                    .map(|passed| new.take_over(old, passed));
                // The choices may have been put in another order, or only reworded.
                if let Some(chosen) = &mut lesson_progress.prediction {
                    let said = old.choices.get(*chosen).map(|choice| &choice.say);
                    let moved = new
                        .choices
                        .iter()
                        .position(|choice| Some(&choice.say) == said);
                    *chosen = moved.unwrap_or(*chosen);
                }
                (lesson_progress.answers, lesson_progress.world) = (latest.answers, world);
            });
        }
    }

    /// The learner's answer as it was last saved.
    pub(super) fn latest_attempt(&self, storage: &Storage, name: &str, lesson: &Lesson) -> Attempt {
        if lesson.is_lab() {
            return Attempt {
                code: self.progress.of(name).code,
                ..Attempt::default()
            };
        }
        let edited = saved::edits(storage, name).map(|setup| setup.scenario);
        let theirs = edited.as_ref().unwrap_or(&lesson.worlds[0].scenario);
        Attempt::of(lesson, theirs, &self.progress.of(name).answers)
    }

    /// Works out again which lessons are solved. The notice names any that no longer is.
    pub(super) fn check_solved_again(
        &mut self,
        storage: &mut Storage,
        course: &Course,
    ) -> Option<Notice> {
        let mut lost = Vec::new();
        for Entry { id, lesson, .. } in &course.entries {
            let name = work_name(&course.id, id);
            let lesson_progress = self.progress.of(&name);
            let Some(passed) = &lesson_progress.passed else {
                continue;
            };
            // An author's copy may have hidden worlds, which a learner is not tried in.
            let lesson = &lesson.for_learners(false);
            let solved = lesson.is_won_by(passed)
                || lesson.is_won_by(&self.latest_attempt(storage, &name, lesson));
            if solved != lesson_progress.solved {
                self.update_progress(storage, |progress| {
                    progress.0.entry(name).or_default().solved = solved
                });
                lost.extend(
                    (!solved && !lesson.is_lab()).then(|| format!("“{}”", clip(&lesson.title, 60))),
                );
            }
        }
        (!lost.is_empty()).then(|| Notice::warning(format!("The course has been corrected, and your answer no longer passes {}. Your work is kept.", list(&lost))))
    }
}
