//! Policies compared over every fault.

use crate::support::*;
use replan::explore::{Kinds, Sweep};
use replan::export::ranking_csv;
use replan::present::{LaneAdvice, Ranking};
use replan::run::Outcome;
use replan::scenario::{Setting, Side};
use serde_json::{Value, json};

fn swept(description: Value) -> Sweep {
    let world = scenario(description);
    let mut sweep = Sweep::for_ranking(world.clone(), checked(&world), usize::MAX);
    while sweep.advance() {}
    sweep
}

#[test]
fn the_quiet_faults_come_after_the_others() {
    let trip = scenario(json!({"extends": "trip"}));
    let [loud, all] = [Kinds::Loud, Kinds::All].map(|kinds| {
        Sweep::new(
            trip.clone(),
            checked(&trip),
            &trip.lanes.0,
            kinds,
            usize::MAX,
        )
        .faults
    });
    assert_eq!((&all[..loud.len()], all.len() - loud.len()), (&loud[..], 8));
}

#[test]
fn the_counts_and_the_advice_are_what_plain_runs_give() {
    let sweep = swept(json!({"extends": "trip"}));
    assert_eq!(
        sweep.moments, 3,
        "careful makes six calls, and the others three"
    );
    let wrong_under = |settings: Value| {
        let ends_wrong = |case: &&_| {
            outcome(&run(
                json!({"extends": "trip", "changes": sweep.changes(**case)}),
                settings.clone(),
            )) == Outcome::Wrong
        };
        sweep.cases.iter().filter(ends_wrong).count()
    };
    let advice = LaneAdvice::of(&sweep, Side::Left).advice.unwrap();
    assert_eq!(advice.setting, Setting::Undo);
    assert_eq!(
        (advice.before.wrong, advice.after.wrong),
        (wrong_under(json!({})), wrong_under(json!({"undo": true})))
    );
    let ranking = Ranking::of(&sweep);
    assert_eq!(
        (&*ranking.rows[0].name, ranking.rows[0].standing.wrong),
        ("Careful", wrong_under(json!("careful")))
    );
}

#[test]
fn a_users_name_is_no_formula_in_the_csv() {
    let world = json!({"extends": "second-source", "changes": [], "plan": "P = '=cmd,\"x\"'()", "tools": {"=cmd,\"x\"": {"read": ["price"], "key": "sku"}}, "goal": {"fields": {"price": {"tool": "=cmd,\"x\""}}}});
    let csv = ranking_csv(&Ranking::of(&swept(world)));
    assert!(
        csv.starts_with("policy,right,unfinished,wrong,calls_per_run"),
        "{csv}"
    );
    assert_says(&csv, ",\"'=cmd,\"\"x\"\" gives a false answer");
}
