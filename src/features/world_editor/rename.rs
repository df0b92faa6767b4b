//! Renames a thing in every part of a scenario that names it. Prose is left as it was written.

use crate::widgets::typed;
use crate::widgets::typed::EditError;
use engine::data::{Set, Table, Text, Value};
use engine::plan::{Step, reference};
use engine::run::criterion;
use engine::scenario::{Condition, Goal, Remedy, Scenario};
use engine::world::{Change, ChangeKind, Expression, Place, REPLACED_BY, Record, Timing, Tool};
use engine::{formats, plan};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum Named {
    Record(Text),
    /// Of every record.
    Field(Text),
    /// With the parameters that it fills.
    Fact(Text),
    Tool(Text),
    GoalField(Text),
}

/// One of `Named`'s constructors.
type Kind = fn(Text) -> Named;
type Renamed = Result<(), EditError>;

struct Renaming<'a> {
    named: &'a Named,
    new: Text,
    /// As it was before.
    old: &'a Scenario,
}

impl Named {
    pub fn name(&self) -> &Text {
        let (Self::Record(name)
        | Self::Field(name)
        | Self::Fact(name)
        | Self::Tool(name)
        | Self::GoalField(name)) = self;
        name
    }
}

pub fn rename(scenario: &mut Scenario, named: &Named, to: &str) -> Renamed {
    if to.trim() == &**named.name() {
        return Ok(());
    }
    let old = scenario.clone();
    let renaming = Renaming {
        named,
        new: new_name(&old, named, to)?,
        old: &old,
    };
    renaming.keys(Named::Record, scenario.records_mut());
    scenario
        .records_mut()
        .values_mut()
        .for_each(|record| renaming.record(record));
    renaming.keys(Named::Fact, &mut scenario.facts);
    scenario
        .facts
        .values_mut()
        .for_each(|value| renaming.value(value));
    renaming.keys(Named::Tool, &mut scenario.tools);
    scenario
        .tools
        .values_mut()
        .try_for_each(|tool| renaming.tool(tool))?;
    renaming.goal(&mut scenario.goal)?;
    scenario
        .remedies
        .iter_mut()
        .try_for_each(|remedy| renaming.remedy(remedy))?;
    scenario
        .changes
        .iter_mut()
        .try_for_each(|change| renaming.change(change))?;
    renaming.plan(&mut scenario.plan)
}

fn new_name(scenario: &Scenario, named: &Named, typed: &str) -> Result<Text, EditError> {
    let records = scenario.all_records();
    let is_subject = |name: &str| {
        scenario.facts.contains_key(name) || records.iter().any(|(key, _)| ***key == *name)
    };
    let is_parameter = |name: &str| {
        scenario
            .tools
            .values()
            .any(|tool| tool.parameters().contains(&name))
    };
    let is_field = |name: &str| {
        name == REPLACED_BY
            || records.iter().any(|(_, record)| record.contains_key(name))
            || scenario
                .tools
                .values()
                .flat_map(Tool::changed_fields)
                .any(|path| Place::of_path(path).field == name)
    };
    match named {
        Named::Record(_) => typed::new_name(typed, is_subject),
        Named::Field(_) => typed::new_word(typed, is_field),
        Named::Fact(_) => typed::new_word(typed, |name| is_subject(name) || is_parameter(name)),
        Named::Tool(_) => typed::new_word(typed, |name| scenario.tools.contains_key(name)),
        Named::GoalField(_) => {
            typed::new_word(typed, |name| scenario.goal.fields.contains_key(name))
        }
    }
}

