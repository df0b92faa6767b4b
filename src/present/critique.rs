//! The critic's verdict, in one line.

use super::look::Look;
use crate::critic::Checked;
use crate::data::words::count;

pub fn critic_verdict(checked: &Checked) -> (Look, String) {
    let errors = checked.errors().count();
    let (problems, warnings) = (
        count(errors, "problem"),
        count(checked.findings.len() - errors, "warning"),
    );
    match (errors, checked.findings.len() - errors) {
        (0, 0) => (Look::Good, "No problems. Cleared to run.".into()),
        (0, _) => (Look::Revised, format!("{warnings}. Cleared to run.")),
        (_, 0) => (Look::Bad, format!("{problems}. Rejected.")),
        _ => (Look::Bad, format!("{problems}, {warnings}. Rejected.")),
    }
}
