//! Runs that look finished and are not, and sound runs that look odd.

use crate::support::*;
use engine::critic::Rule;
use engine::narration::trace_line;
use engine::narration::{Arrival, Lane, markers};
use engine::run::Outcome::*;
use engine::run::{Answer, Ask};
use serde_json::{Value, json};

const LOOKUPS: &str = "A = get_enrollment() | B = search_docs()";

/// The refund desk with a second student, and a way to take a refund back.
fn desk(rest: &str, changes: Value) -> Value {
    let mut world = as_json(&scenario(json!("refund")));
    world["records"]["s-999"] = world["records"]["s-204"].clone();
    world["tools"]["take_back"] = json!({"write": {"refunded": false}, "key": "student"});
    world["plan"] = json!(format!("{LOOKUPS} | {rest}"));
    world["changes"] = changes;
    world
}

fn blind(rest: &str) -> Lane {
    run(desk(rest, json!([])), json!("blind"))
}

fn reason(lane: &Lane) -> String {
    Summary::of(lane).unwrap().reason
}

#[test]
fn an_action_is_made_from_all_that_it_waits_for() {
    assert_eq!(
        outcome(&blind(
            "C = 'Weigh it up' after A, B | D = issue_refund() after C"
        )),
        Complete
    );
    assert_eq!(
        outcome(&blind(
            "C = get_contact() after A, B | D = issue_refund() after C"
        )),
        Complete
    );
    assert_eq!(
        outcome(&blind(
            "C = get_contact() after A | D = issue_refund() after C"
        )),
        Incomplete
    );
}

#[test]
fn an_action_on_a_stranger_is_wrong() {
    let lane = blind("C = issue_refund() after A, B | D = issue_refund('s-999') after C");
    assert_eq!(outcome(&lane), Wrong);
    assert_says(&reason(&lane), "s-999");
}

#[test]
fn the_judge_finds_a_repeat_that_the_critic_lets_through() {
    let world = desk(
        "C = issue_refund() after A, B | D = send_email('s-204', 'Hi') | E = send_email(message='Hi', student='s-204') after D",
        json!([]),
    );
    let lane = run(world, json!("blind"));
    assert!(
        lane.trace.versions[0]
            .findings
            .iter()
            .all(|finding| finding.rule() != Rule::RedundantStep)
    );
    assert_eq!(outcome(&lane), Wrong);
}

#[test]
fn a_reversed_action_fills_no_field() {
    let lane = blind("C = issue_refund() after A, B | D = take_back() after C");
    assert_eq!(outcome(&lane), Incomplete);
    assert_says(&reason(&lane), "undone by a later step");
}

#[test]
fn an_action_is_judged_by_the_world_in_which_it_was_taken() {
    let closes_before = |call: usize| {
        let change = json!([{"before_call": call, "set": "s-204", "field": "within_14_days", "value": false}]);
        outcome(&run(
            desk(
                "C = issue_refund() after A, B | D = get_contact() after C",
                change,
            ),
            json!("blind"),
        ))
    };
    assert_eq!([closes_before(3), closes_before(4)], [Wrong, Complete]);
}

#[test]
fn a_failed_action_does_not_look_finished() {
    let change = json!([{"before_call": 2, "retire": "s-204"}]);
    assert_eq!(
        outcome(&run(
            desk("C = issue_refund() after A, B", change),
            json!("blind")
        )),
        Incomplete
    );
}

#[test]
fn a_step_is_redundant_unless_something_could_have_changed_its_answer() {
    let is_flagged = |rest: &str| {
        let findings = &checked(&scenario(desk(rest, json!([])))).findings;
        findings
            .iter()
            .any(|finding| finding.rule() == Rule::RedundantStep)
    };
    assert!(is_flagged(
        "C = get_contact('s-204') | D = get_contact(student='s-204')"
    ));
    assert!(is_flagged("C = issue_refund() | D = issue_refund('s-204')"));
    assert!(!is_flagged(
        "C = get_contact('s-204') | D = get_contact('s-204') after C"
    ));
    assert!(!is_flagged(
        "C = get_contact('s-204') | D = take_back() | E = 'Wait' after D | F = get_contact('s-204') after E"
    ));
    assert!(!is_flagged("C = get_enrollment()"));
}

#[test]
fn a_comma_that_may_separate_thousands_fails_the_call() {
    let text = |expression: &str| {
        run(
            json!({"plan": format!("A = calculator('{expression}')")}),
            json!("blind"),
        )
        .text()
    };
    assert_says(&text("min(12,500)"), "thousands");
    assert_says(&text("min(12, 500)"), "-> $12.00");
    assert_says(&text("max(12,5000)"), "-> $5000.00");
}

