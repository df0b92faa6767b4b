//! The world during one run: it counts calls, undergoes changes, has outages and keeps the log.

use super::call::ToolCall;
use super::change::{Change, ChangeKind, Outage};
use super::failure::Failure;
use super::log::{AppliedChange, Effect, EffectLog, FieldWrite, Instant, Records, Revisions};
use super::perform::{perform, written_values};
use super::record::{REPLACED_BY, Record, Words};
use super::reply::Output;
use super::tool::Tool;
use crate::data::{Table, Text, Value};
use std::sync::Arc;

pub struct World<'a> {
    original: &'a Table<Record>,
    words: &'a Words,
    changes: &'a [Change],
    calls: usize,
    log: EffectLog,
    outages: Vec<ActiveOutage<'a>>,
    /// The numbers of the calls that each rate-limited tool answered.
    answered: Table<Vec<usize>>,
}

struct ActiveOutage<'a> {
    tool: &'a str,
    outage: Outage,
    /// `None` if it lasts.
    calls_left: Option<u32>,
}

impl<'a> World<'a> {
    pub fn new(original: &'a Table<Record>, changes: &'a [Change], words: &'a Words) -> Self {
        Self {
            original,
            words,
            changes,
            calls: 0,
            log: EffectLog::default(),
            outages: Vec::new(),
            answered: Table::default(),
        }
    }

    pub fn into_log(self) -> EffectLog {
        self.log
    }

    fn records(&self) -> Records<'_> {
        self.log.records_at(self.original, Instant::END)
    }

    fn changes_before(&self, call: usize) -> impl Iterator<Item = (usize, &'a Change)> + use<'a> {
        let all = self.changes.iter().enumerate();
        all.filter(move |(_, change)| change.before_call == call)
    }

    /// Counts a call, even one that never reaches a tool, and applies the changes that come before it.
    pub fn begin_call(&mut self) {
        self.calls += 1;
        for (position, change) in self.changes_before(self.calls) {
            let key = change.kind.record();
            let before = key.and_then(|key| self.records().get(key).cloned());
            apply(&mut self.log.unwritten, self.original, change);
            let wrote = apply(&mut self.log.actual, self.original, change);
            let mut had_effect = before.as_ref() != key.and_then(|key| self.records().get(key));
            if let ChangeKind::Fail {
                tool,
                outage,
                times,
            } = &change.kind
            {
                self.outages.push(ActiveOutage {
                    tool,
                    outage: *outage,
                    calls_left: *times,
                });
                had_effect = *times != Some(0);
            }
            self.log.changes.push(AppliedChange {
                change: position,
                before_call: self.calls,
                wrote,
                had_effect,
            });
        }
    }

    /// Answers the call that was just begun.
    pub fn answer(&mut self, tool: &Tool, call: &Arc<ToolCall>) -> Result<Output, Failure> {
        self.check_outages(&call.tool)?;
        self.check_rate_limit(&call.tool, tool)?;
        let output = perform(self.records(), self.words, tool, call, self.calls)?;
        let (key, now) = (call.first_value(), Instant::after_call(self.calls));
        let mut writes = Vec::new();
        for (field, value) in written_values(tool, call) {
            writes.extend(
                self.log
                    .actual
                    .write(self.original, now, &key, &field, value),
            );
        }
        self.log.effects.push(Effect {
            number: self.calls,
            call: call.clone(),
            acted_on: tool.is_action().then_some(key),
            writes,
        });
        Ok(output)
    }

    /// What the call would return if it were the next one and its tool were working. Nothing happens.
    pub fn preview(&self, tool: &Tool, call: &ToolCall) -> Option<Output> {
        let mut revisions = self.log.actual.clone();
        for (_, change) in self.changes_before(self.calls + 1) {
            apply(&mut revisions, self.original, change);
        }
        let records = revisions.view(self.original, Instant::END);
        perform(records, self.words, tool, call, self.calls + 1).ok()
    }

    /// Like [`Self::preview`], without the changes that are about to come.
    pub fn preview_unchanged(&self, tool: &Tool, call: &ToolCall) -> Option<Output> {
        perform(self.records(), self.words, tool, call, self.calls + 1).ok()
    }

    fn check_outages(&mut self, tool: &Text) -> Result<(), Failure> {
        let mut latest_first = self.outages.iter_mut().rev();
        let Some(active) =
            latest_first.find(|active| *active.tool == **tool && active.calls_left != Some(0))
        else {
            return Ok(());
        };
        active.calls_left = active.calls_left.map(|left| left - 1);
        let tool = tool.clone();
        Err(match active.outage {
            Outage::Transient => Failure::TimedOut { tool },
            Outage::Permanent => Failure::OutOfService { tool },
            Outage::Empty => Failure::ReturnedNothing { tool },
        })
    }

    fn check_rate_limit(&mut self, name: &Text, tool: &Tool) -> Result<(), Failure> {
        let Some(limit) = tool.rate_limit else {
            return Ok(());
        };
        let answered = self.answered.entry(name.clone()).or_default();
        let forgotten = answered.partition_point(|call| self.calls - call >= limit.per);
        if answered.len() - forgotten >= limit.calls {
            return Err(Failure::RateLimited {
                tool: name.clone(),
                limit,
            });
        }
        answered.push(self.calls);
        Ok(())
    }
}

/// Gives the record and the field that the change set, if its record exists.
fn apply(
    revisions: &mut Revisions,
    original: &Table<Record>,
    change: &Change,
) -> Option<(Text, FieldWrite)> {
    let now = Instant::before_call(change.before_call);
    let (key, field, value) = match &change.kind {
        ChangeKind::Retire {
            key,
            successor,
            new_record,
        } => {
            if let (Some(successor), Some(record)) = (successor, new_record)
                && revisions.view(original, now).get(successor).is_none()
            {
                revisions.put(successor, now, record.clone());
            }
            (
                key,
                REPLACED_BY.into(),
                successor.clone().map_or(Value::Null, Value::Text),
            )
        }
        ChangeKind::Set { key, field, value } => (key, field.clone(), value.clone()),
        ChangeKind::Fail { .. } => return None,
    };
    Some((
        key.clone(),
        revisions.write(original, now, key, &field, value)?,
    ))
}
