//! The trace as plain text, in the essay's notation.

use super::Lane;
use super::lane::call_text;
use crate::agent::todos::checklist;
use crate::critic::Checked;
use crate::data::{fill, words};
use crate::formats::lines::quote;
use crate::run::{Cause, EventKind, Fate, Outcome, Replan, Verdict};
use crate::scenario::Style;

/// "E1@L1" for each step, with "–" for one that has no level.
pub fn level_line(checked: &Checked) -> impl Iterator<Item = String> {
    checked
        .plan
        .steps
        .iter()
        .zip(&checked.graph.levels)
        .map(|(step, level)| match level {
            Some(level) => format!("{}@L{level}", words::clip(&step.id, 30)),
            None => format!("{}@–", words::clip(&step.id, 30)),
        })
}

impl Lane {
    pub fn text(&self) -> String {
        let lines: Vec<String> = (0..self.trace.events.len())
            .map(|moment| self.line(moment))
            .collect();
        lines.join("\n")
    }

    pub fn line(&self, moment: usize) -> String {
        let thought = self
            .thought(moment)
            .map(|thought| format!("thought: {thought}\n"))
            .unwrap_or_default();
        let nudge = if self.is_nudged(moment) {
            "\n    + reminder"
        } else {
            ""
        };
        format!("{thought}{}{nudge}", self.plain_line(moment))
    }

    fn plain_line(&self, moment: usize) -> String {
        let event = &self.trace.events[moment];
        let id = self
            .trace
            .step_of(event)
            .map_or_else(|| self.step_name(event), |step| step.id.to_string());
        match &event.what {
            EventKind::Review if self.trace.policy.style == Style::Plan => self.review_lines(),
            EventKind::Todos(Ok(list)) => {
                format!(
                    "{}:\n    {}",
                    self.row(moment).title,
                    checklist(list).replace('\n', "\n    ")
                )
            }
            EventKind::Call(call) => {
                let reply = call.reply.as_ref().map_or_else(
                    |failure| self.error(call, failure),
                    |&result| self.shown(result),
                );
                let mut line = format!("{id}: {} -> {reply}", call_text(&call.tool, &call.args));
                if call.attempt > 1 {
                    line += &format!(" [retry {}]", call.attempt - 1);
                }
                if call.approved {
                    line += " [approved]";
                }
                if !call.reveals_stale.is_empty() {
                    line += &format!(
                        "\n    now stale: {}",
                        self.id_list(event.version, &call.reveals_stale)
                    );
                }
                line
            }
            EventKind::Replan(replan) => self.replan_line(event.version, replan),
            EventKind::Ended => self
                .trace
                .verdict()
                .map(|verdict| self.closing_lines(verdict))
                .unwrap_or_default(),
            _ => {
                let row = self.row(moment);
                format!("{}: {}", row.title, row.detail)
            }
        }
    }

    fn review_lines(&self) -> String {
        let first = &self.trace.versions[0];
        let levels = format!(
            "levels: {}",
            level_line(first).collect::<Vec<_>>().join(", ")
        );
        if !self.trace.policy.critic {
            return format!("{levels}\ncritic: off; the plan runs unchecked.");
        }
        let verdict = match first.errors().count() {
            0 => "no problems found; cleared to run.".into(),
            errors => format!("{}; plan rejected.", words::count(errors, "problem")),
        };
        let findings = first.findings.iter().map(|finding| {
            format!(
                "\n    - {}: {}",
                finding.rule.severity.name(),
                finding.fault.message
            )
        });
        format!(
            "{levels}\ncritic: {verdict}{}",
            findings.collect::<String>()
        )
    }

    fn id_list(&self, version: usize, steps: &[usize]) -> String {
        let ids: Vec<String> = self.trace.versions[version]
            .plan
            .ids(steps)
            .map(|id| quote(id))
            .collect();
        format!("[{}]", ids.join(", "))
    }

    fn replan_line(&self, version: usize, replan: &Replan) -> String {
        let listed = |fate: Fate| {
            Some(replan.with_fate(fate))
                .filter(|steps| !steps.is_empty())
                .map(|steps| self.id_list(version, &steps))
        };
        let target = match &replan.cause {
            Cause::Replacement { new, .. } => format!(" to {new}"),
            _ => String::new(),
        };
        let kept = self.id_list(version, &replan.with_fate(Fate::Kept));
        let parts = [
            listed(Fate::Rewritten).map(|steps| format!("rewrite remaining {steps}{target}")),
            (!replan.removed.is_empty())
                .then(|| format!("remove {}", self.id_list(version - 1, &replan.removed))),
            listed(Fate::Added).map(|steps| format!("add {steps}")),
            Some(if self.trace.policy.memoize {
                format!("memoized {kept} stay (not re-run)")
            } else {
                "nothing is memoized".into()
            }),
            listed(Fate::Reopened).map(|steps| format!("run {steps} again")),
            self.reason(&replan.cause),
        ];
        words::sentence(&format!(
            "    REPLAN #{}: {}",
            replan.number,
            parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
        ))
    }

    fn closing_lines(&self, verdict: &Verdict) -> String {
        let (goal, summary) = (&self.scenario.goal, self.summary(verdict));
        let pairs = || {
            summary
                .entries
                .iter()
                .map(|entry| format!("{}={}", entry.field, entry.value))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let is_whole = verdict.claims.iter().all(|claim| claim.result.is_ok());
        let answer = match &goal.show {
            _ if verdict.outcome == Outcome::Rejected => "none; no call was made.".into(),
            _ if goal.fields.is_empty() => "nothing to check.".into(),
            _ if !is_whole => format!("INCOMPLETE -- {}.", pairs()),
            Some(template) if verdict.claims.len() == goal.fields.len() => {
                fill(template, &|name| {
                    let entry = summary
                        .entries
                        .iter()
                        .find(|entry| *entry.field == *name)
                        .map(|entry| entry.value.clone());
                    entry
                        .or_else(|| self.subject_of(verdict).filter(|_| name == "subject"))
                        .map(crate::data::Value::text)
                })
            }
            _ => words::sentence(&pairs()),
        };
        let complaints = summary.entries.iter().filter_map(|entry| {
            Some(format!(
                "\n    - {}: {}",
                entry.field,
                entry.complaint.as_ref()?
            ))
        });
        let outcome = verdict.outcome.word().to_ascii_uppercase();
        format!(
            "{}: {answer}\n-> {outcome}. {}{}",
            goal.label.to_ascii_uppercase(),
            summary.reason,
            complaints.collect::<String>()
        )
    }

    /// The record that the answer's first value is about, and the one that was asked for if it differs.
    fn subject_of(&self, verdict: &Verdict) -> Option<String> {
        verdict.claims.iter().find_map(|claim| {
            let asked = self
                .scenario
                .key_of(self.scenario.goal.fields[claim.field].of.as_ref()?);
            let about = self.trace.results[*claim.result.as_ref().ok()?]
                .output
                .subject
                .as_ref()?;
            Some(match &claim.flaw {
                None if *about != asked => {
                    format!("{about} (replaces {} {asked})", self.scenario.words.retired)
                }
                _ => about.to_string(),
            })
        })
    }
}
