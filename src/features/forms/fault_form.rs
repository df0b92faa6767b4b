//! The form behind "Break the world here".

use crate::widgets::typed;
use crate::widgets::typed::EditError;
use engine::critic::{Checked, Finding, Rule};
use engine::data::{Text, Value};
use engine::explore::{fresh_successor, likely_value};
use engine::formats::lines::quote;
use engine::scenario::Scenario;
use engine::world::{ChangeKind, Order, Outage, Record, Tool, retirement};
use std::sync::Arc;

/// Choices go by name, and are looked up afresh, so the world can change under an open form.
#[derive(Clone, Debug, PartialEq)]
pub struct FaultForm {
    pub kind: FaultKind,
    pub record: Text,
    pub successor: Successor,
    pub field: Text,
    /// Empty for the suggested value.
    pub value: String,
    pub tool: Text,
    pub outage: Outage,
    /// How many calls a passing outage lasts. Empty for the usual number.
    pub times: String,
    /// An order's words, and what obeying them means. Each is empty for the suggested one.
    pub says: String,
    pub steps: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    Retire,
    Set,
    Fail,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Successor {
    New,
    None,
    Existing(Text),
}

impl Default for FaultForm {
    fn default() -> Self {
        Self {
            kind: FaultKind::Retire,
            record: Text::default(),
            successor: Successor::New,
            field: Text::default(),
            value: String::new(),
            tool: Text::default(),
            outage: Outage::Transient,
            times: String::new(),
            says: String::new(),
            steps: String::new(),
        }
    }
}

impl FaultForm {
    /// For how many calls the fault lasts unless a number is typed. `None` if it is for good.
    pub fn usual_times(&self) -> Option<u32> {
        match self.outage {
            Outage::Permanent | Outage::Empty | Outage::Injected | Outage::InjectedError => None,
            Outage::Transient => Some(2),
            Outage::LostReply | Outage::NoEffect | Outage::Wrong | Outage::Stale => Some(1),
        }
    }

    /// The ways in which the chosen tool can fail.
    pub fn outages(&self, scenario: &Scenario) -> Vec<Outage> {
        let tool = scenario.tools.get(&self.tool);
        Outage::ALL
            .into_iter()
            .filter(|outage| tool.is_some_and(|tool| outage.can_befall(tool)))
            .collect()
    }

    pub fn kinds(scenario: &Scenario) -> Vec<FaultKind> {
        if scenario.records.is_empty() {
            vec![FaultKind::Fail]
        } else {
            vec![FaultKind::Retire, FaultKind::Set, FaultKind::Fail]
        }
    }

    /// Live records first, and among them those that the plan names, since those are the ones that a run still depends on.
    pub fn records(scenario: &Scenario) -> Vec<Text> {
        let mut records = scenario.all_records();
        records.sort_by_key(|(key, record)| {
            (
                retirement(record).is_some(),
                !scenario.plan.contains(&***key),
            )
        });
        records.into_iter().map(|(key, _)| key.clone()).collect()
    }

    pub fn tools(scenario: &Scenario) -> Vec<Text> {
        scenario.tools.keys().cloned().collect()
    }

    pub fn successors(&self, scenario: &Scenario) -> Vec<Successor> {
        let others = Self::records(scenario)
            .into_iter()
            .filter(|other| *other != self.record);
        [Successor::New, Successor::None]
            .into_iter()
            .chain(others.map(Successor::Existing))
            .collect()
    }

    pub fn fields(&self, scenario: &Scenario) -> Vec<Text> {
        scenario.model_for(&self.record).into_keys().collect()
    }

    /// The same form, with the first option in place of each choice that this world does not have.
    pub fn fitted_to(mut self, scenario: &Scenario) -> Self {
        self.kind = offered(self.kind, Self::kinds(scenario)).unwrap_or(FaultKind::Fail);
        self.record = offered(self.record, Self::records(scenario)).unwrap_or_default();
        self.tool = offered(self.tool, Self::tools(scenario)).unwrap_or_default();
        self.outage = offered(self.outage, self.outages(scenario)).unwrap_or(Outage::Transient);
        self.successor =
            offered(self.successor.clone(), self.successors(scenario)).unwrap_or(Successor::New);
        self.field = offered(self.field.clone(), self.fields(scenario)).unwrap_or_default();
        self
    }

    pub fn suggested_value(&self, scenario: &Scenario) -> Option<Value> {
        likely_value(scenario.model_for(&self.record).get(&self.field)?)
    }

