//! The playground's own changes to a scenario: its plan, its policies and its faults.

use super::plan_text::PlanText;
use crate::widgets::typed::EditError;
use engine::data::{Text, limits};
use engine::formats::Format;
use engine::scenario::{Scenario, Setting, SettingValue, Side};
use engine::world::{Change, Timing};
use engine::{formats, plan};

/// A change to the open scenario, which Undo can take back. A feature may define its own.
pub trait ScenarioEdit {
    /// `text` is the scenario's plan as read, and `original` the scenario before any edit.
    fn apply(
        self,
        scenario: &mut Scenario,
        text: &PlanText,
        original: &Scenario,
    ) -> Result<(), EditError>;
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    SetPlan(Text),
    /// Changes single steps, and leaves the rest of the text as it was typed.
    Steps(Vec<plan::Edit>),
    RewritePlan(Format),
    DeclareStandIns,
    SetPolicy {
        side: Side,
        setting: Setting,
        value: SettingValue,
    },
    AddChange(Change),
    /// Puts a fault in place of any other that has its timing, or removes it if it is there.
    ToggleFault(Change),
    MoveChange {
        change: usize,
        before_call: usize,
    },
    RemoveChange(usize),
    SetChanges(Vec<Change>),
}

impl ScenarioEdit for Edit {
    fn apply(
        self,
        scenario: &mut Scenario,
        text: &PlanText,
        _: &Scenario,
    ) -> Result<(), EditError> {
        let is_of_the_plan = matches!(
            self,
            Self::SetPlan(_) | Self::Steps(_) | Self::RewritePlan(_)
        );
        match self {
            Self::SetPlan(plan) => scenario.plan = plan,
            Self::Steps(edits) => {
                scenario.plan = text
                    .text_with(&edits)
                    .ok_or(EditError::UnreadablePlan)?
                    .into();
                scenario.declare_built_ins(text.plan());
            }
            Self::RewritePlan(_) if text.error.is_some() => return Err(EditError::UnreadablePlan),
            Self::RewritePlan(format) => {
                scenario.plan = formats::convert(text.text(), &text.reading, format).into();
                scenario.declare_built_ins(text.plan());
            }
            Self::DeclareStandIns => scenario.declare_stand_ins(text.plan()),
            Self::SetPolicy {
                side,
                setting,
                value,
            } => setting.set(&mut scenario.lanes[side], value),
            Self::ToggleFault(fault) if scenario.changes.contains(&fault) => {
                scenario.changes.retain(|change| *change != fault)
            }
            Self::AddChange(_) | Self::ToggleFault(_)
                if scenario.changes.len() >= limits::CHANGES =>
            {
                return Err(EditError::TooManyChanges);
            }
            Self::SetChanges(changes) if changes.len() > limits::CHANGES => {
                return Err(EditError::TooManyChanges);
            }
            Self::SetChanges(changes) => scenario.changes = changes,
            Self::AddChange(change) => scenario.changes.push(change),
            Self::ToggleFault(fault) => {
                scenario
                    .changes
                    .retain(|change| change.timing != fault.timing);
                scenario.changes.push(fault);
            }
            Self::MoveChange {
                change,
                before_call,
            } => {
                if let Some(change) = scenario.changes.get_mut(change) {
                    change.timing = Timing::BeforeCall(before_call.clamp(1, limits::CALLS));
                }
            }
            Self::RemoveChange(change) => {
                if change < scenario.changes.len() {
                    scenario.changes.remove(change);
                    scenario.drop_orphaned_changes();
                }
            }
        }
        // A scenario that is not valid would not open again once saved. A plan may hold any text.
        if !is_of_the_plan {
            scenario.validate()?;
        }
        Ok(())
    }
}
