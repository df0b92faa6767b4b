use crate::support::*;
use replan::present::{Look, layout::Layout, level_summaries};
use serde_json::json;

#[test]
fn the_runs_part_at_the_first_differing_call_or_decision() {
    let parting = |name: &str| bench(json!(name)).comparison.first_difference;
    assert_eq!(
        [
            parting("discontinued-sku"),
            parting("broken-draft"),
            parting("healthy-shop")
        ],
        [Some(3), Some(1), None]
    );
}

#[test]
fn captions_follow_the_plan_and_the_world() {
    let records =
        json!({"TEA": {"replaced_by": "CHAI"}, "CHAI": {"price": 10, "warranty": "none"}});
    let plan = "cost = get_price() | cover = get_warranty() | sum = calculator('#cost * 1.18')";
    let comparison =
        bench(json!({"facts": {"sku": "TEA"}, "records": records, "plan": plan})).comparison;
    assert_says(
        &caption(&comparison, 2).body,
        "switches cost and cover to CHAI",
    );
    assert_says(
        &caption(&comparison, comparison.last_moment()).headline,
        "$11.80",
    );
}

#[test]
fn cards_show_the_rewrite_and_what_was_kept() {
    let lane = run(json!("discontinued-sku"), json!("replanning"));
    let cards = cards_at(&lane, 3);
    assert_eq!(
        [0, 1, 2, 3].map(|step| cards[step].look),
        [Look::Kept, Look::Revised, Look::Revised, Look::Plain]
    );
    let swap = cards[1].swap.as_ref().unwrap();
    assert_eq!(
        (swap.old.as_deref(), swap.new.as_deref()),
        (Some(OLD), Some(NEW))
    );
}

#[test]
fn a_cycle_is_a_ring_and_a_missing_step_is_a_ghost() {
    let layout = Layout::new(&bench(json!("broken-draft")).comparison.lanes[0], 0).unwrap();
    assert_eq!(layout.columns, [Some(1), None]);
    assert_eq!(layout.nodes[6].ghost.as_deref(), Some("B9"));
    let ring: Vec<bool> = layout
        .edges
        .iter()
        .filter(|edge| edge.on_cycle)
        .map(|edge| edge.tip().1)
        .collect();
    assert_eq!(ring, [false, true], "one arrow arrives on each side");
}

#[test]
fn hundreds_of_steps_become_a_summary_per_level() {
    let plan: String = (0..300)
        .map(|step| format!("E{step} = calculator('{step}')\n"))
        .collect();
    let bench = bench(json!({ "plan": plan }));
    assert!(Layout::new(&bench.comparison.lanes[0], 0).is_none());
    let lane = &bench.comparison.lanes[0];
    assert_eq!(
        level_summaries(lane, &lane.state_at(10))[0].tallies,
        [(Look::Good, "done", 10), (Look::Plain, "to do", 290)]
    );
}