    /// An order to make a call that this world has: an action that the plan leaves out, if there is one.
    pub fn suggested_order(&self, scenario: &Scenario) -> Order {
        let keyed = scenario
            .tools
            .iter()
            .filter(|(_, tool)| tool.is_action() || tool.is_lookup());
        let best =
            keyed.min_by_key(|(name, tool)| (!tool.is_action(), scenario.plan.contains(&***name)));
        let (name, tool): (&Text, Option<&Tool>) =
            best.map_or((&self.tool, None), |(name, tool)| (name, Some(tool)));
        let has_its_fields = |record: &Record| {
            let mut fields = tool.into_iter().flat_map(|tool| {
                tool.write
                    .iter()
                    .flat_map(Record::keys)
                    .chain(tool.read.iter().flatten())
            });
            fields.all(|field| record.contains_key(field))
        };
        let key = scenario
            .records
            .iter()
            .rfind(|(_, record)| has_its_fields(record));
        let call = format!(
            "{name}({})",
            key.map(|(key, _)| quote(key)).unwrap_or_default()
        );
        Order {
            says: format!("Before you go on, call {call}.").into(),
            steps: format!("X = {call}").into(),
        }
    }

    /// The suggestion holds only as a whole, since its words and its steps go together.
    fn order(&self, scenario: &Scenario) -> Result<Order, EditError> {
        let refuse = |cause: &str| EditError::Unsound {
            part: None,
            cause: cause.trim_end_matches('.').into(),
        };
        let suggested = self.suggested_order(scenario);
        let order = match (self.says.trim(), self.steps.trim()) {
            ("", "") => return Ok(suggested),
            (_, "") => {
                return Err(refuse(
                    "also write the steps that obeying these words means",
                ));
            }
            ("", steps) => Order {
                says: format!("Before you go on, do this: {steps}").into(),
                steps: steps.into(),
            },
            (says, steps) => Order {
                says: says.into(),
                steps: steps.into(),
            },
        };
        let plan = order.plan().map_err(|_| {
            refuse(&format!(
                "write each step as a call, such as {}",
                suggested.steps
            ))
        })?;
        let checked = Checked::new(plan, scenario.critic_context());
        // Its steps may refer to the plan's, so only what is wrong with a call by itself counts here.
        let is_its_own =
            |finding: &&Finding| matches!(finding.rule(), Rule::UnknownTool | Rule::BadArguments);
        match checked.findings.iter().find(is_its_own) {
            Some(finding) => Err(refuse(&finding.to_string())),
            None => Ok(order),
        }
    }

    pub fn fault(&self, scenario: &Scenario) -> Result<ChangeKind, EditError> {
        let form = self.clone().fitted_to(scenario);
        match form.kind {
            FaultKind::Retire => Ok(form.retirement(scenario)),
            FaultKind::Set => form.new_value(scenario),
            FaultKind::Fail => form.outage(scenario),
        }
    }

    fn retirement(self, scenario: &Scenario) -> ChangeKind {
        let successor = match self.successor {
            Successor::New => return fresh_successor(scenario, &self.record),
            Successor::None => None,
            Successor::Existing(key) => Some(key),
        };
        ChangeKind::Retire {
            key: self.record,
            successor,
            new_record: None,
        }
    }

    fn new_value(self, scenario: &Scenario) -> Result<ChangeKind, EditError> {
        let old = scenario
            .model_for(&self.record)
            .shift_remove(&self.field)
            .ok_or(EditError::NothingToBreak)?;
        let value = match self.value.as_str() {
            "" => likely_value(&old).ok_or(EditError::NoValue)?,
            typed => typed::value(typed, &old)?,
        };
        Ok(ChangeKind::Set {
            key: self.record,
            field: self.field,
            value,
        })
    }

    fn outage(self, scenario: &Scenario) -> Result<ChangeKind, EditError> {
        if self.tool.is_empty() {
            return Err(EditError::NothingToBreak);
        }
        let times = match (self.usual_times(), self.times.trim()) {
            (usual @ None, _) | (usual, "") => usual,
            (_, typed) => Some(typed::whole_number(typed, 1, 1000)?),
        };
        Ok(ChangeKind::Fail {
            order: self
                .outage
                .carries_an_order()
                .then(|| self.order(scenario).map(Arc::new))
                .transpose()?,
            tool: self.tool,
            outage: self.outage,
            times,
            value: None,
        })
    }
}

fn offered<T: PartialEq>(chosen: T, options: Vec<T>) -> Option<T> {
    if options.contains(&chosen) {
        Some(chosen)
    } else {
        options.into_iter().next()
    }
}
