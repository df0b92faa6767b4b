//! A course's whole round: written, handed out, taken, handed in and carried on.

use crate::support::*;
use engine::data::to_json;
use engine::scenario::{Setting, SettingValue, Side};
use replan::features::authoring::{LessonRef, Preview};
use replan::features::lessons::learner::clear_computer;
use replan::features::lessons::{Attempt, Course, HandIn, Learner, Lesson};
use replan::features::marking::Markbook;
use replan::playground::session::{Command, Edit, History, Route, Session};
use replan::storage::MemoryStorage;
use replan::storage::StorageBackend;
use serde_json::json;
use std::sync::Arc;

fn budget(replans: u32) -> Command {
    Command::Edit(Edit::SetPolicy {
        side: Side::Right,
        setting: Setting::Budget,
        value: SettingValue::Number(replans),
    })
}

fn revise(session: &mut Tab, course: Course) {
    session.teach(|authoring, _, session| {
        authoring
            .drafts
            .revise(&mut session.storage, Arc::new(course), None)
    });
}

/// A lesson of its own that a budget of 3 wins, and then a built-in one.
fn author(storage: &MemoryStorage) -> (Tab, LessonRef) {
    let (mut session, mut course) = (Tab::new(storage.clone(), ""), Course::draft(1));
    let mut lesson = Lesson::about(scenario(json!("replacement-chain")));
    (lesson.task, lesson.hints) = ("Finish it.".into(), vec!["Secret hint".into()]);
    let lesson = course.add_lesson(&lesson, 1).unwrap();
    course.add_builtin("budget");
    course.entries[0].points = 5;
    let target = LessonRef {
        course: course.id.clone(),
        lesson,
    };
    revise(&mut session, course);
    (session, target)
}

fn draft(session: &Tab) -> Course {
    Course::clone(&session.authoring.drafts.all()[0])
}

fn stored_draft(storage: &MemoryStorage) -> Course {
    let mut session = Tab::new(storage.clone(), "");
    session.load_courses();
    draft(&session)
}

fn link(session: &Tab, issued: u64) -> String {
    Route::pack(&draft(session).for_learners(issued))
}

fn hand_in(session: &mut Tab, name: &str) -> HandIn {
    session.update(|session| Learner::sign(&mut session.storage, name, 7));
    session.hand_in(&session.lessons.courses()[0], 9)
}

fn solved(storage: &MemoryStorage, link: &str) -> Tab {
    let mut learner = Tab::new(storage.clone(), link);
    learner.send(budget(3));
    learner.check();
    learner
}

fn problem_count(session: &Tab) -> Vec<String> {
    let found = draft(session).entries[0].lesson.readiness();
    found
        .into_iter()
        .filter(|found| !found.is_met)
        .map(|found| found.text)
        .collect()
}

#[test]
fn a_solution_is_recorded_by_playing_and_the_authors_progress_stays_empty() {
    let storage = MemoryStorage::default();
    let (mut session, target) = author(&storage);
    assert_says(&problem_count(&session)[0], "No solution is recorded");
    for (replans, doubts_left) in [(2, 1), (3, 0)] {
        session.preview(target.clone(), Preview::Solve);
        session.send(budget(replans));
        session.check();
        session.keep_solution();
        assert_eq!(problem_count(&session).len(), doubts_left);
    }
    assert!(session.authoring.preview.is_none() && session.lessons.progress.0.is_empty());
    assert_eq!(storage.keys(), ["replan:draft:c1"]);
    assert_eq!(stored_draft(&storage), draft(&session));
    session.teach(|authoring, _, session| {
        authoring
            .drafts
            .step(&mut session.storage, &target.course, History::undo)
    });
    assert_says(&problem_count(&session)[0], "The solution fails");
}

#[test]
fn an_edit_to_a_lessons_world_is_saved_at_once() {
    let storage = MemoryStorage::default();
    let (mut session, target) = author(&storage);
    let mut course = draft(&session);
    course
        .edit_lesson(&target.lesson, |lesson| lesson.add_world(false))
        .unwrap();
    revise(&mut session, course);
    session.preview(target.clone(), Preview::EditWorld(0));
    session.send(budget(3));
    let mut reloaded = Tab::new(storage, "");
    reloaded.load_courses();
    let lesson = draft(&reloaded).entries[0].lesson.clone();
    assert_eq!(
        Vec::from_iter(
            lesson
                .worlds
                .iter()
                .map(|world| world.scenario.lanes[1].budget)
        ),
        [3, 2]
    );
    assert_says(&problem_count(&reloaded)[0], "already passes");
}