impl Renaming<'_> {
    fn renamed(&self, kind: Kind, name: &str) -> Text {
        if kind(name.into()) == *self.named {
            self.new.clone()
        } else {
            name.into()
        }
    }

    fn names<'n>(&self, kind: Kind, names: impl IntoIterator<Item = &'n mut Text>) {
        for name in names {
            *name = self.renamed(kind, name);
        }
    }

    fn keys<T>(&self, kind: Kind, table: &mut Table<T>) {
        *table = table
            .drain(..)
            .map(|(key, value)| (self.renamed(kind, &key), value))
            .collect();
    }

    /// Text that is a record's key points at that record.
    fn value(&self, value: &mut Value) {
        *value = value.map_texts(&mut |text| Value::Text(self.renamed(Named::Record, text)));
    }

    fn record(&self, record: &mut Record) {
        self.keys(Named::Field, record);
        record.values_mut().for_each(|value| self.value(value));
    }

    /// A fact's name goes before a record's key.
    fn subject(&self, name: &str) -> Text {
        self.renamed(
            if self.old.facts.contains_key(name) {
                Named::Fact
            } else {
                Named::Record
            },
            name,
        )
    }

    /// A name that stands alone is one of `parameters`, or else a field.
    fn bare(&self, name: &str, parameters: &[&str]) -> Text {
        self.renamed(
            if parameters.contains(&name) {
                Named::Fact
            } else {
                Named::Field
            },
            name,
        )
    }

    fn place(&self, place: Place, parameters: &[&str]) -> String {
        match place.record {
            Some(record) => Place {
                record: Some(&self.subject(record)),
                field: &self.renamed(Named::Field, place.field),
            }
            .to_string(),
            None => self.bare(place.field, parameters).to_string(),
        }
    }

    fn paths<T>(&self, table: &mut Table<T>) {
        let renamed = |path: Text| match (
            Place::of_path(&path),
            self.place(Place::of_path(&path), &[]),
        ) {
            (old, new) if old.to_string() != new => new.into(),
            _ => path.clone(),
        };
        *table = table
            .drain(..)
            .map(|(path, value)| (renamed(path), value))
            .collect();
    }

    fn expression(&self, expression: &mut Expression, parameters: &[&str]) -> Renamed {
        let renamed = expression.with_places(|place| self.place(place, parameters));
        let renamed = renamed.and_then(|renamed| {
            let old = self.named.name();
            let new = self.renamed(Named::Record, old);
            let quoted = |source: String, mark| {
                source.replace(&format!("{mark}{old}{mark}"), &format!("{mark}{new}{mark}"))
            };
            Text::from(
                ['\'', '"']
                    .into_iter()
                    .fold(renamed.source().to_owned(), quoted),
            )
            .try_into()
        });
        *expression = renamed.map_err(|_| EditError::NotAWord(self.new.to_string()))?;
        Ok(())
    }

    fn condition(&self, condition: &mut Condition, parameters: &[&str]) -> Renamed {
        match condition {
            Condition::Expression(expression) => self.expression(expression, parameters)?,
            Condition::Equal(fields) => {
                self.paths(fields);
                fields.values_mut().for_each(|value| self.value(value));
            }
        }
        Ok(())
    }

    /// `{name}` and `{name:form}`, if `renames` says that the old name is meant there.
    fn template(&self, template: &Text, renames: impl Fn(&str) -> Text) -> Text {
        let (old, new) = (self.named.name(), renames(self.named.name()));
        template
            .replace(&format!("{{{old}}}"), &format!("{{{new}}}"))
            .replace(&format!("{{{old}:"), &format!("{{{new}:"))
            .into()
    }

    fn tool(&self, tool: &mut Tool) -> Renamed {
        let before = tool.clone();
        let parameters = before.parameters();
        self.names(
            Named::Field,
            tool.read.iter_mut().flatten().chain(&mut tool.search),
        );
        self.names(
            Named::Fact,
            tool.params
                .iter_mut()
                .chain(tool.required.iter_mut().flatten())
                .chain(&mut tool.guarded),
        );
        if let Some(first) = parameters
            .first()
            .filter(|_| !tool.stand_in && tool.recorded.is_none())
        {
            let renamed = self.renamed(Named::Fact, first);
            if *renamed != **first {
                tool.key = Some(renamed);
            }
        }
        let links = [&mut tool.check, &mut tool.undoes, &mut tool.same_as]
            .into_iter()
            .flatten();
        self.names(Named::Tool, links.chain(&mut tool.prerequisites));
        if let Some(written) = &mut tool.write {
            self.record(written);
            for value in written.values_mut() {
                *value = value.map_texts(&mut |text| {
                    Value::Text(self.template(text, |name| self.renamed(Named::Fact, name)))
                });
            }
        }
        // In a result, a field hides a parameter of the same name.
        tool.show = tool.show.as_ref().map(|show| {
            self.template(show, |name| {
                self.bare(name, before.key.as_deref().as_slice())
            })
        });
        self.paths(&mut tool.add);
        tool.add
            .values_mut()
            .chain(&mut tool.requires)
            .try_for_each(|expression| self.expression(expression, &parameters))
    }

    fn goal(&self, goal: &mut Goal) -> Renamed {
        self.keys(Named::GoalField, &mut goal.fields);
        goal.show = goal
            .show
            .as_ref()
            .map(|show| self.template(show, |name| self.renamed(Named::GoalField, name)));
        for field in goal.fields.values_mut() {
            self.names(
                Named::Tool,
                [&mut field.tool].into_iter().chain(&mut field.or),
            );
            self.names(Named::GoalField, &mut field.from);
            field.of = field.of.as_ref().map(|of| self.about(of));
            field.equals = field.equals.as_ref().map(|equals| {
                self.references(
                    equals,
                    &|id| self.old.goal.fields.contains_key(id),
                    Some(Named::GoalField),
                )
            });
            self.condition(&mut field.when, &[])?;
        }
        for forbidden in &mut goal.forbid {
            self.names(Named::Tool, [&mut forbidden.tool]);
            self.condition(&mut forbidden.when, &[])?;
        }
        let facts: Vec<&str> = self.old.facts.keys().map(|name| &**name).collect();
        goal.ensure
            .iter_mut()
            .chain(&mut goal.never)
            .try_for_each(|condition| self.expression(&mut condition.that, &facts))
    }

    /// A fact, a key, or `record.field`.
    fn about(&self, of: &Text) -> Text {
        let is_whole = self.old.facts.contains_key(of) || self.old.records.contains_key(of);
        match of.rsplit_once('.').filter(|_| !is_whole) {
            Some((record, field)) => format!(
                "{}.{}",
                self.subject(record),
                self.renamed(Named::Field, field)
            )
            .into(),
            None => self.subject(of),
        }
    }

    /// In each `#id.field`, renames the field, and the id if ids are names of some kind.
    fn references(&self, text: &str, is_id: &dyn Fn(&str) -> bool, ids: Option<Kind>) -> Text {
        let mut renamed = |mention: &reference::Mention| {
            let (id, field) = (
                ids.map_or_else(|| mention.id.into(), |kind| self.renamed(kind, mention.id)),
                mention.field.map(|field| self.renamed(Named::Field, field)),
            );
            let is_new = *id != *mention.id || field.as_deref() != mention.field;
            (is_new && is_id(mention.id)).then(|| reference::write(&id, field.as_deref()))
        };
        reference::replace(text, is_id, String::push_str, &mut renamed).into()
    }

    fn remedy(&self, remedy: &mut Remedy) -> Renamed {
        self.names(
            Named::Tool,
            [&mut remedy.on.tool].into_iter().chain(&mut remedy.drop),
        );
        self.condition(&mut remedy.on.result, &[])?;
        if let Some(substitution) = &mut remedy.substitute {
            let kind: Kind = if substitution.tool.is_some() {
                Named::Tool
            } else {
                Named::Record
            };
            self.names(
                kind,
                [&mut substitution.with]
                    .into_iter()
                    .chain(&mut substitution.tool)
                    .chain(&mut substitution.argument),
            );
        }
        self.plan(&mut remedy.add)
    }

    fn change(&self, change: &mut Change) -> Renamed {
        if let Timing::AfterTool(tool) = &mut change.timing {
            self.names(Named::Tool, [tool]);
        }
        match &mut change.kind {
            ChangeKind::Retire {
                key,
                successor,
                new_record,
            } => {
                self.names(Named::Record, [key].into_iter().chain(successor));
                new_record.iter_mut().for_each(|record| self.record(record));
            }
            ChangeKind::Set { key, field, value } => {
                self.names(Named::Record, [key]);
                self.names(Named::Field, [field]);
                self.value(value);
            }
            ChangeKind::Fail {
                tool, order, value, ..
            } => {
                value.iter_mut().for_each(|value| self.value(value));
                self.names(Named::Tool, [tool]);
                if let Some(order) = order {
                    self.plan(&mut Arc::make_mut(order).steps)?;
                }
            }
            ChangeKind::Crash(_) => {}
        }
        Ok(())
    }

    /// Only the steps that change are written anew.
    fn plan(&self, text: &mut Text) -> Renamed {
        let reading = formats::read(text).map_err(|_| EditError::UnreadablePlan)?;
        let ids: Set = reading
            .plan
            .steps
            .iter()
            .map(|step| step.id.clone())
            .collect();
        let mut edits = Vec::new();
        for (position, old) in reading.plan.steps.iter_enumerated() {
            let step = self.step(old, &|id| ids.contains(id))?;
            if step != **old {
                edits.push(plan::Edit::Replace(position, step));
            }
        }
        if !edits.is_empty() {
            *text = formats::apply(text, &reading, &edits).into();
        }
        Ok(())
    }

    fn step(&self, old: &Step, is_id: &dyn Fn(&str) -> bool) -> Result<Step, EditError> {
        let (mut step, tool) = (old.clone(), Tool::of(old, &self.old.tools));
        // A remedy's steps wait for tools by name.
        self.names(
            Named::Tool,
            step.after
                .iter_mut()
                .filter(|name| !is_id(name))
                .chain(&mut step.tool),
        );
        for arg in &mut step.args {
            self.names(Named::Fact, &mut arg.name);
            let plain = arg.value.plain().replace("\\#", "#");
            let key = self.renamed(Named::Record, &plain);
            arg.value = if *key != *plain && !tool.is_some_and(Tool::is_calculator) {
                Value::text(key.replace('#', "\\#"))
            } else {
                arg.value
                    .map_texts(&mut |text| Value::Text(self.references(text, is_id, None)))
            };
        }
        if let Some(mut criterion) = tool.and_then(|tool| criterion(old, tool)) {
            self.expression(&mut criterion, &[])?;
            step.done_when = Some(criterion.into());
        }
        Ok(step)
    }
}