#[test]
fn an_approval_shows_what_will_really_be_paid() {
    let change = json!([{"before_call": 3, "set": "s-204", "field": "paid", "value": "₹99,999"}]);
    let lane = attended(
        &scenario(json!({"extends": "refund", "changes": change})),
        policy(json!("blind")),
        &[],
    );
    let Ask::Approval { effect, .. } = &lane.trace.question().unwrap().ask else {
        panic!("no approval")
    };
    assert_eq!(effect.as_deref(), Some("refunded ₹99,999"));
}

#[test]
fn declining_and_then_saying_done_is_a_stop() {
    let (world, learner) = (
        scenario(json!("refund")),
        policy(json!({"decider": "learner"})),
    );
    let mut inputs = Vec::new();
    for answer in [
        Answer::Continue,
        Answer::Continue,
        Answer::Decline,
        Answer::Done,
    ] {
        let lane = attended(&world, learner, &inputs);
        inputs.push(lane.trace.question().unwrap().answer(answer, ""));
    }
    assert_eq!(outcome(&attended(&world, learner, &inputs)), Stopped);
}

#[test]
fn a_change_to_a_record_that_is_not_there_yet_says_that_it_had_no_effect() {
    let changes = json!([
        {"before_call": 3, "retire": NEW, "replaced_by": "NEXT", "new_record": {"price": 1}},
        {"before_call": 2, "set": "NEXT", "field": "price", "value": 2},
    ]);
    let lane = run(json!({"changes": changes}), json!("blind"));
    let arrivals: Vec<Arrival> = markers(&lane, usize::MAX)
        .iter()
        .map(|marker| marker.arrival)
        .collect();
    assert_eq!(arrivals, [Arrival::Came, Arrival::HadNoEffect]);
}

#[test]
fn results_thrown_away_by_a_restart_are_wasted() {
    let lanes = analyse(json!("paid-enrichment")).comparison.lanes.clone();
    assert_eq!(
        lanes.map(|lane| lane.state_at(usize::MAX).counts.wasted),
        [6, 3]
    );
}

#[test]
fn reflection_does_not_praise_a_draft_that_does_not_exist() {
    let plan = scenario(json!("revenue-dip"))
        .plan
        .lines()
        .filter(|line| !line.starts_with("6 "))
        .collect::<Vec<_>>()
        .join("\n");
    let lane = run(
        json!({"extends": "revenue-dip", "plan": plan}),
        json!({"reflect": true}),
    );
    assert_says(&lane.text(), "There is no draft");
}

#[test]
fn the_remarks_follow_the_run() {
    let notes = |lane: &Lane, moment: usize| {
        trace_line(lane, moment)
            .lines()
            .skip(1)
            .collect::<String>()
            .trim()
            .to_owned()
    };
    let [blind, replanning] = ["blind", "replanning"].map(|preset| run(json!({}), json!(preset)));
    assert_eq!(
        notes(&blind, 2),
        "fed back as an observation (Part 2), but the plan still names a dead SKU"
    );
    assert_eq!(notes(&replanning, 2), "");
    assert_says(
        &Summary::of(&blind).unwrap().remark.unwrap(),
        "had no way to change its plan",
    );
    assert_eq!(
        Summary::of(&replanning).unwrap().remark.unwrap(),
        "It made 1 replan: it rewrote E2 and E3, and reused what E1 had found."
    );
    assert_eq!(
        Summary::of(&run(json!("healthy-shop"), json!("blind")))
            .unwrap()
            .remark,
        None
    );
}

#[test]
fn a_chain_that_is_met_from_its_middle_is_no_loop() {
    let records = json!({"W": {"replaced_by": "X"}, "X": {"replaced_by": "Y"}, "Y": {"price": 1}});
    let world = json!({"extends": "healthy-shop", "records": records, "goal": {"text": "Ask."}, "plan": "A = get_price('X')\nB = get_price('W')"});
    let text = run(world, json!({"budget": 5})).text();
    assert!(
        text.contains("get_price('Y')") && !text.contains("loop"),
        "{text}"
    );
}

#[test]
fn a_reason_says_nothing_that_the_trace_contradicts() {
    let reason = |world: Value, policy: Value| run(world, policy).text();
    let no_car = json!({"before_call": 1, "fail": "book_car", "as": "permanent"});
    let undone = run(
        json!({"extends": "trip", "goal": {"text": "Go."}, "changes": [no_car]}),
        json!("careful"),
    );
    assert!(
        !Summary::of(&undone)
            .unwrap()
            .reason
            .contains("F, H and C did not finish")
    );
    let changes = json!([{"before_call": 4, "crash": "between"}, {"before_call": 4, "fail": "get_revenue", "as": "permanent"}]);
    let restarted = reason(
        json!({"extends": "revenue-dip", "changes": changes}),
        json!({}),
    );
    assert!(!restarted.contains("3 never ran"), "{restarted}");
}
