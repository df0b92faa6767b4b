//! The page's words about a run, held against the world's own records.

use crate::support::*;
use engine::explore::{Kinds, Sweep};
use engine::narration::{Comparison, Lane, LaneName, Look, Route, Row, Shape, policy_name};
use engine::run::{Call, Outcome, Purpose};
use engine::scenario::{Preset, Scenario, Setting, builtins};
use engine::world::{Deception, Instant};
use replan::features::sharing::svg;
use serde_json::{Value, json};
use std::sync::Arc;

fn both(scenario: &Arc<Scenario>) -> Comparison {
    Comparison::new(
        scenario
            .lanes
            .map(|policy| lane(scenario, policy.unattended())),
    )
}

/// Every built-in, by itself and with an even sample of its sweep's faults.
fn worlds() -> impl Iterator<Item = Arc<Scenario>> {
    const FAULTS_EACH: usize = 40;
    builtins().iter().flat_map(|(_, scenario)| {
        let sweep = Sweep::new(
            scenario.clone(),
            checked(scenario),
            &scenario.lanes[..],
            Kinds::All,
            usize::MAX,
        );
        let sample = (0..sweep.singles()).step_by(sweep.singles() / FAULTS_EACH + 1);
        let broken = sample.map(move |single| {
            let mut broken = Scenario::clone(scenario);
            broken.changes.push(sweep.fault(single));
            Arc::new(broken)
        });
        [scenario.clone()].into_iter().chain(broken)
    })
}

/// Found by comparing the records, and not from the list of effects that the narration reads.
fn changed_records(lane: &Lane, call: &Call) -> bool {
    let at = |instant| {
        Vec::from_iter(
            lane.trace
                .effects
                .records_at(&lane.scenario.records, instant)
                .iter(),
        )
    };
    at(Instant::before_call(call.number)) != at(Instant::after_call(call.number))
}

#[test]
fn what_is_said_of_a_call_is_what_the_records_show() {
    let mut heard = std::collections::BTreeSet::new();
    for lane in worlds().flat_map(|world| both(&world).lanes) {
        for (moment, event) in lane.trace.events.iter().enumerate() {
            let (Some(call), row) = (event.call(), Row::of(&lane, moment)) else {
                continue;
            };
            let Shape::Arrows(arrows) = &row.shape else {
                panic!("{row:?}")
            };
            let (changed, deception) = (
                changed_records(&lane, call),
                lane.trace.effects.deceptions.get(&call.number),
            );
            let acted = lane.trace.took_effect(call);
            let was_done_before = || {
                lane.trace.calls().any(|(_, other)| {
                    other.number < call.number
                        && (&other.tool, &other.args) == (&call.tool, &call.args)
                        && lane.trace.took_effect(other)
                })
            };
            let claims = [
                ("takes effect", acted),
                ("is undone", acted && call.purpose == Purpose::Undo),
                ("works, but", acted && call.reply.is_err()),
                ("takes effect again", acted && was_done_before()),
                ("nothing happens", !changed && call.reply.is_ok()),
                ("nothing changes", !changed && was_done_before()),
                (
                    "false answer",
                    matches!(deception, Some(Deception::Untrue(_))),
                ),
                (" fails", call.reply.is_err() && !changed),
                ("times out", call.reply.is_err() && !changed),
            ];
            for (words, is_true) in claims
                .into_iter()
                .filter(|(words, _)| row.headline.text.contains(words))
            {
                assert!(is_true, "“{}” in:\n{}", row.headline.text, lane.text());
                heard.insert(words);
            }
            let shows_a_change = arrows.chip.as_ref().is_some_and(|(_, text)| {
                !text.contains("no change") && !text.starts_with("really")
            });
            assert!(
                shows_a_change || !changed,
                "a change has no chip in:\n{}",
                lane.text()
            );
            assert!(
                acted || !shows_a_change,
                "a chip has no change in:\n{}",
                lane.text()
            );
            assert!(
                arrows.route != Route::NeverArrived || !acted,
                "{}",
                lane.text()
            );
        }
    }
    assert_eq!(heard.len(), 9, "each claim is made somewhere: {heard:?}");
}

