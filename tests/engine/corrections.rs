//! Corrected courses, carrying on from a file, and marks: what a person has done is never lost.

use crate::support::*;
use engine::run::Answer;
use engine::scenario::{Setting, SettingValue, Side};
use replan::features::authoring::{LessonRef, Preview, start_world};
use replan::features::lessons::learner::{clear_computer, has_authored_work};
use replan::features::lessons::{Course, Entry, Learner};
use replan::features::marking::{Markbook, MarkedWork, add_submissions, submissions};
use replan::features::world_editor::WorldEdit;
use replan::playground::session::{Command, Edit};
use replan::storage::MemoryStorage;
use serde_json::{Value, json};

fn course(issued: u64, lessons: Value) -> String {
    json!({"version": 1, "id": "c", "title": "C", "issued": issued, "lessons": lessons}).to_string()
}

fn lesson(scenario: Value, show: Value, outcome: &str) -> Value {
    json!({"id": "a", "title": "A", "scenario": scenario, "show": show, "win": [{"outcome": outcome}]})
}

fn taking(storage: &MemoryStorage, course: &str) -> Tab {
    let mut session = Tab::new(storage.clone(), "");
    session.open(course);
    session
}

fn hand_in(session: &mut Tab, name: &str) -> String {
    session.update(|session| Learner::sign(&mut session.storage, name, 1));
    let file = session
        .hand_in(&session.lessons.course("c").unwrap(), 2)
        .write()
        .unwrap();
    session.update(|session| {
        Learner::stored(&session.storage)
            .unwrap()
            .note_name(&mut session.storage)
    });
    file
}

fn marked(course: &str, file: String) -> (MarkedWork, Vec<String>) {
    let mut book = Markbook::new(Course::read(course).unwrap().into());
    book.add(submission("a.json", file, &book.course));
    (
        book.marked_work[0].clone(),
        book.notes(&book.marked_work[0]),
    )
}

fn set(session: &mut Tab, setting: Setting, number: u32) {
    session.edit(Edit::SetPolicy {
        side: Side::Right,
        setting,
        value: SettingValue::Number(number),
    });
}

#[test]
fn what_a_learner_never_edited_takes_the_correction() {
    let issue = |issued, tool: &str, retries: u32| {
        let plan = format!(
            "E1 = {tool}('SKU-ACME-EB')\nE2 = get_warranty('SKU-ACME-EB')\nE3 = calculator('#E1 * 1.18')"
        );
        let scenario = json!({"extends": "replacement-chain", "plan": plan, "lanes": [{}, {"budget": 1, "retries": retries}]});
        course(
            issued,
            json!([lesson(
                scenario,
                json!(["plan", "budget", "retries"]),
                "complete"
            )]),
        )
    };
    let storage = MemoryStorage::default();
    set(
        &mut taking(&storage, &issue(1, "get_prize", 0)),
        Setting::Budget,
        5,
    );
    let mut session = taking(&storage, &issue(2, "get_price", 3));
    assert_says(session.plan_text(), "get_price(");
    let policy = session.setup().scenario.lanes[Side::Right];
    assert_eq!((policy.budget, policy.retries), (5, 3));
    assert_eq!(
        marked(&issue(2, "get_price", 3), hand_in(&mut session, "Ana"))
            .0
            .points,
        1
    );
}

#[test]
fn solved_is_worked_out_again_and_the_learner_is_told() {
    let issue = |issued, outcome| {
        course(
            issued,
            json!([lesson(json!("healthy-shop"), json!([]), outcome)]),
        )
    };
    let mut session = taking(&MemoryStorage::default(), &issue(1, "complete"));
    session.check();
    session.open(&issue(2, "stopped"));
    assert!(session.lesson().unwrap().lesson_progress.no_longer_passes());
    assert_says(&notice(&session), "no longer passes “A”");
    session.open(&issue(3, "complete"));
    assert!(session.lesson().unwrap().lesson_progress.solved);
}

#[test]
fn decisions_survive_a_rewording_on_the_page_and_in_marking() {
    let issue = |issued, warranty: &str| {
        let records = json!({"SKU-ACME-EB": {"price": 59, "warranty": warranty}});
        let scenario = json!({"extends": "healthy-shop", "records": records, "lanes": [{}, {"decider": "learner"}]});
        course(issued, json!([lesson(scenario, json!([]), "complete")]))
    };
    let mut session = taking(&MemoryStorage::default(), &issue(1, "1-year warranty"));
    while session.comparison().is_waiting() {
        session.answer(Side::Right, Answer::Continue, "");
    }
    session.check();
    let (earlier_file, reworded) = (hand_in(&mut session, "Ana"), issue(2, "One-year warranty"));
    session.open(&reworded);
    assert!(!session.comparison().is_waiting() && session.lesson().unwrap().lesson_progress.solved);
    assert_eq!(marked(&reworded, hand_in(&mut session, "Ana")).0.points, 1);
    assert_eq!(marked(&reworded, earlier_file).0.points, 1);
}

