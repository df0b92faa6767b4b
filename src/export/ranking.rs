//! The table of policies as CSV.

use crate::data::Sheet;
use crate::present::{Expense, RankedPolicy, Ranking};
use serde::Serialize;

#[derive(Serialize)]
struct Row {
    policy: String,
    right: usize,
    unfinished: usize,
    wrong: usize,
    calls_per_run: String,
    cost_per_run: String,
    ticks_per_run: String,
    simplest_wrong_world: String,
}

pub fn ranking_csv(ranking: &Ranking) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for RankedPolicy {
        name,
        standing,
        simplest_wrong,
        ..
    } in &ranking.rows
    {
        let [calls_per_run, cost_per_run, ticks_per_run] =
            Expense::ALL.map(|expense| format!("{:.2}", expense.per_run(standing)));
        let row = Row {
            policy: Sheet::as_text(name),
            right: standing.right,
            unfinished: standing.unfinished,
            wrong: standing.wrong,
            calls_per_run,
            cost_per_run,
            ticks_per_run,
            simplest_wrong_world: Sheet::as_text(simplest_wrong.as_deref().unwrap_or_default()),
        };
        writer
            .serialize(row)
            .expect("a flat row can be written to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
}