#[test]
fn a_change_is_blamed_only_if_the_run_ends_otherwise_without_it() {
    let mut blamed = 0;
    for world in worlds() {
        for told in both(&world).lanes {
            let is_blamed = Summary::of(&told)
                .unwrap()
                .reason
                .contains("No reply showed this change");
            let Some(change) = told.unseen.filter(|_| is_blamed) else {
                continue;
            };
            let mut without = Scenario::clone(&world);
            without.changes.remove(change);
            assert_ne!(
                outcome(&lane(&Arc::new(without), told.trace.policy)),
                outcome(&told)
            );
            blamed += 1;
        }
    }
    assert!(blamed > 10, "{blamed}");
}

#[test]
fn a_headline_is_short_and_has_no_left_or_right() {
    for (name, scenario) in builtins() {
        let runs = both(scenario);
        for moment in 0..=runs.last_moment() {
            let headline = caption(&runs, moment).headline;
            assert!(
                headline.split(' ').count() <= 19 && !headline.contains(" lane"),
                "{name}: {headline}"
            );
        }
    }
}

fn with_change(name: &str, change: Value) -> Comparison {
    let mut world = as_json(&scenario(json!(name)));
    let mut changes = world["changes"].as_array().cloned().unwrap_or_default();
    changes.push(change);
    world["changes"] = json!(changes);
    both(&scenario(world))
}

fn headlines(lane: &Lane) -> String {
    Vec::from_iter((0..=lane.last_moment()).map(|moment| Row::of(lane, moment).headline.text))
        .join("\n")
}

#[test]
fn an_undo_is_told_by_what_it_did() {
    let undo = |outage| {
        with_change(
            "trip-sold-out",
            json!({"before_call": 1, "fail": "cancel_flight", "as": outage, "times": 1}),
        )
        .lanes[1]
            .clone()
    };
    let (lost, hollow) = (undo("lost_reply"), undo("no_effect"));
    assert_says(
        &headlines(&lost),
        "the undo of F works, but its reply is lost",
    );
    assert_eq!(
        (cards_at(&lost, usize::MAX)[0].word, outcome(&lost)),
        ("undone", Outcome::RolledBack)
    );
    assert_says(
        &headlines(&hollow),
        "the undo of F says “cancelled”, but nothing happens",
    );
    assert_eq!(
        (cards_at(&hollow, usize::MAX)[0].word, outcome(&hollow)),
        ("done", Outcome::Wrong)
    );
}

#[test]
fn a_result_names_what_the_records_show() {
    let result = |runs: Comparison, side: usize| {
        let summary = Summary::of(&runs.lanes[side]).unwrap();
        format!(
            "{} {}",
            summary.figure("quote").unwrap_or_default(),
            summary.reason
        )
    };
    let builtin = |name: &str| both(&scenario(json!(name)));
    assert_says(
        &result(builtin("discontinued-sku"), 0),
        "No quote The price, warranty and total are missing.",
    );
    assert_says(
        &result(builtin("trip-lost-reply"), 0),
        "$1,090 book_hotel took effect twice",
    );
    assert_says(
        &result(builtin("trip-sold-out"), 0),
        "$400 The job is half done: the flight is booked, but the hotel is not booked.",
    );
    let dearer = json!({"before_call": 2, "set": "flight", "field": "price", "value": 440});
    assert_says(
        &result(with_change("trip-sold-out", dearer), 1),
        "the card is charged -$40",
    );
}

#[test]
fn a_missing_value_names_the_step_that_was_to_give_it() {
    let problems = |lane: &Lane| {
        Vec::from_iter(
            Summary::of(lane)
                .unwrap()
                .entries
                .into_iter()
                .filter_map(|entry| entry.problem),
        )
    };
    assert_eq!(
        problems(&both(&scenario(json!("refund-tool-down"))).lanes[1]),
        ["step 3 failed"]
    );
    let mut moon = as_json(&scenario(json!("moon-search-down")));
    moon["changes"][0]["before_call"] = json!(1);
    let problems = problems(&both(&scenario(moon)).lanes[0]);
    assert_eq!(
        problems[problems.len() - 2..],
        ["step 3 failed", "step 4 failed"]
    );
}