fn passed_budget(course: &str) -> String {
    let mut session = taking(&MemoryStorage::default(), course);
    session.open_lesson("course=c&lesson=budget");
    set(&mut session, Setting::Budget, 3);
    hand_in(&mut session, "Ana")
}

#[test]
fn carrying_on_brings_the_files_later_course_and_says_whose_work_it_was() {
    let later = course(2, json!(["two-traces", "budget"]));
    let mut session = taking(&MemoryStorage::default(), &course(1, json!(["two-traces"])));
    session.open(&passed_budget(&later));
    let (marked, notes) = marked(&later, hand_in(&mut session, "Ben"));
    assert_eq!(
        (marked.points, notes),
        (1, vec!["this work was earlier saved as “Ana”".to_owned()])
    );
}

#[test]
fn a_hand_in_holds_only_the_records_that_were_changed() {
    let mut records: serde_json::Map<_, _> = (0..2_000)
        .map(|n| (format!("K{n}"), json!({"price": n})))
        .collect();
    records.insert(OLD.into(), json!({"replaced_by": null}));
    let scenario = json!({"extends": "healthy-shop", "records": records});
    let course = course(1, json!([lesson(scenario, json!(["world"]), "complete")]));
    let mut session = taking(&MemoryStorage::default(), &course);
    let mut world = engine::scenario::Scenario::clone(&session.setup().scenario);
    world.records_mut()[OLD] = crate::support::scenario(json!("healthy-shop")).records[OLD].clone();
    world.records_mut().shift_remove("K5");
    session.edit(WorldEdit::Replace(Box::new(world)));
    let file = hand_in(&mut session, "Ana");
    let answer = &serde_json::from_str::<Value>(&file).unwrap()["work"]["a"]["answer"];
    assert!(answer.to_string().len() < 200, "{answer}");
    assert_eq!(marked(&course, file).0.points, 1);
}

#[test]
fn a_prediction_is_fixed_after_the_first_step() {
    let mut session = Tab::new(MemoryStorage::default(), "lesson=all-or-nothing");
    session.predict(0);
    session.predict(2);
    session.send(Command::Next);
    session.send(Command::Back);
    session.predict(1);
    assert_eq!(
        session.lesson().unwrap().lesson_progress.prediction,
        Some(2)
    );
}

#[test]
fn a_prediction_about_every_fault_names_one() {
    let counterexample = |name: &str| Entry::builtin(name).unwrap().lesson.counterexample();
    assert_says(
        &counterexample("never-wrong").unwrap(),
        "Suppose that book_",
    );
    assert_eq!(counterexample("budget"), None);
}

fn authors_copy(lessons: Value) -> String {
    json!({"version": 1, "id": "c", "authors_copy": true, "lessons": lessons}).to_string()
}

#[test]
fn an_authors_file_never_replaces_a_different_copy_unasked() {
    let storage = MemoryStorage::default();
    taking(&storage, &authors_copy(json!(["budget", "moon"])));
    assert_eq!(
        notice(&taking(&storage, &authors_copy(json!(["budget", "moon"])))),
        ""
    );
    let session = taking(&storage, &authors_copy(json!(["budget"])));
    assert_says(&notice(&session), "It has 2 lessons, and the file has 1");
    assert_eq!(session.authoring.drafts.get("c").unwrap().entries.len(), 2);
}

#[test]
fn two_tabs_that_edit_a_lessons_world_follow_each_other() {
    let (storage, file) = (
        MemoryStorage::default(),
        authors_copy(json!([lesson(
            json!("healthy-shop"),
            json!([]),
            "complete"
        )])),
    );
    let [mut one, mut other] = [(); 2].map(|()| taking(&storage, &file));
    for tab in [&mut one, &mut other] {
        let target = LessonRef {
            course: "c".into(),
            lesson: "a".into(),
        };
        tab.preview(target, Preview::EditWorld(0));
    }
    other.write_plan("X = get_price('A')");
    one.send(Command::Sync);
    set(&mut one, Setting::Budget, 7);
    other.send(Command::Sync);
    let stored = &other.authoring.drafts.get("c").unwrap().entries[0]
        .lesson
        .worlds[0]
        .scenario
        .clone();
    assert_eq!(
        (&*stored.plan, stored.lanes[Side::Right].budget),
        ("X = get_price('A')", 7)
    );
    assert_eq!(other.setup().scenario.lanes[Side::Right].budget, 7);
}

