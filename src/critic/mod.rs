//! The critic reads a plan and the tool registry, and calls nothing.

mod rules;

pub use rules::RULES;

use crate::data::{Span, Table, Text, words::clip};
use crate::plan::{Edit, Graph, Plan, Step};
use crate::world::{Record, Tool};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// Rejects the plan.
    Error,
    Warning,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

/// A rule's explanation, check and fix.
#[derive(Debug)]
pub struct Rule {
    pub name: &'static str,
    pub severity: Severity,
    /// What the page lists when the rule is satisfied, for the few that it lists.
    pub passed: Option<&'static str>,
    pub why: &'static str,
    check: fn(&Review) -> Vec<Fault>,
    fix: fn(&Review, &Fault) -> Option<Fix>,
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// What a rule found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fault {
    /// Positions in the plan, the step at fault first.
    pub steps: Vec<usize>,
    pub message: String,
    pub spans: Vec<Span>,
    /// The id or tool that the fault is about, for its fix.
    subject: Option<Text>,
}

impl Fault {
    fn new(step: usize, span: Span, message: String) -> Self {
        Self {
            steps: vec![step],
            message,
            spans: vec![span],
            subject: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub rule: &'static Rule,
    pub fault: Fault,
}

impl Finding {
    /// Whether the step is at fault, as opposed to being the earlier twin that the finding points to.
    pub fn blames(&self, step: usize) -> bool {
        let steps = &self.fault.steps;
        steps.first() == Some(&step) || self.rule.name == "cycle" && steps.contains(&step)
    }

    pub fn is_error(&self) -> bool {
        self.rule.severity == Severity::Error
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub label: String,
    pub edits: Vec<Edit>,
}

/// Everything that the critic knows beside the plan.
#[derive(Clone, Copy, PartialEq)]
pub struct CriticContext<'a> {
    pub tools: &'a Table<Tool>,
    pub facts: &'a Record,
    pub standards: Standards,
}

/// The rules that apply only where a scenario asks for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Standards {
    pub done_when: bool,
    pub max_steps: Option<usize>,
    pub synthesis: bool,
}

/// A plan with its graph and findings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checked {
    pub plan: Plan,
    pub graph: Graph,
    pub findings: Vec<Finding>,
}

impl Checked {
    pub fn new(plan: Plan, critic_context: CriticContext) -> Self {
        let graph = Graph::new(&plan);
        let review = Review {
            plan: &plan,
            graph: &graph,
            critic_context,
        };
        let mut by_step: Vec<Vec<Finding>> = vec![Vec::new(); plan.steps.len() + 1];
        for rule in RULES {
            for fault in (rule.check)(&review) {
                by_step[fault.steps.first().map_or(0, |step| step + 1)]
                    .push(Finding { rule, fault });
            }
        }
        Self {
            findings: by_step.into_iter().flatten().collect(),
            plan,
            graph,
        }
    }

    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_error())
    }

    /// Fixes are worked out on request, because some walk the whole graph.
    pub fn fix(&self, finding: &Finding, critic_context: CriticContext) -> Option<Fix> {
        (finding.rule.fix)(
            &Review {
                plan: &self.plan,
                graph: &self.graph,
                critic_context,
            },
            &finding.fault,
        )
    }
}

struct Review<'a> {
    plan: &'a Plan,
    graph: &'a Graph,
    critic_context: CriticContext<'a>,
}

impl Review<'_> {
    fn steps(&self) -> impl Iterator<Item = (usize, &Step)> {
        self.plan.steps.iter().map(|step| &**step).enumerate()
    }

    fn tool(&self, step: &Step) -> Option<&Tool> {
        Tool::of(step, self.critic_context.tools)
    }

    fn is_calculation(&self, step: &Step) -> bool {
        self.tool(step).is_some_and(|tool| tool.calculate)
    }

    /// A step's id, short enough for a message.
    fn name(&self, position: usize) -> String {
        clip(&self.plan.steps[position].id, 40)
    }

    /// A step at the start of a sentence: "E2", but "Step 2".
    fn subject(&self, position: usize) -> String {
        let name = self.name(position);
        if name.starts_with(|c: char| c.is_ascii_digit()) {
            format!("Step {name}")
        } else {
            name
        }
    }

    fn changed(&self, position: usize, change: impl FnOnce(&mut Step)) -> Edit {
        let mut step = Step::clone(&self.plan.steps[position]);
        change(&mut step);
        Edit::Replace(position, step)
    }

    /// Deleting is safe only for a step that nothing needs.
    fn deletion(&self, position: usize) -> Option<Fix> {
        self.graph.users[position]
            .iter()
            .all(|&user| user == position)
            .then(|| Fix {
                label: format!("Delete {}", self.name(position)),
                edits: vec![Edit::Remove(position)],
            })
    }
}
