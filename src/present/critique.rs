//! The critic's verdict, in one line.

use super::look::Look;
use crate::critic::{Checked, Rule};
use crate::data::words::count;
use crate::formats;
use crate::scenario::Scenario;

pub fn critic_verdict(checked: &Checked) -> (Look, String) {
    let errors = checked.errors().count();
    let (problems, warnings) = (
        count(errors, "problem"),
        count(checked.findings.len() - errors, "warning"),
    );
    match (errors, checked.findings.len() - errors) {
        (0, 0) => (Look::Good, "No problems. Cleared to run.".into()),
        (0, _) if !checked.plan.unread.is_empty() => (
            Look::Revised,
            format!("{warnings}. Some text was not read."),
        ),
        (0, _) => (Look::Revised, format!("{warnings}. Cleared to run.")),
        (_, 0) => (Look::Bad, format!("{problems}. Rejected.")),
        _ => (Look::Bad, format!("{problems}, {warnings}. Rejected.")),
    }
}

/// For text that goes straight to an executor, as a revision does, with no critic's panel beside it.
pub fn unread_warning(scenario: &Scenario, text: &str) -> Option<String> {
    let plan = formats::read(text).ok()?.plan;
    let checked = Checked::new(plan, scenario.critic_context());
    let unread = checked
        .findings
        .iter()
        .find(|finding| finding.rule() == Rule::UnreadText);
    unread.map(ToString::to_string)
}
