//! Compares a run with its goal, by what the values are and where they came from, never by step ids.

use super::executor::{Executor, Slot};
use super::{Claim, Flaw, Gap, Halt, Outcome, ToolResult, Verdict};
use crate::data::{Set, Table, Text, Value, round_half_up};
use crate::plan::reference;
use crate::scenario::Field;
use crate::world::{Tool, World, calculator};
use rust_decimal::Decimal;

/// Sets of goal fields, one bit each, for one result and everything that it was made from.
#[derive(Clone, Copy, Default)]
struct Descent {
    /// The fields that it could fill.
    any: u64,
    /// Those that it fills truly.
    sound: u64,
    /// Those that it fills from a record that has since been replaced.
    retired: u64,
}

struct Judge<'e, 'a> {
    run: &'e Executor<'a>,
    /// What the run's own actions changed does not make its earlier lookups false.
    unwritten: &'e World<'a>,
    /// For each field, its subject and that record's successors.
    lines: Vec<Option<Set>>,
    /// Whether the goal asks for each field in this world.
    asked: Vec<bool>,
    /// What each result inherits from its parents.
    inherited: Vec<Descent>,
    claims: Vec<Claim>,
}

impl Executor<'_> {
    pub(super) fn judge(&self, halt: Option<Halt>) -> Verdict {
        let scenario = self.job.scenario;
        let fields = &scenario.goal.fields;
        let line = |field: &Field| Some(self.line_of(field.of.as_ref()?));
        let has_written = self
            .results
            .iter()
            .any(|result| scenario.tool_is(&result.tool, Tool::is_action));
        let unwritten = has_written.then(|| self.world.without_writes());
        let mut judge = Judge {
            run: self,
            unwritten: unwritten.as_ref().unwrap_or(&self.world),
            lines: fields.values().map(line).collect(),
            asked: Vec::new(),
            inherited: Vec::new(),
            claims: Vec::new(),
        };
        let is_asked = |(position, field): (usize, &Field)| {
            scenario.holds(
                &field.when,
                judge.right_record(position),
                &judge.unwritten.records,
            )
        };
        judge.asked = fields.values().enumerate().map(is_asked).collect();
        judge.trace_descent();
        for position in 0..fields.len() {
            if judge.asked[position] {
                let result = judge.choose(position).ok_or_else(|| judge.gap(position));
                let flaw = result
                    .as_ref()
                    .ok()
                    .and_then(|&result| judge.flaw(position, result));
                judge.claims.push(Claim {
                    field: position,
                    result,
                    flaw,
                });
            }
        }
        let (claims, harms) = (judge.claims, self.harms());
        // A goal that asks for nothing is met by finishing the plan.
        let is_unfinished = fields.is_empty() && !self.slots.iter().all(|slot| slot.is_done());
        let is_missing = is_unfinished || claims.iter().any(|claim| claim.result.is_err());
        let declined = self
            .slots
            .iter()
            .position(|slot| *slot == Slot::Declined)
            .filter(|_| is_missing);
        let halt = halt.or(declined.map(|step| {
            Halt::Stopped(format!(
                "step {} was declined",
                self.current.plan.steps[step].id
            ))
        }));
        let outcome = match &halt {
            _ if !harms.is_empty() => Outcome::Wrong,
            Some(Halt::Rejected) => Outcome::Rejected,
            Some(Halt::OutOfBudget { .. } | Halt::Limit(_)) => Outcome::GaveUp,
            Some(Halt::Stopped(_)) => Outcome::Stopped,
            _ if is_missing => Outcome::Incomplete,
            _ if claims.iter().any(|claim| claim.flaw.is_some()) => Outcome::Wrong,
            _ => Outcome::Complete,
        };
        Verdict {
            outcome,
            halt,
            claims,
            harms,
        }
    }

    /// The record that `of` names, then each that stands in for it. The last is the right one.
    fn line_of(&self, of: &Text) -> Set {
        let scenario = self.job.scenario;
        let pointer = of
            .rsplit_once('.')
            .filter(|_| !self.world.records.contains_key(of))
            .and_then(|(holder, field)| {
                let holder = self.world.succession(&scenario.key_of(&holder.into()));
                let key = self.world.records.get(holder.last()?)?.get(field)?.plain();
                Some((holder, key))
            });
        let (mut line, key) = pointer.unwrap_or_else(|| (Set::default(), scenario.key_of(of)));
        for key in self.world.succession(&key) {
            line.shift_remove(&key);
            line.insert(key);
        }
        line
    }

    fn harms(&self) -> Vec<(usize, Flaw)> {
        let mut taken = Set::default();
        let harm = |(position, result): (usize, &ToolResult)| {
            let is_action = self.job.scenario.tool_is(&result.tool, Tool::is_action);
            let flaw = match (result.forbidden, &result.stale) {
                (Some(rule), _) => Flaw::Forbidden(rule),
                (_, Some(key)) if is_action => Flaw::StaleAction(key.clone()),
                _ if is_action
                    && !taken.insert(format!("{}\0{}", result.step, result.signature).into()) =>
                {
                    Flaw::RepeatedAction
                }
                _ => return None,
            };
            Some((position, flaw))
        };
        self.results.iter().enumerate().filter_map(harm).collect()
    }
}

