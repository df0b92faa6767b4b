//! Policies compared over a sweep: a table, a plot, and advice for a lane.

use super::policy_words;
use super::setting_words::setting_title;
use super::sweep_view::case_name;
use crate::data::words::{count, list};
use crate::explore::{Advice, Case, Standing, Sweep, contenders};
use crate::scenario::{Policy, Preset, SettingValue, Side};

/// What a policy spends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Expense {
    Calls,
    Cost,
    Ticks,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ranking {
    pub headline: String,
    /// The best comes first.
    pub rows: Vec<RankedPolicy>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RankedPolicy {
    pub name: String,
    /// Which of the lanes run it, in words.
    pub lanes: Option<&'static str>,
    pub standing: Standing,
    pub simplest_wrong: Option<String>,
}

/// A point of the plot, placed from 0 to 1 on each axis.
#[derive(Clone, Debug, PartialEq)]
pub struct PlotPoint {
    pub label: String,
    pub x: f64,
    pub y: f64,
    /// No other policy is both cheaper and less often wrong.
    pub is_efficient: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plot {
    pub points: Vec<PlotPoint>,
    /// The ends of the axes.
    pub spent: (u64, u64),
    pub most_wrong: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LaneAdvice {
    pub said: String,
    pub advice: Option<Advice>,
    pub simplest_wrong: Option<(Case, String)>,
}

impl Expense {
    pub const ALL: [Self; 3] = [Self::Calls, Self::Cost, Self::Ticks];

    pub fn title(self) -> &'static str {
        match self {
            Self::Calls => "Calls",
            Self::Cost => "Cost",
            Self::Ticks => "Ticks",
        }
    }

    pub fn per_run(self, standing: &Standing) -> f64 {
        let total = match self {
            Self::Calls => standing.calls,
            Self::Cost => standing.cost,
            Self::Ticks => standing.ticks,
        };
        total as f64 / standing.worlds().max(1) as f64
    }
}

impl Ranking {
    /// A defence that makes no difference in this world is left out.
    pub fn of(sweep: &Sweep) -> Self {
        let [left, right] = sweep.scenario.lanes.0.map(Policy::unattended);
        let plain = sweep.standing(Preset::Replanning.policy());
        let mut rows = Vec::new();
        for policy in contenders(&sweep.scenario) {
            let lanes = match (policy == left, policy == right) {
                (true, true) => Some("both lanes"),
                (true, false) => Some("left lane"),
                (false, true) => Some("right lane"),
                (false, false) => None,
            };
            let standing = sweep.standing(policy);
            if lanes.is_some()
                || standing != plain
                || Preset::ALL.map(Preset::policy).contains(&policy)
            {
                let simplest_wrong = sweep
                    .simplest_wrong_world(policy)
                    .map(|case| case_name(sweep, case));
                rows.push(RankedPolicy {
                    name: policy_words::name(&policy),
                    lanes,
                    standing,
                    simplest_wrong,
                });
            }
        }
        rows.sort_by_key(|row| (row.standing.badness(), row.standing.calls));
        Self {
            headline: headline(&rows),
            rows,
        }
    }

    /// Policies that would stand too close to tell apart share a point's label.
    pub fn plot(&self, expense: Expense) -> Plot {
        let spent = |row: &RankedPolicy| expense.per_run(&row.standing);
        let least = self.rows.iter().map(spent).fold(f64::MAX, f64::min).floor();
        let most = self
            .rows
            .iter()
            .map(spent)
            .fold(least + 1.0, f64::max)
            .ceil();
        let most_wrong = self
            .rows
            .iter()
            .map(|row| row.standing.wrong)
            .max()
            .unwrap_or(0)
            .max(1);
        let mut points: Vec<PlotPoint> = Vec::new();
        for row in &self.rows {
            let (x, y) = (
                (spent(row) - least) / (most - least),
                row.standing.wrong as f64 / most_wrong as f64,
            );
            let beats = |other: &RankedPolicy| {
                let (theirs, ours) = (
                    (spent(other), other.standing.wrong),
                    (spent(row), row.standing.wrong),
                );
                theirs.0 <= ours.0 && theirs.1 <= ours.1 && theirs != ours
            };
            let mut point = PlotPoint {
                label: row.name.clone(),
                x,
                y,
                is_efficient: !self.rows.iter().any(beats),
            };
            if let Some(near) = points.iter_mut().find(|near| {
                !near.label.is_empty() && (near.x - x).abs() < 0.35 && (near.y - y).abs() < 0.06
            }) {
                near.label += &format!(", {}", std::mem::take(&mut point.label));
            }
            points.push(point);
        }
        Plot {
            points,
            spent: (least as u64, most as u64),
            most_wrong,
        }
    }
}

fn headline(rows: &[RankedPolicy]) -> String {
    let Some(best) = rows.first() else {
        return String::new();
    };
    let (worlds, wrong) = (count(best.standing.worlds(), "world"), best.standing.wrong);
    let tied: Vec<&str> = rows
        .iter()
        .filter(|row| row.standing.wrong == wrong)
        .map(|row| &*row.name)
        .collect();
    match (wrong, tied.len()) {
        (0, all) if all == rows.len() => {
            format!("None of these policies is ever wrong in these {worlds}.")
        }
        (_, all) if all == rows.len() => {
            format!("Each of these policies is wrong in {wrong} of {worlds}.")
        }
        (0, 1) => format!("Only {} is never wrong in these {worlds}.", best.name),
        (0, _) => format!("{} are never wrong in these {worlds}.", list(tied)),
        (_, 1) => format!(
            "{} is wrong least often: in {wrong} of {worlds}.",
            best.name
        ),
        _ => format!(
            "{} are wrong least often: in {wrong} of {worlds}.",
            list(tied)
        ),
    }
}

impl LaneAdvice {
    pub fn of(sweep: &Sweep, side: Side) -> Self {
        let policy = sweep.scenario.lanes[side];
        let advice = sweep.advice(policy);
        Self {
            said: advice.as_ref().map_or_else(
                || "None of the single settings that were tried does better.".into(),
                advice_words,
            ),
            advice,
            simplest_wrong: sweep
                .simplest_wrong_world(policy)
                .map(|case| (case, case_name(sweep, case))),
        }
    }
}

fn advice_words(
    Advice {
        setting,
        value,
        before,
        after,
    }: &Advice,
) -> String {
    let change = match value {
        SettingValue::Flag(true) => format!("With “{}” on", setting_title(*setting)),
        SettingValue::Flag(false) => format!("With “{}” off", setting_title(*setting)),
        _ => "If it replanned on any observation".into(),
    };
    let gain = if after.wrong < before.wrong {
        format!(
            "wrong in {} instead of {}",
            count(after.wrong, "world"),
            before.wrong
        )
    } else {
        format!(
            "right in {} instead of {}",
            count(after.right, "world"),
            before.right
        )
    };
    let (calls, calls_before) = (
        Expense::Calls.per_run(after),
        Expense::Calls.per_run(before),
    );
    format!("{change}, it would be {gain}, at {calls:.1} calls a run against {calls_before:.1}.")
}
