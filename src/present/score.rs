//! The rows of the scoreboard.

use crate::run::Counts;

pub struct Score {
    pub name: &'static str,
    pub meaning: &'static str,
    pub of: fn(&Counts) -> u64,
}

pub const WASTED: &str = "Calls that failed, or whose result had to be thrown away.";

pub const SCORES: &[Score] = &[
    Score {
        name: "Tool calls",
        meaning: "Every call of a tool, retries included.",
        of: |counts| counts.calls as u64,
    },
    Score {
        name: "Wasted",
        meaning: WASTED,
        of: |counts| counts.wasted as u64,
    },
    Score {
        name: "Repeated",
        meaning: "Successful calls that an identical one had already made.",
        of: |counts| counts.repeated as u64,
    },
    Score {
        name: "Cost",
        meaning: "The sum of each call's cost, as set in the World tab.",
        of: |counts| counts.cost,
    },
    Score {
        name: "Model calls",
        meaning: "How often a model would be asked: for the plan, each replan, list update or agent's turn, a reflection, and the answer.",
        of: |counts| counts.model_calls as u64,
    },
    Score {
        name: "Replans",
        meaning: "How often the plan was revised.",
        of: |counts| counts.replans as u64,
    },
    Score {
        name: "Rounds",
        meaning: "How many rounds of calls it would take if the steps on each level ran at the same time.",
        of: |counts| counts.rounds as u64,
    },
];
