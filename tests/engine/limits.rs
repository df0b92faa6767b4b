use crate::support::*;
use replan::formats::read;
use replan::run::Outcome;
use serde_json::json;

fn chain_listed_backwards(steps: usize) -> String {
    let later = (2..=steps)
        .rev()
        .map(|step| format!("E{step} = calculator('#E{} + 1')\n", step - 1));
    later.chain(["E1 = calculator('1')".into()]).collect()
}

#[test]
fn the_largest_plan_runs_on_a_small_stack() {
    let work = || {
        run(
            json!({"plan": chain_listed_backwards(10_000)}),
            json!("replanning"),
        )
    };
    let lane = std::thread::Builder::new()
        .stack_size(512 * 1024)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
    assert_eq!(&*lane.trace.results[9_999].output.value.plain(), "10000");
}

#[test]
fn beyond_a_limit_the_refusal_names_it() {
    let nested = |depth: usize| format!("A = t({}{})", "[".repeat(depth), "]".repeat(depth));
    let long = |bytes: usize| format!("A = t('{}')", "x".repeat(bytes));
    assert!(read(&nested(64)).is_ok() && read(&long(65_536)).is_ok());
    for (text, limit) in [
        (chain_listed_backwards(10_001), "10,000 steps"),
        (" ".repeat(2 * 1024 * 1024 + 1), "2 MB"),
        (nested(65), "64"),
        (long(65_537), "64 KB"),
    ] {
        assert_says(&read(&text).unwrap_err().message, limit);
    }
}

#[test]
fn a_value_cannot_double_its_way_past_the_limit() {
    let plan: String = (1..40)
        .map(|step| format!("E{step} = lookup_status('#E{0}#E{0}')\n", step - 1))
        .collect();
    let lane = run(
        json!({"plan": format!("E0 = lookup_status('x')\n{plan}")}),
        json!("replanning"),
    );
    assert_says(&lane.text(), "64 KB");
}

#[test]
fn a_run_gives_up_at_the_call_limit() {
    let plan: String = (0..1_000)
        .map(|step| format!("E{step} = get_price('{step}')\n"))
        .collect();
    let outage = json!([{"before_call": 1, "fail": "get_price", "as": "transient"}]);
    let lane = run(
        json!({"plan": plan, "changes": outage}),
        json!({"retries": 100}),
    );
    assert_eq!(
        (outcome(&lane), lane.trace.calls().count()),
        (Outcome::GaveUp, 100_000)
    );
}
