//! A learner's way through a lesson.

use crate::support::*;
use replan::course::Control;
use replan::editing::Edit;
use replan::run::Answer;
use replan::scenario::{Setting, SettingValue, Side};
use replan::session::{Command, MemoryStorage, Session};
use serde_json::json;

/// With its prediction made and its run watched.
fn at_the_task(storage: &MemoryStorage, name: &str) -> Session {
    let mut session = Session::new(storage.clone(), &format!("lesson={name}"));
    session.send(Command::Predict(0));
    session.send(Command::GoTo(usize::MAX));
    session
}

fn budget(replans: u32) -> Command {
    Command::Edit(Edit::SetPolicy {
        side: Side::Right,
        setting: Setting::Budget,
        value: SettingValue::Number(replans),
    })
}

fn complaints(session: &Session) -> Option<usize> {
    session
        .lesson()
        .unwrap()
        .complaints
        .map(|complaints| complaints.len())
}

#[test]
fn a_lesson_is_predicted_then_watched_then_solved() {
    let storage = MemoryStorage::default();
    let mut session = Session::new(storage.clone(), "");
    session.send(Command::Open("lesson-budget".into()));
    session.send(Command::Next);
    assert_eq!((session.fragment(), session.moment()), ("lesson=budget", 0));
    session.send(Command::Predict(1));
    assert!(!session.offers().has(Control::Switches));
    session.send(Command::GoTo(usize::MAX));
    assert!(session.offers().has(Control::Switches) && !session.offers().has(Control::Plan));
    session.send(Command::CheckLesson);
    assert_eq!(complaints(&session), Some(1));
    session.send(budget(3));
    session.send(Command::CheckLesson);
    assert_eq!(complaints(&session), Some(0));
    session.send(Command::Undo);
    assert_eq!(complaints(&session), None, "the check was of another setup");
    assert!(
        Session::new(storage, "")
            .progress()
            .of("lesson-budget")
            .solved
    );
}

#[test]
fn edits_and_their_history_go_along_to_another_world() {
    let storage = MemoryStorage::default();
    let mut session = at_the_task(&storage, "budget");
    for command in [budget(3), budget(4), Command::Undo, Command::EnterWorld(1)] {
        session.send(command);
    }
    let reloaded = Session::new(storage, "lesson=budget");
    assert_eq!(
        (reloaded.work().world, reloaded.setup()),
        (1, session.setup())
    );
    session.send(Command::Redo);
    assert_eq!(session.setup().scenario.lanes[1].budget, 4);
    session.send(Command::Undo);
    session.send(Command::Undo);
    assert!(!session.work().is_edited());
}

#[test]
fn decisions_can_still_be_undone_after_a_look_at_another_world() {
    let mut session = at_the_task(&MemoryStorage::default(), "be-the-replanner");
    session.answer(Side::Right, Answer::Continue, "");
    for command in [
        Command::EnterWorld(1),
        Command::EnterWorld(0),
        Command::Undo,
    ] {
        session.send(command);
    }
    assert!(!session.setup().has_answers());
}

#[test]
fn progress_carries_every_worlds_decisions_and_leaves_the_open_world_open() {
    let mut home = at_the_task(&MemoryStorage::default(), "be-the-replanner");
    for world in [0, 2] {
        home.send(Command::EnterWorld(world));
        home.answer(Side::Right, Answer::Continue, "");
    }
    let mut school = Session::new(MemoryStorage::default(), "lesson=be-the-replanner");
    school.open(&home.progress().write());
    assert_eq!(
        (school.work().world, school.setup().answers[1].len()),
        (0, 1)
    );
    school.send(Command::EnterWorld(2));
    assert_eq!(school.setup(), home.setup());
}

#[test]
fn the_check_agrees_with_a_lane_whose_approval_was_declined() {
    let mut session = visit(json!({}));
    session.open(r#"{"version": 1, "scenario": "refund", "win": [{"outcome": "complete"}]}"#);
    session.answer(Side::Right, Answer::Decline, "");
    session.send(Command::CheckLesson);
    assert_says(
        &session.lesson().unwrap().complaints.unwrap()[0],
        "ends “stopped”",
    );
}

#[test]
fn two_tabs_in_one_lesson_stay_in_one_world() {
    let storage = MemoryStorage::default();
    let (mut one, mut other) = (
        at_the_task(&storage, "budget"),
        at_the_task(&storage, "budget"),
    );
    one.send(Command::EnterWorld(1));
    other.send(Command::Sync);
    assert_eq!((other.work().world, other.setup()), (1, one.setup()));
}

#[test]
fn a_check_that_fails_only_in_another_world_goes_there() {
    let mut session = at_the_task(&MemoryStorage::default(), "budget");
    session.send(Command::EnterWorld(1));
    session.send(Command::CheckLesson);
    assert_eq!((session.work().world, complaints(&session)), (0, Some(1)));
}