#[test]
fn the_counts_tell_checks_undos_and_repeats_apart() {
    let counts = |name: &str| {
        both(&scenario(json!(name)))
            .lanes
            .map(|lane| lane.state_at(usize::MAX).counts)
            .map(|counts| (counts.rounds, counts.wasted, counts.repeated))
    };
    assert_eq!(counts("trip")[1], (6, 0, 0));
    assert_eq!(counts("trip-sold-out")[1], (3, 2, 0));
    assert_eq!(counts("trip-lost-reply"), [(4, 1, 1), (4, 1, 0)]);
    for name in ["second-source", "trip-never-booked"] {
        assert_eq!((counts(name)[1].1, counts(name)[1].2), (1, 0), "{name}");
    }
}

#[test]
fn lanes_are_named_by_their_difference() {
    let names = |one: Value, other: Value| {
        LaneName::of_pair([policy(one), policy(other)]).map(|name| name.title)
    };
    assert_eq!(
        names(json!("blind"), json!("replanning")),
        ["Blind executor", "Replanning executor"]
    );
    assert_eq!(
        names(json!({}), json!({"idempotency_keys": true})),
        ["Without idempotency keys", "With idempotency keys"]
    );
    assert_eq!(
        names(json!({"budget": 1}), json!({"budget": 3})),
        ["Budget 1", "Budget 3"]
    );
    assert_eq!(
        names(json!({}), json!("careful")),
        ["Without defences", "With 5 defences"]
    );
    assert_eq!(names(json!({}), json!({})), ["First lane", "Second lane"]);
    assert_eq!(
        policy_name(&policy(json!({"undo": true}))),
        "Replanning, with undo"
    );
    for setting in Setting::all().filter(|setting| {
        matches!(
            setting.get(&Preset::Blind.policy()),
            engine::scenario::SettingValue::Flag(_)
        )
    }) {
        assert!(
            !setting.info().lane_names.contains(&""),
            "{setting:?} needs lane names"
        );
    }
}

#[test]
fn a_fault_at_a_step_meets_that_call_however_a_lane_numbers_it() {
    let runs = with_change(
        "trip",
        json!({"at_step": "H", "fail": "book_hotel", "as": "lost_reply", "times": 1}),
    );
    let lost = runs
        .lanes
        .each_ref()
        .map(|lane| Vec::from_iter(lane.trace.effects.deceptions.keys().copied()));
    assert_eq!(lost, [[2], [3]]);
    let second_try = with_change(
        "discontinued-sku",
        json!({"at_step": "E2", "attempt": 2, "fail": "get_price", "as": "transient", "times": 1}),
    );
    assert_eq!(calls(&second_try.lanes[1]), "E1 E2! E2! E2 E3 E4");
    assert_says(
        &file_refusal(r#"{"extends": "trip", "changes": [{"at_step": "H", "retire": "car"}]}"#),
        "“at_step” needs “fail”",
    );
}

#[test]
fn a_picture_shows_the_verdict_and_what_really_happened() {
    let hollow = both(&scenario(json!("trip-never-booked"))).lanes[0].clone();
    let picture = svg(&hollow, usize::MAX).unwrap();
    for words in ["H book_hotel: did nothing", "no change", "Wrong: $490"] {
        assert_says(&picture, words);
    }
    assert_eq!(cards_at(&hollow, usize::MAX)[1].look, Look::Stale);
    assert!(
        !svg(&hollow, 1).unwrap().contains("Wrong"),
        "the future is hidden"
    );
}

#[test]
fn a_long_fraction_is_shortened_for_display_only() {
    let moon = both(&scenario(json!("moon"))).lanes[1].clone();
    assert_says(&moon.text(), "356400 / 20.8972… / 1000");
    assert_says(
        &moon.trace.calls().last().unwrap().1.args[0].value.plain(),
        "20.897234832851836",
    );
}
