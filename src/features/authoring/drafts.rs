//! The author's copies of the courses that are written in this browser, each with its history.

use crate::features::lessons::Course;
use crate::features::lessons::learner::Lessons;
use crate::playground::session::History;
use crate::storage::{Storage, keys};
use engine::data::words::{clip, count};
use engine::data::{Text, to_json};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Drafts {
    /// By the course's id. `None` until they are needed, since they can be large.
    histories: Option<BTreeMap<Text, History<Arc<Course>>>>,
}

impl Drafts {
    pub fn load(&mut self, storage: &mut Storage) {
        self.histories.get_or_insert_default();
        self.sync(storage);
    }

    pub fn all(&self) -> Vec<Arc<Course>> {
        let histories = self.histories.iter().flat_map(BTreeMap::values);
        histories.map(|history| history.present().clone()).collect()
    }

    pub fn history(&self, id: &str) -> Option<&History<Arc<Course>>> {
        self.histories.as_ref()?.get(id)
    }

    pub fn get(&self, id: &str) -> Option<Arc<Course>> {
        Some(self.history(id)?.present().clone())
    }

    /// The author's copy where there is one, or else the learners'.
    pub fn best_copy(&self, lessons: &Lessons, id: &str) -> Option<Arc<Course>> {
        self.get(id).or_else(|| lessons.course(id))
    }

    /// Takes in what is stored, as steps that can be undone.
    pub(super) fn sync(&mut self, storage: &mut Storage) {
        let Some(histories) = &mut self.histories else {
            return;
        };
        let stored = storage.keys(keys::DRAFT);
        histories.retain(|id, _| stored.contains(&key(id)));
        for course in stored
            .iter()
            .filter_map(|key| storage.read_unseen(key, Course::read))
        {
            self.push(Arc::new(course), None);
        }
    }

    /// Makes this the author's copy. What another tab has written meanwhile stays within reach of Undo.
    pub fn revise(&mut self, storage: &mut Storage, course: Arc<Course>, typed_at_ms: Option<f64>) {
        self.load(storage);
        storage.save(&key(&course.id), to_json(&course));
        self.push(course, typed_at_ms);
    }

    /// Keeps an author's file, unless this browser has a different copy. That is then described, for the author to choose.
    pub fn open(&mut self, storage: &mut Storage, file: Arc<Course>) -> Result<(), String> {
        self.load(storage);
        match self.get(&file.id) {
            Some(known) if to_json(&known) != to_json(&file) => Err(format!(
                "This browser has a different copy of “{}”, which may be newer. It has {}, and the file has {}. Nothing has been replaced.",
                clip(file.title(), 60),
                count(known.entries.len(), "lesson"),
                file.entries.len()
            )),
            _ => {
                self.revise(storage, file, None);
                Ok(())
            }
        }
    }

    /// `step` is the history's Undo or Redo.
    pub fn step(&mut self, storage: &mut Storage, id: &str, step: fn(&mut History<Arc<Course>>)) {
        if let Some(history) = self
            .histories
            .as_mut()
            .and_then(|histories| histories.get_mut(id))
        {
            step(history);
            storage.save(&key(id), to_json(history.present()));
        }
    }

    /// Removes the author's copy, or else the learners'. The marks go with the last of them.
    pub fn remove(&mut self, storage: &mut Storage, lessons: &mut Lessons, id: &str) {
        match self.histories.get_or_insert_default().remove(id) {
            Some(_) => storage.remove(&key(id)),
            None => lessons.remove_course(storage, id),
        }
        if self.best_copy(lessons, id).is_none() {
            for marks in [keys::MARKS, keys::LAB_MARKS] {
                storage.remove(&keys::of_course(marks, id));
            }
        }
    }

    fn push(&mut self, course: Arc<Course>, typed_at_ms: Option<f64>) {
        let histories = self.histories.get_or_insert_default();
        let history = histories
            .entry(course.id.clone())
            .or_insert_with(|| History::new(course.clone()));
        if *history.present() != course {
            history.push(course, typed_at_ms);
        }
    }
}

fn key(id: &str) -> String {
    keys::of_course(keys::DRAFT, id)
}
