//! A lab's worlds, and the judging of what comes back from Python. `tests/browser/lab.test.js` runs the code itself.

use crate::support::*;
use replan::features::lab::Cases;
use replan::features::lessons::{Attempt, Lesson, lesson_from};
use serde_json::{Value, json};
use std::sync::Arc;

fn lab(mut lesson: Value) -> Arc<Lesson> {
    (lesson["version"], lesson["lab"]) = (json!(1), json!({}));
    Arc::new(lesson_from(&node(&lesson)).unwrap())
}

fn booking(offers: &[&str], ending: Value) -> String {
    let moves = Vec::from_iter(
        offers
            .iter()
            .map(|offer| json!({"tool": format!("book_{offer}"), "args": [offer]})),
    );
    json!({"moves": moves, "ending": ending}).to_string()
}

/// What is wrong in the trip's one world.
fn problem(transcript: &str) -> Option<String> {
    let cases = Cases::of(lab(
        json!({"scenario": "trip", "win": [{"outcome": "complete"}]}),
    ));
    Some(cases.judge(&[transcript.into()]).remove(0).failed?.problem)
}

#[test]
fn only_the_calls_and_the_ending_count() {
    let (returned, all) = (json!({"returned": null}), ["flight", "hotel", "car"]);
    assert_eq!(problem(&booking(&all, returned.clone())), None);
    assert_eq!(problem(&booking(&all, json!({"gave_up": ""}))), None);
    assert_says(
        &problem(&booking(&[], returned.clone())).unwrap(),
        "“wrong”",
    );
    assert_says(
        &problem(&booking(&[], json!({"gave_up": ""}))).unwrap(),
        "“incomplete”",
    );
    assert_says(
        &problem(&booking(&all, json!({"error": "KeyError: 1"}))).unwrap(),
        "KeyError: 1",
    );
    assert_says(
        &problem(&booking(&["car"; 1001], returned)).unwrap(),
        "limit of 1,000 calls",
    );
    for forged in ["", "[", r#"{"outcome": "complete"}"#] {
        assert_says(&problem(forged).unwrap(), "cannot be read");
    }
}

#[test]
fn a_world_in_which_the_code_was_not_run_is_failed() {
    let cases = Cases::of(lab(
        json!({"scenario": "trip", "win": [{"never": "wrong", "every_crash": true}]}),
    ));
    let trials = cases.judge(&[booking(&[], json!({"gave_up": ""}))]);
    assert_eq!(
        Vec::from_iter(trials.iter().map(|trial| trial.failed.is_none())),
        [true, false, false, false, false, false, false]
    );
}

#[test]
fn hidden_worlds_are_only_in_the_authors_copy_and_make_no_new_revision() {
    let hidden = json!([{"title": "Secret", "changes": [{"before_call": 1, "fail": "book_car", "as": "transient"}]}]);
    let authors =
        lab(json!({"scenario": "trip", "hidden_worlds": hidden, "win": [{"outcome": "complete"}]}));
    let learners = Arc::new(authors.for_learners(true));
    assert!(!engine::data::to_json(&learners.written).contains("Secret"));
    assert_eq!(authors.revision(), learners.revision());
    assert_eq!(
        [authors, learners].map(|lesson| Cases::of(lesson).all.len()),
        [2, 1]
    );
}

#[test]
fn a_hand_in_cannot_vouch_for_its_own_code() {
    let lesson = lab(json!({"scenario": "trip", "win": [{"outcome": "complete"}]}));
    let forged = Attempt {
        passed_in: Some(lesson.fingerprint()),
        ..Attempt::of_code("pass".into())
    };
    assert!(!lesson.failed_checks(&forged).is_empty());
}

#[test]
fn a_program_has_to_say_that_it_did_not_finish() {
    let problem = |outcome, ending: Value| {
        let cases = Cases::of(lab(
            json!({"scenario": "healthy-shop", "win": [{"outcome": outcome}]}),
        ));
        let transcript = json!({"ending": ending}).to_string();
        cases
            .judge(&[transcript])
            .remove(0)
            .failed
            .map(|failed| failed.problem)
    };
    assert_eq!(problem("incomplete", json!({"gave_up": "no"})), None);
    assert_says(
        &problem("incomplete", json!({"returned": {}})).unwrap(),
        "Raise replan.GiveUp",
    );
    let forgotten = problem("complete", json!({"returned": null})).unwrap();
    assert!(
        forgotten
            .ends_with("It returned None, and not a dict with “price”, “warranty” and “total”."),
        "{forgotten}"
    );
}

#[test]
fn a_booking_that_is_made_three_times_is_not_said_to_be_made_twice() {
    let told = |offers: &[&str]| problem(&booking(offers, json!({"returned": null}))).unwrap();
    assert_says(&told(&["flight"; 2]), "book_flight took effect twice");
    assert_says(
        &told(&["flight"; 3]),
        "book_flight took effect more than once",
    );
}
