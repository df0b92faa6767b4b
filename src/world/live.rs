//! The world during one run: it counts calls, undergoes changes and has outages.

use super::{
    Change, ChangeKind, Failure, FailureKind, Outage, Output, REPLACED_BY, Record, Tool, Words,
    retirement,
};
use crate::data::{Set, Table, Text, Value};
use std::borrow::Cow;

#[derive(Clone)]
pub struct World<'a> {
    /// Copied on the first write, so that a run changes none of its inputs.
    pub records: Cow<'a, Table<Record>>,
    pub words: &'a Words,
    pub calls: usize,
    original: &'a Table<Record>,
    changes: &'a [Change],
    outages: Vec<(&'a str, Outage, Option<u32>)>,
    /// The numbers of the calls that each rate-limited tool answered.
    answered: Table<Vec<usize>>,
}

impl<'a> World<'a> {
    pub fn new(records: &'a Table<Record>, changes: &'a [Change], words: &'a Words) -> Self {
        Self {
            records: Cow::Borrowed(records),
            words,
            calls: 0,
            original: records,
            changes,
            outages: Vec::new(),
            answered: Table::default(),
        }
    }

    /// The world as it would be now, had the run written nothing.
    pub fn without_writes(&self) -> Self {
        let mut world = Self::new(self.original, self.changes, self.words);
        (0..self.calls).for_each(|_| world.begin_call());
        world
    }

    /// Counts a call and applies the changes that come before it.
    pub fn begin_call(&mut self) {
        self.calls += 1;
        let now = self.calls;
        for change in self
            .changes
            .iter()
            .filter(|change| change.before_call == now)
        {
            match &change.kind {
                ChangeKind::Retire {
                    key,
                    successor,
                    new_record,
                } => {
                    if let (Some(successor), Some(record)) = (successor, new_record) {
                        self.records
                            .to_mut()
                            .entry(successor.clone())
                            .or_insert_with(|| record.clone());
                    }
                    self.set(
                        key,
                        REPLACED_BY.into(),
                        successor.clone().map_or(Value::Null, Value::Text),
                    );
                }
                ChangeKind::Set { key, field, value } => {
                    self.set(key, field.clone(), value.clone())
                }
                ChangeKind::Fail {
                    tool,
                    outage,
                    times,
                } => self.outages.push((tool, *outage, *times)),
            }
        }
    }

    pub(super) fn set(&mut self, key: &str, field: Text, value: Value) {
        if let Some(record) = self.records.to_mut().get_mut(key) {
            record.insert(field, value);
        }
    }

    /// `args` has a value for each of the tool's parameters.
    pub fn call(&mut self, name: &Text, tool: &Tool, args: &[Value]) -> Result<Output, Failure> {
        self.check_outages(name)?;
        self.check_rate_limit(name, tool)?;
        self.perform(tool, args)
    }

    fn check_outages(&mut self, name: &str) -> Result<(), Failure> {
        let latest = self
            .outages
            .iter_mut()
            .rev()
            .find(|(tool, _, times)| *tool == name && *times != Some(0));
        let Some((_, outage, times)) = latest else {
            return Ok(());
        };
        *times = times.map(|times| times - 1);
        Err(match outage {
            Outage::Transient => Failure::new(FailureKind::Transient, format!("{name} timed out")),
            Outage::Permanent => {
                Failure::new(FailureKind::Permanent, format!("{name} is out of service"))
            }
            Outage::Empty => Failure::new(FailureKind::Empty, format!("{name} returned nothing")),
        })
    }

    fn check_rate_limit(&mut self, name: &Text, tool: &Tool) -> Result<(), Failure> {
        let Some(limit) = tool.rate_limit else {
            return Ok(());
        };
        let answered = self.answered.entry(name.clone()).or_default();
        let recent =
            answered.len() - answered.partition_point(|call| self.calls - call >= limit.per);
        if recent >= limit.calls {
            let message = format!(
                "{name} is over its rate limit of {} in any {} calls",
                limit.calls, limit.per
            );
            return Err(Failure::new(FailureKind::Transient, message));
        }
        answered.push(self.calls);
        Ok(())
    }

    /// `key` and its successors in turn, each once.
    pub fn succession(&self, key: &Text) -> Set {
        let mut line = Set::default();
        let mut next = Some(key);
        while let Some(key) = next.filter(|key| !line.contains(*key)) {
            line.insert(key.clone());
            next = self.records.get(key).and_then(retirement).flatten();
        }
        line
    }

    pub fn is_live(&self, key: &str) -> bool {
        self.records
            .get(key)
            .is_some_and(|record| retirement(record).is_none())
    }
}