impl<'a> Judge<'_, 'a> {
    fn fields(&self) -> &'a Table<Field> {
        &self.run.job.scenario.goal.fields
    }

    fn sources(&self, position: usize) -> impl Iterator<Item = usize> {
        self.fields()[position]
            .from
            .iter()
            .filter_map(|name| self.fields().get_index_of(name))
            .filter(|&source| self.asked[source])
    }

    fn right_record(&self, position: usize) -> Option<&Text> {
        self.lines[position]
            .as_ref()?
            .iter()
            .last()
            .filter(|key| self.run.world.is_live(key))
    }

    fn is_about(&self, position: usize, result: &ToolResult) -> bool {
        let about = self.lines[position]
            .as_ref()
            .zip(result.output.subject.as_ref());
        about.is_some_and(|(line, subject)| line.contains(subject))
    }

    /// Whether a result is an attempt at this field, true or not.
    fn could_fill(&self, position: usize, result: usize) -> bool {
        let (field, produced) = (&self.fields()[position], &self.run.results[result]);
        let is_search = || self.run.job.scenario.tool_is(&field.tool, Tool::is_search);
        // Where fields share a tool, a result about some other record is an attempt at none of them.
        let is_shared = || {
            (0..self.lines.len()).any(|other| {
                other != position && self.asked[other] && self.fields()[other].tool == field.tool
            })
        };
        field.accepts(&produced.tool)
            && self
                .sources(position)
                .all(|source| self.inherited[result].any >> source & 1 == 1)
            && (field.of.is_none()
                || self.is_about(position, produced)
                || !is_search() && !is_shared())
    }

    fn trace_descent(&mut self) {
        let mut passed_on: Vec<Descent> = Vec::with_capacity(self.run.results.len());
        for (result, produced) in self.run.results.iter().enumerate() {
            let mut descent = produced
                .parents
                .iter()
                .map(|&parent| passed_on[parent])
                .fold(Descent::default(), |all, one| Descent {
                    any: all.any | one.any,
                    sound: all.sound | one.sound,
                    retired: all.retired | one.retired,
                });
            self.inherited.push(descent);
            for position in
                (0..self.lines.len()).filter(|&position| self.could_fill(position, result))
            {
                let bit = 1 << position;
                descent.any |= bit;
                match self.provenance_flaw(position, result) {
                    None => {
                        (descent.sound, descent.retired) =
                            (descent.sound | bit, descent.retired & !bit)
                    }
                    Some(Flaw::OtherRecord { .. }) if self.is_about(position, produced) => {
                        descent.retired |= bit
                    }
                    Some(_) => {}
                }
            }
            passed_on.push(descent);
        }
    }

    /// The last attempt, preferring one about the subject and one that adds up. The truth plays no part.
    fn choose(&self, position: usize) -> Option<usize> {
        let (field, results) = (&self.fields()[position], &self.run.results);
        let expected = self.expected(field);
        let candidates = (0..results.len())
            .filter(|&result| !results[result].discarded && self.could_fill(position, result));
        candidates.max_by_key(|&result| {
            (
                self.is_about(position, &results[result]),
                agrees(&results[result].output.value, expected, field.places),
            )
        })
    }

    /// The value of `equals` over the run's own claims.
    fn expected(&self, field: &Field) -> Option<Decimal> {
        let is_field = |name: &str| self.fields().contains_key(name);
        let expression = reference::replace(
            field.equals.as_ref()?,
            &is_field,
            String::push_str,
            &mut |mention| {
                let source = self.fields().get_index_of(mention.id)?;
                let claim = self.claims.iter().find(|claim| claim.field == source)?;
                let output = &self.run.results[*claim.result.as_ref().ok()?].output;
                Some(
                    output
                        .field(mention.field.unwrap_or("value"))?
                        .decimal()?
                        .to_string(),
                )
            },
        );
        calculator::evaluate(&expression).ok()
    }

    fn flaw(&self, position: usize, result: usize) -> Option<Flaw> {
        let field = &self.fields()[position];
        self.provenance_flaw(position, result).or_else(|| {
            let expected = self.expected(field);
            let is_wrong = field.equals.is_some()
                && !agrees(
                    &self.run.results[result].output.value,
                    expected,
                    field.places,
                );
            is_wrong.then(|| Flaw::Miscalculated {
                expected: expected.map(Value::number),
            })
        })
    }

    /// What is wrong with a result's record, its freshness, or the results that it was made from.
    fn provenance_flaw(&self, position: usize, result: usize) -> Option<Flaw> {
        let ToolResult { tool, output, .. } = &self.run.results[result];
        if let Some(about) = output
            .subject
            .as_ref()
            .filter(|_| self.lines[position].is_some())
        {
            let right = self.right_record(position);
            if right != Some(about) {
                return Some(Flaw::OtherRecord {
                    about: about.clone(),
                    right: right.cloned(),
                });
            }
            let tool = self.run.job.scenario.tools.get(tool)?;
            let now = |world: &World| world.look_up(tool, about).ok().map(|now| now.value);
            let is_true_in = |world: &World| now(world).is_some_and(|now| now.same(&output.value));
            if !tool.is_action() && !is_true_in(self.unwritten) && !is_true_in(&self.run.world) {
                return Some(Flaw::Outdated {
                    now: now(self.unwritten),
                });
            }
        }
        let Descent { sound, retired, .. } = self.inherited[result];
        self.sources(position)
            .find(|source| (sound & !retired) >> source & 1 == 0)
            .map(|field| Flaw::BadSource { field })
    }

    fn gap(&self, position: usize) -> Gap {
        let field = &self.fields()[position];
        let steps = self.run.current.plan.steps.iter().zip(&self.run.slots);
        let attempts = steps.filter(|(step, _)| field.accepts(step.tool_name()));
        match attempts.min_by_key(|(_, slot)| slot.is_done()) {
            None => Gap::NoStep,
            Some((step, Slot::Failed)) => Gap::Failed(step.id.clone()),
            Some((step, Slot::Declined)) => Gap::Declined(step.id.clone()),
            Some((step, Slot::Done(result))) => {
                let made_from = result.map_or(0, |result| self.inherited[result].any);
                Gap::Unrelated(
                    step.id.clone(),
                    self.sources(position)
                        .filter(|source| made_from >> source & 1 == 0)
                        .collect(),
                )
            }
            Some((step, _)) => Gap::NeverRan(step.id.clone()),
        }
    }
}

/// Equal but for the last digits of a division, or equal to the truth rounded to `places`.
fn agrees(value: &Value, expected: Option<Decimal>, places: Option<u32>) -> bool {
    let Some((value, expected)) = value.decimal().zip(expected) else {
        return false;
    };
    let is_close = value
        .checked_sub(expected)
        .is_some_and(|gap| gap.abs() <= Decimal::new(1, 12));
    is_close || places.is_some_and(|places| value == round_half_up(expected, places))
}
