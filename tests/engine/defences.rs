//! Quiet faults, what each defence does about them, and how the judge sees it.

use crate::support::*;
use engine::narration::{Lane, Summary};
use engine::run::Outcome::*;
use engine::world::Instant;
use serde_json::{Value, json};

fn fault(tool: &str, how: &str, times: Option<u32>) -> Value {
    json!({"before_call": 1, "fail": tool, "as": how, "times": times})
}

fn trip(changes: &[Value], policy: Value) -> Lane {
    run(json!({"extends": "trip", "changes": changes}), policy)
}

fn lamp(changes: &[Value], policy: Value) -> Lane {
    run(
        json!({"extends": "second-source", "changes": changes}),
        policy,
    )
}

fn charged(lane: &Lane) -> String {
    lane.trace
        .effects
        .records_at(&lane.scenario.records, Instant::END)
        .value("card", "charged")
        .plain()
        .to_string()
}

fn tools(lane: &Lane) -> String {
    lane.trace
        .calls()
        .map(|(_, call)| &*call.tool)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_lost_reply_is_paid_twice_without_a_key_or_a_look() {
    let lost = [fault("book_hotel", "lost_reply", Some(1))];
    for (policy, wanted, total) in [
        (json!({}), Wrong, "1090"),
        (json!({"idempotency_keys": true}), Complete, "790"),
        (json!({"read_back": true}), Complete, "790"),
        (json!({"retries": 0, "undo": true}), RolledBack, "0"),
    ] {
        let lane = trip(&lost, policy);
        assert_eq!((outcome(&lane), &*charged(&lane)), (wanted, total));
        assert_says(&lane.text(), "really: it went through");
    }
}

#[test]
fn the_goal_can_be_met_by_an_executor_that_saw_only_time_outs() {
    let lane = trip(
        &[fault("book_car", "lost_reply", None)],
        json!({"idempotency_keys": true}),
    );
    assert_eq!(
        (outcome(&lane), calls(&lane).matches('!').count()),
        (Complete, 3)
    );
}

#[test]
fn undoing_runs_backwards_over_what_may_have_happened_and_goes_on_after_a_failure() {
    let faults = [
        fault("book_car", "transient", None),
        fault("cancel_hotel", "permanent", None),
    ];
    let lane = trip(&faults, json!({"undo": true, "retries": 0}));
    assert_eq!(
        tools(&lane),
        "book_flight book_hotel book_car cancel_car cancel_hotel cancel_flight"
    );
    assert_eq!((outcome(&lane), &*charged(&lane)), (Wrong, "300"));
    assert_says(
        &Summary::of(&lane).unwrap().reason,
        "half done: the hotel is booked, but",
    );
}

#[test]
fn a_field_that_an_action_fills_goes_by_what_took_effect() {
    let refund = |how, policy| {
        outcome(&run(
            json!({"extends": "refund-lost-reply", "changes": [fault("issue_refund", how, Some(1))]}),
            policy,
        ))
    };
    assert_eq!(
        refund("lost_reply", json!({"preset": "blind", "retries": 0})),
        Complete
    );
    assert_eq!(refund("lost_reply", json!("blind")), Wrong);
    assert_eq!(refund("no_effect", json!("blind")), Wrong);
    assert_eq!(refund("no_effect", json!({"read_back": true})), Complete);
}

#[test]
fn a_second_source_outlasts_a_passing_lie_and_stops_at_a_lasting_one() {
    let careful = || json!({"cross_check": true, "fallback": true});
    assert_eq!(
        outcome(&lamp(&[fault("shop_price", "wrong", Some(1))], json!({}))),
        Wrong
    );
    assert_eq!(
        outcome(&lamp(&[fault("shop_price", "wrong", Some(1))], careful())),
        Complete
    );
    let lane = lamp(&[fault("supplier_price", "wrong", None)], careful());
    assert_eq!(
        (outcome(&lane), &*tools(&lane)),
        (
            Incomplete,
            "shop_price supplier_price shop_price supplier_price"
        )
    );
}

#[test]
fn falling_back_tries_each_provider_once() {
    let down = [
        fault("shop_price", "permanent", None),
        fault("supplier_price", "permanent", None),
    ];
    let lane = lamp(&down, json!({"fallback": true, "budget": 9}));
    assert_eq!((outcome(&lane), lane.trace.replans()), (Incomplete, 1));
    assert_eq!(
        outcome(&lamp(&down[..1], json!({"fallback": true}))),
        Complete
    );
}

#[test]
fn a_criterion_is_run_only_if_it_is_code_and_there_is_a_critic() {
    let ends = |criterion: &str, policy| {
        let plan = format!("P = shop_price() done '{criterion}' | T = calculator('#P * 3')");
        outcome(&run(
            json!({"extends": "second-source", "plan": plan}),
            policy,
        ))
    };
    assert_eq!(ends("price > 20", json!({})), Incomplete);
    assert_eq!(ends("price > 20", json!({"fallback": true})), Complete);
    assert_eq!(ends("price > 20", json!("blind")), Wrong);
    assert_eq!(ends("weight > 20", json!({})), Wrong);
    assert_eq!(ends("the price is > 20", json!({})), Wrong);
}

#[test]
fn a_wave_goes_out_together_and_is_decided_afterwards() {
    let lane = run(
        json!({"extends": "discontinued-sku"}),
        json!({"parallel": true}),
    );
    let starts: Vec<u64> = lane.trace.calls().map(|(_, call)| call.ticks.0).collect();
    assert_eq!((starts, lane.trace.replans()), (vec![0, 0, 0, 1, 1, 2], 1));
    assert_eq!(
        (lane.wave_of(2), lane.wave_of(lane.last_moment() - 1)),
        (vec![1, 2, 3], vec![])
    );
}

#[test]
fn an_empty_read_back_counts_only_for_the_fields_that_the_action_writes() {
    let calls = |write: Value, changes: &[Value]| {
        let world = json!({"version": 1, "title": "Seats", "records": {"seat": {"holder": null}},
            "tools": {"act": {"write": write, "key": "seat", "check": "who"}, "who": {"read": ["holder"], "key": "seat"}},
            "goal": {"text": "Do it."}, "plan": "A = act('seat')", "changes": changes});
        let lane = run(world, json!({"read_back": true}));
        assert_eq!(lane.trace.verdict().unwrap().outcome, Complete);
        let calls = lane.trace.events.iter().filter_map(|event| event.call());
        Vec::from_iter(calls.map(|call| &*call.tool)).join(" ")
    };
    assert_eq!(calls(json!({"holder": null}), &[]), "act who");
    assert_eq!(calls(json!({"cleaned": true}), &[]), "act who");
    let hollow = [fault("act", "no_effect", Some(1))];
    assert_eq!(calls(json!({"holder": "Ana"}), &hollow), "act who act who");
}

#[test]
fn an_undo_is_retried_even_where_a_step_would_be_replanned() {
    let changes = [
        fault("book_car", "permanent", None),
        fault("cancel_hotel", "transient", Some(1)),
    ];
    let lane = trip(&changes, json!({"undo": true, "replan_on_transient": true}));
    assert_eq!((outcome(&lane), &*charged(&lane)), (RolledBack, "0"));
}

#[test]
fn a_crash_in_a_wave_does_not_wind_the_clock_back() {
    let world =
        json!({"extends": "healthy-shop", "changes": [{"before_call": 2, "crash": "between"}]});
    let lane = run(world, json!({"parallel": true}));
    let starts = Vec::from_iter(lane.trace.calls().map(|(_, call)| call.ticks.0));
    assert_eq!(starts, [0, 1, 1, 1, 2]);
}
