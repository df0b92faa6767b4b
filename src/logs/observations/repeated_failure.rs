//! A call is made again, unchanged, when its latest try failed.

use super::{History, Rule, Seen};

pub const RULE: Rule = Rule {
    name: "repeated-failure",
    title: "Repeats a failed call",
    lesson: "two-traces",
    observe,
};

fn observe(history: &History) -> Vec<Seen> {
    let repeats = history
        .repeats()
        .filter(|&(_, twin)| history.run.calls[twin].has_failed());
    let describe = |(call, twin): (usize, usize)| {
        (
            vec![call, twin],
            format!(
                "{} repeats call {}, which failed, with the same arguments.",
                history.name(call),
                twin + 1
            ),
        )
    };
    repeats.map(describe).collect()
}
