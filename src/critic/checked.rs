//! A plan with its graph and findings.

use super::review::{CriticContext, Review};
use super::rule::Fix;
use super::rules::{self, Finding};
use crate::plan::{Graph, Plan};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checked {
    pub plan: Plan,
    pub graph: Graph,
    /// In the order of the steps at fault.
    pub findings: Vec<Finding>,
}

impl Checked {
    pub fn new(plan: Plan, context: CriticContext) -> Self {
        let graph = Graph::new(&plan);
        let mut findings = rules::check_all(&Review {
            plan: &plan,
            graph: &graph,
            context,
        });
        findings.sort_by_key(|finding| finding.steps.first().copied());
        Self {
            plan,
            graph,
            findings,
        }
    }

    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_error())
    }

    /// Fixes are worked out on request, because some walk the whole graph.
    pub fn fix(&self, finding: &Finding, context: CriticContext) -> Option<Fix> {
        let review = Review {
            plan: &self.plan,
            graph: &self.graph,
            context,
        };
        finding.violation.fix(&review, &finding.steps)
    }
}