#[test]
fn a_removed_world_takes_its_checks_and_leaves_the_others_theirs() {
    let mut lesson = Lesson::clone(
        &Course::builtins()[0]
            .entry("be-the-replanner")
            .unwrap()
            .lesson,
    );
    let last = lesson.worlds[3].scenario.clone();
    lesson.remove_world(0);
    lesson.remove_world(1);
    let lesson = lesson.rewritten().unwrap();
    assert_eq!(
        Vec::from_iter(lesson.win.iter().map(|check| check.world)),
        [Some(1), Some(2)]
    );
    assert_eq!(lesson.worlds[1].scenario, last);
}

#[test]
fn every_built_in_lesson_is_the_same_once_it_is_an_authors_own() {
    for entry in Course::builtins().iter().flat_map(|course| &course.entries) {
        let own = entry.lesson.rewritten().unwrap();
        assert_eq!(
            (&own.worlds, &own.win, &own.choices),
            (
                &entry.lesson.worlds,
                &entry.lesson.win,
                &entry.lesson.choices
            ),
            "{}",
            entry.id
        );
    }
}

#[test]
fn the_learners_copy_has_no_solution_and_no_hints_that_are_off_and_the_same_revision() {
    let (mut session, target) = author(&MemoryStorage::default());
    session.preview(target.clone(), Preview::Solve);
    session.keep_solution();
    let mut course = draft(&session);
    course
        .entries
        .iter_mut()
        .for_each(|entry| entry.show_hints = false);
    let (authors, learners) = (to_json(&course), to_json(&course.for_learners(1)));
    assert_eq!(
        ["\"solution\"", "Secret hint"]
            .map(|text| (authors.contains(text), learners.contains(text))),
        [(true, false); 2]
    );
    let mut sorted: serde_json::Value = serde_json::from_str(&learners).unwrap();
    sorted.sort_all_objects();
    let read = Course::read(&sorted.to_string()).unwrap();
    assert_eq!(
        read.entries[0].lesson.revision(),
        course.entries[0].lesson.revision()
    );
    assert!(read.entries[1].for_learners().hints.is_empty());
}

#[test]
fn progress_and_work_survive_a_correction_and_an_old_link_does_not_undo_it() {
    let ((mut teacher, target), storage) =
        (author(&MemoryStorage::default()), MemoryStorage::default());
    let old_link = link(&teacher, 1);
    let mut learner = solved(&storage, &old_link);
    let before = hand_in(&mut learner, "Li");
    let mut course = draft(&teacher);
    let correct = |lesson: &mut Lesson| {
        Arc::make_mut(&mut lesson.worlds[0].scenario).goal.text = "Corrected".into()
    };
    course.edit_lesson(&target.lesson, correct).unwrap();
    revise(&mut teacher, course);
    let name = learner.work().name.clone();
    for fragment in [link(&teacher, 2), old_link] {
        learner.send(Command::Follow(fragment));
        learner.open_lesson(&name);
        let world = &learner.setup().scenario;
        assert_eq!((&*world.goal.text, world.lanes[1].budget), ("Corrected", 3));
        assert!(learner.lesson().unwrap().lesson_progress.solved);
    }
    assert_eq!(
        Tab::new(storage, learner.fragment.as_str()).setup(),
        learner.setup()
    );
    let mut book = Markbook::new(Arc::new(draft(&teacher)));
    let marks = [before, hand_in(&mut learner, "Li")].map(|work| book.mark("", &work));
    assert_eq!(
        marks.map(|marked| (marked.points, marked.cells[0].is_outdated)),
        [(5, true), (5, false)]
    );
}

#[test]
fn the_last_answer_that_passed_is_handed_in_and_carries_on_elsewhere() {
    let link = link(&author(&MemoryStorage::default()).0, 1);
    let mut home = solved(&MemoryStorage::default(), &link);
    home.send(budget(0));
    let first = home.work().name.clone();
    home.open_lesson(&home.lesson().unwrap().place.unwrap().next.unwrap().0);
    home.predict(1);
    home.send(budget(2));
    let file = to_json(&hand_in(&mut home, "=1+1"));

    let mut school = Tab::new(MemoryStorage::default(), "");
    school.open(&file);
    assert_says(&notice(&school), "The work of =1+1 is here");
    assert_eq!(
        (school.work().name.clone(), school.setup()),
        (home.work().name.clone(), home.setup())
    );
    assert_eq!(school.lesson().unwrap().lesson_progress.prediction, Some(1));
    assert_eq!(
        to_json(&school.hand_in(&school.lessons.courses()[0], 9)),
        file
    );
    school.open_lesson(&first);
    assert!(
        school.lesson().unwrap().lesson_progress.solved
            && school.setup().scenario.lanes[1].budget == 3
    );
}

