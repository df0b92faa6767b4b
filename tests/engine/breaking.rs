//! Changes during a run, edits to the world, and the scenarios that compare policies.

use crate::support::*;
use replan::data::Value;
use replan::present::{Arrival, markers};
use replan::present::{Lane, Marker};
use replan::run::Outcome::*;
use replan::scenario::{Scenario, Standing};
use serde_json::json;

fn lanes(name: &str) -> [Lane; 2] {
    let world = scenario(json!(name));
    [0, 1].map(|side| lane(&world, world.lanes[side]))
}

fn calls_of(lane: &Lane, tool: &str) -> usize {
    lane.trace
        .calls()
        .filter(|(_, call)| *call.tool == *tool)
        .count()
}

#[test]
fn each_scenario_shows_its_lesson() {
    assert_eq!(
        lanes("retired-after-pricing").each_ref().map(outcome),
        [Wrong, Complete]
    );
    let paid = lanes("paid-enrichment");
    assert_eq!(
        paid.each_ref()
            .map(|lane| (calls_of(lane, "enrich_customer"), lane.trace.replans())),
        [(4, 3), (1, 3)]
    );
    let limited = lanes("rate-limit-loop");
    assert_eq!(
        limited
            .each_ref()
            .map(|lane| (outcome(lane), lane.trace.replans())),
        [(GaveUp, 6), (Complete, 3)]
    );
    let flaky = lanes("flaky-tool");
    assert_eq!(
        flaky
            .each_ref()
            .map(|lane| (lane.trace.calls().count(), lane.trace.replans())),
        [(10, 2), (6, 0)]
    );
    assert_says(
        &lanes("replacement-loop")[1].text(),
        "The replacements form a loop",
    );
}

#[test]
fn a_marker_appears_just_before_its_call_or_says_that_it_never_came() {
    let fail = |call: usize| json!({"before_call": call, "fail": "lookup_status", "as": "empty"});
    let bench = bench(json!({"changes": [fail(3), fail(5)]}));
    let [blind, replanning] = &bench.comparison.lanes;
    assert_eq!(markers(blind, 1), []);
    assert_eq!(
        markers(replanning, 2),
        [Marker {
            change: 0,
            before_moment: 3,
            arrival: Arrival::Came
        }]
    );
    assert_eq!(
        markers(blind, 5)[1],
        Marker {
            change: 1,
            before_moment: 5,
            arrival: Arrival::NeverCame
        }
    );
    assert_eq!(
        [0, 2, 3, 7].map(|moment| bench.comparison.call_after(moment)),
        [1, 3, 3, 5]
    );
    assert_says(
        &caption(&bench.comparison, 3).body,
        "The blind executor's world has just changed",
    );
}

#[test]
fn the_earlier_outcome_is_the_one_before_a_whole_burst_of_edits() {
    let mut bench = bench(json!({}));
    for price in ["5", "59"] {
        let mut setup = bench.setup().clone();
        setup.scenario_mut().records[NEW]["price"] = Value::Number(price.into());
        bench.commit(setup, Some(1));
    }
    assert_eq!(
        bench.earlier[1].as_ref().unwrap().in_brief(),
        "complete, $93.22"
    );
    bench.undo();
    assert_eq!(bench.earlier, [None, None]);
}

#[test]
fn typed_values_keep_their_kind() {
    let shop = scenario(json!({}));
    let price = |typed: &str| shop.value_from("price", &Value::Null, typed);
    assert_eq!(price(" 59.90 "), Ok(Value::Number("59.90".into())));
    assert_eq!(price(""), Ok(Value::Null));
    for typed in ["$59", "1,5", "'5'", "5.", "true"] {
        assert_says(&price(typed).unwrap_err(), "is not a number");
    }
    assert_says(&price("-5").unwrap_err(), "below zero");
    assert_says(&price("1e99").unwrap_err(), "beyond the range");
    assert_eq!(
        shop.value_from("warranty", &Value::Null, "12"),
        Ok(Value::text("12"))
    );
}

#[test]
fn edits_leave_a_world_that_reads_back() {
    let mut shop = Scenario::clone(&scenario(
        json!({"changes": [{"before_call": 2, "set": NEW, "field": "price", "value": 1}]}),
    ));
    shop.set_standing(&OLD.into(), Standing::Live);
    assert_eq!(shop.records[OLD], shop.records[NEW]);
    assert_says(&shop.add_record(" SKU-GLX-EB").unwrap_err(), "is taken");
    shop.records.shift_remove(NEW);
    shop.drop_orphaned_changes();
    assert_eq!((shop.changes.len(), shop.validate()), (0, Ok(())));
}

#[test]
fn a_restart_does_not_quote_what_it_has_forgotten() {
    let world =
        json!({"extends": "paid-enrichment", "changes": [{"before_call": 2, "retire": "C-1042"}]});
    assert_eq!(
        outcome(&run(world, json!({"preset": "restart", "budget": 3}))),
        Incomplete
    );
}

#[test]
fn a_run_that_could_not_have_known_says_so() {
    let late =
        bench(json!({"changes": [{"before_call": 5, "set": NEW, "field": "price", "value": 1}]}))
            .comparison;
    assert_says(
        &caption(&late, late.last_moment()).body,
        "after its last look: before call 5, SKU-GLX-EB: price becomes 1",
    );
    assert_eq!(
        bench(json!("retired-after-pricing")).comparison.lanes[0].unseen,
        None
    );
}
