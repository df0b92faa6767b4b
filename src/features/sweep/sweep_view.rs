//! A sweep in words, and as a grid.

use engine::data::words::count;
use engine::explore::{Case, Ending, Sweep};
use engine::narration::{LaneName, describe, fault_name};
use engine::run::Outcome;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SweepSummary {
    /// What was tried, and what was left out.
    pub scope: String,
    pub lanes: Vec<LaneTally>,
    pub done: usize,
    pub all: usize,
    pub can_try_pairs: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LaneTally {
    /// Of the policy that ran, in which the rules decide.
    pub name: String,
    pub singles: String,
    pub pairs: Option<String>,
    /// How many of those went wrong through a change that no reply showed.
    pub unseen: Option<String>,
    pub worst: Worst,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Worst {
    WrongAlready,
    /// The fewest faults that the lane could have seen, and after which it is wrong.
    MisledBy(Case, String),
    NeverMisled,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GridRow {
    pub fault: String,
    pub cells: Vec<GridCell>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GridCell {
    pub case: Case,
    pub endings: Vec<Ending>,
    pub description: String,
}

impl SweepSummary {
    pub fn of(sweep: &Sweep) -> Self {
        let (done, all) = (sweep.done(), sweep.cases.len());
        Self {
            scope: scope(sweep),
            lanes: lane_names(sweep)
                .into_iter()
                .enumerate()
                .map(|(lane, name)| lane_tally(sweep, lane, name))
                .collect(),
            can_try_pairs: done == all && all == sweep.singles() && all > 1,
            done,
            all,
        }
    }
}

/// Of the first two policies.
fn lane_names(sweep: &Sweep) -> Vec<String> {
    match sweep.policies[..] {
        [one, other, ..] => LaneName::of_pair([one, other])
            .map(|name| name.title)
            .into(),
        _ => sweep
            .policies
            .iter()
            .map(|policy| LaneName::of(policy).title)
            .collect(),
    }
}

fn scope(sweep: &Sweep) -> String {
    let (singles, pairs) = (sweep.singles(), sweep.cases.len() - sweep.singles());
    let (faults, calls) = (
        count(sweep.faults.len(), "fault"),
        count(sweep.moments, "call"),
    );
    let mut said = if sweep.is_at_shared_moments {
        format!(
            "There are {faults} that could affect one of these policies. To be fair to all, each is tried only before the {calls} that every policy makes, so the total may differ from that of “These two lanes”."
        )
    } else {
        format!(
            "There are {faults} that could affect this plan. Each is tried once before each of {calls}. One that comes after a lane's last call does not reach that lane."
        )
    };
    said += " The counts cover these faults only, and are not probabilities.";
    if singles < sweep.uncapped {
        said += &format!(
            " Only the earliest {singles} of {} single faults are tried.",
            sweep.uncapped
        );
    }
    if pairs > 0 && (pairs as u64) < sweep.possible_pairs() {
        said += &format!(
            " Only {pairs} of {} pairs are tried, evenly spread.",
            sweep.possible_pairs()
        );
    }
    if sweep
        .scenario
        .lanes
        .iter()
        .any(|lane| *lane != lane.unattended())
    {
        said += " No person or model is asked here: the rules decide in every lane.";
    }
    if sweep.scenario.tools.values().any(|tool| tool.sensitive) {
        said += " Every approval is granted.";
    }
    said
}

fn lane_tally(sweep: &Sweep, lane: usize, name: String) -> LaneTally {
    let (singles, pairs) = (sweep.tally(lane, false), sweep.tally(lane, true));
    let worst = match sweep.smallest_misleading(lane) {
        _ if sweep.baseline[lane].outcome == Outcome::Wrong => Worst::WrongAlready,
        Some(case) => Worst::MisledBy(case, case_name(sweep, case)),
        None => Worst::NeverMisled,
    };
    LaneTally {
        name,
        singles: singles.headline(),
        pairs: (pairs.worlds > 0).then(|| pairs.headline()),
        unseen: (singles.unseen > 0).then(|| {
            format!(
                "In {} that were not right, nothing that it saw gave the fault away.",
                singles.unseen
            )
        }),
        worst,
    }
}

pub(super) fn case_name(sweep: &Sweep, case: Case) -> String {
    let faults: Vec<String> = case
        .singles()
        .map(|single| fault_name(sweep, single))
        .collect();
    faults.join(", and ")
}

/// Each single fault, or each beside `partner`. Empty until the single faults have all run.
pub fn sweep_grid(sweep: &Sweep, partner: Option<usize>) -> Vec<GridRow> {
    if sweep.done() < sweep.singles() {
        return Vec::new();
    }
    let lane_names = lane_names(sweep);
    let cell = |single: usize| {
        let case = Case::paired(single, partner);
        let endings = match case.second {
            Some(_) => sweep.run(case),
            None => sweep.endings(single).unwrap_or_default().to_vec(),
        };
        let mut description = fault_name(sweep, single);
        for (name, ending) in lane_names.iter().zip(&endings) {
            let remark = if ending.is_unseen {
                ", and no reply showed the fault"
            } else if ending.is_right && ending.outcome != Outcome::Complete {
                ", as the goal asks"
            } else {
                ""
            };
            description += &format!(". {name}: {}{remark}", ending.outcome.word());
        }
        GridCell {
            case,
            endings,
            description,
        }
    };
    let rows = sweep.faults.iter().enumerate().map(|(row, fault)| GridRow {
        fault: describe(fault, &sweep.scenario.words),
        cells: (row * sweep.moments..(row + 1) * sweep.moments)
            .map(cell)
            .collect(),
    });
    rows.collect()
}