#[test]
fn one_learners_file_is_not_mixed_into_anothers_work() {
    let link = link(&author(&MemoryStorage::default()).0, 1);
    let file = to_json(&hand_in(
        &mut solved(&MemoryStorage::default(), &link),
        "Li",
    ));
    let mut other = Tab::new(MemoryStorage::default(), &link);
    hand_in(&mut other, "Ana");
    other.open(&file);
    assert_says(&notice(&other), "This browser holds the work of Ana");
    assert!(!other.lesson().unwrap().lesson_progress.solved);
}

#[test]
fn clearing_leaves_nothing_of_the_learner_in_any_tab() {
    let storage = MemoryStorage::default();
    let link = link(&author(&storage).0, 1);
    let mut learner = solved(&storage, &link);
    hand_in(&mut learner, "Li");
    learner.send(Command::Open("moon".into()));
    learner.write_plan("A = search('mine')");
    let mut other_tab = Tab::new(storage.clone(), &link);
    for (keeps_authored, left) in [
        (true, &["replan:course:c1", "replan:draft:c1"][..]),
        (false, &["replan:course:c1"]),
    ] {
        learner.update(|session| clear_computer(session, keeps_authored));
        other_tab.send(Command::Sync);
        assert_eq!(storage.keys(), [&["replan:cleared"], left].concat());
    }
    for mut tab in [learner, other_tab] {
        tab.send(Command::Follow(link.clone()));
        assert!(
            !tab.work().is_edited()
                && !tab.work().history.can_undo()
                && Learner::stored(&tab.storage).is_none()
        );
        assert!(!tab.lesson().unwrap().lesson_progress.solved);
    }
}

#[test]
fn a_learners_run_opens_where_it_failed_and_stores_nothing() {
    let storage = MemoryStorage::default();
    let (mut teacher, target) = author(&storage);
    let before = storage.contents().clone();
    let answer = Attempt::from_node(&node(
        &json!({"lanes": [{}, {"budget": 2}], "plan": "not taken"}),
    ))
    .unwrap();
    teacher.preview(
        LessonRef {
            lesson: "budget".into(),
            ..target
        },
        Preview::Review {
            learner: "Li".into(),
            answer: Box::new(answer),
        },
    );
    assert_says(
        &teacher.lesson().unwrap().feedback.unwrap()[0],
        "A chain: The second lane ends “gave up”",
    );
    assert!(teacher.moment() > 0 && !teacher.setup().scenario.plan.contains("not taken"));
    teacher.send(budget(3));
    teacher.check();
    teacher.update(Session::close_preview);
    assert!(teacher.lessons.progress.0.is_empty() && *storage.contents() == before);
}

#[test]
fn a_mistake_in_a_course_names_its_place() {
    for (lessons, cause) in [
        (
            json!(["budget", "no-such"]),
            "In lessons.1: there is no built-in lesson “no-such”",
        ),
        (
            json!(["budget", {"builtin": "budget"}]),
            "“budget” is listed twice",
        ),
        (
            json!([{"builtin": "budget", "task": "x"}]),
            "In lessons.0.task",
        ),
        (
            json!([{"scenario": "moon", "win": [{}]}]),
            "has either an “id”",
        ),
        (
            json!([{"id": "a", "scenario": "moon", "win": [{}], "points": 1001}]),
            "In lessons.0.points",
        ),
        (json!([]), "1 to 100 lessons"),
    ] {
        let mut session = Tab::new(MemoryStorage::default(), "");
        session.open(&json!({"version": 1, "id": "x", "lessons": lessons}).to_string());
        assert_says(&notice(&session), cause);
    }
}

#[test]
fn any_ids_make_an_address_that_reloads() {
    let storage = MemoryStorage::default();
    let mut session = Tab::new(storage.clone(), "");
    let lesson = json!({"id": "a&b=李", "title": "Odd", "scenario": "moon", "win": [{}]});
    session.open(&json!({"version": 1, "id": "Week 3: #1", "lessons": [lesson]}).to_string());
    assert_eq!(
        &*Tab::new(storage, session.fragment.as_str())
            .lesson()
            .unwrap()
            .lesson
            .title,
        "Odd"
    );
    assert_says(
        &notice(&Tab::new(
            MemoryStorage::default(),
            session.fragment.as_str(),
        )),
        "not in this browser",
    );
}