#[test]
fn a_world_alone_is_authored_work() {
    let mut session = Tab::new(MemoryStorage::default(), "");
    assert!(!has_authored_work(&session.storage));
    session
        .update(|session| start_world(session, "A clinic", false))
        .unwrap();
    session.update(|session| clear_computer(session, true));
    assert!(has_authored_work(&session.storage));
}

#[test]
fn marks_are_kept_from_every_tab_until_they_are_cleared() {
    let storage = MemoryStorage::default();
    let visit = || {
        let mut session = Tab::new(storage.clone(), "");
        session.load_courses();
        session
    };
    let [mut one, mut other] = [visit(), visit()];
    add_submissions(&mut one.session.storage, "replan", "a\n");
    add_submissions(&mut other.session.storage, "replan", "b\na\n");
    assert_eq!(&*submissions(&visit().storage, "replan"), "a\nb\n");
    one.update(|session| clear_computer(session, true));
    assert!(submissions(&visit().storage, "replan").is_empty());
}

#[test]
fn the_worlds_of_a_lesson_share_their_records() {
    let lesson = Entry::builtin("paid-twice").unwrap().lesson;
    assert!(std::sync::Arc::ptr_eq(
        &lesson.worlds[0].scenario.records,
        &lesson.worlds[2].scenario.records
    ));
}

#[test]
fn a_switch_that_only_a_later_world_has_is_part_of_the_answer() {
    let mut lesson = lesson("trip".into(), json!(["switches"]), "complete");
    lesson["worlds"] = json!([{"title": "One"}, {"title": "Two", "extends": "replacement-chain"}]);
    let issue = course(1, json!([lesson]));
    let mut session = taking(&MemoryStorage::default(), &issue);
    session.enter_world(1);
    set(&mut session, Setting::Budget, 3);
    assert_eq!(marked(&issue, hand_in(&mut session, "Ana")).0.points, 1);
}

#[test]
fn reset_in_a_later_world_returns_to_the_plan_that_the_learner_was_given() {
    let mut lesson = lesson("healthy-shop".into(), json!(["plan"]), "complete");
    lesson["worlds"] =
        json!([{"title": "One"}, {"title": "Two", "plan": "X = get_price('other')"}]);
    let mut session = taking(&MemoryStorage::default(), &course(1, json!([lesson])));
    let given = session.plan_text().clone();
    session.enter_world(1);
    session.write_plan("A = get_price('mine')");
    session.send(Command::Reset);
    session.enter_world(0);
    assert_eq!(*session.plan_text(), given);
}

#[test]
fn a_prediction_follows_its_choice_when_a_correction_reorders_them() {
    let issue = |issued, outcomes: [&str; 2]| {
        let mut lesson = lesson("healthy-shop".into(), json!(["plan"]), "complete");
        lesson["question"] = "How does it end?".into();
        lesson["choices"] =
            json!(outcomes.map(|outcome| json!({"say": outcome, "outcome": outcome})));
        course(issued, json!([lesson]))
    };
    let mut session = taking(&MemoryStorage::default(), &issue(1, ["wrong", "complete"]));
    session.predict(0);
    session.open(&issue(2, ["complete", "wrong"]));
    assert_eq!(
        session.lesson().unwrap().lesson_progress.prediction,
        Some(1)
    );
}

#[test]
fn clearing_reaches_a_tab_with_no_lesson_and_keeps_no_world_that_was_only_opened() {
    let storage = MemoryStorage::default();
    let [mut one, mut other] = [(); 2].map(|()| Tab::new(storage.clone(), ""));
    for world in ["A clinic", "A mill"] {
        other.write_plan("A = get_price('private')");
        one.update(|session| start_world(session, world, false))
            .unwrap();
        one.open(&json!({"version": 1, "extends": "trip", "title": "Sent to me"}).to_string());
        one.update(|session| clear_computer(session, true));
        other.send(Command::Sync);
        assert!(!other.plan_text().contains("private"));
        let kept = format!("{:?}", opened_here(&one));
        assert!(
            kept.contains(world) && !kept.contains("Sent to me"),
            "{kept}"
        );
    }
}
