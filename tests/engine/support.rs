//! Feeds text and JSON through the same doors that the page and the API use.

use replan::critic::Checked;
use replan::data::read_document;
use replan::formats;
pub use replan::present::Summary;
use replan::present::{Caption, Card, Comparison, Lane, cards, layout::Layout, trace_text};
use replan::run::{Answer, Approvals, Input, Outcome};
use replan::scenario::{self, Policy, Scenario};
use replan::workbench::{Document, Setup, Workbench};
use serde_json::{Value, json};
use std::sync::Arc;

pub const OLD: &str = "SKU-ACME-EB";
pub const NEW: &str = "SKU-GLX-EB";

/// A built-in's name, or an object that extends the essay's scenario unless it says otherwise.
pub fn scenario(mut description: Value) -> Arc<Scenario> {
    if description.is_object()
        && description.get("extends").is_none()
        && description.get("version").is_none()
    {
        description["extends"] = json!(scenario::DEFAULT);
    }
    Arc::new(scenario::read(&description.to_string()).unwrap())
}

pub fn as_json(scenario: &Scenario) -> Value {
    serde_json::from_str(&replan::data::to_json(scenario)).unwrap()
}

pub fn policy(description: Value) -> Policy {
    scenario::policy_from(&read_document(&description.to_string()).unwrap()).unwrap()
}

pub fn checked(scenario: &Scenario) -> Arc<Checked> {
    Arc::new(Checked::new(
        formats::read(&scenario.plan).unwrap().plan,
        scenario.critic_context(),
    ))
}

pub fn lane(scenario: &Arc<Scenario>, policy: Policy) -> Lane {
    Lane::run(scenario, &checked(scenario), policy, &[], Approvals::Grant)
}

pub fn run(description: Value, settings: Value) -> Lane {
    lane(&scenario(description), policy(settings))
}

/// A run that asks for its approvals, as on the page.
pub fn attended(scenario: &Arc<Scenario>, policy: Policy, inputs: &[Input]) -> Lane {
    Lane::run(scenario, &checked(scenario), policy, inputs, Approvals::Ask)
}

/// Lets a test write `lane.text()` at the end of a chain.
pub trait AsText {
    fn text(&self) -> String;
}

impl AsText for Lane {
    fn text(&self) -> String {
        trace_text(self)
    }
}

pub fn caption(comparison: &Comparison, moment: usize) -> Caption {
    Caption::of(comparison, moment, "")
}

pub fn cards_at(lane: &Lane, moment: usize) -> Vec<Card> {
    let state = lane.state_at(moment);
    cards(lane, &state, &Layout::new(lane, state.version).unwrap())
}

pub fn outcome(lane: &Lane) -> Outcome {
    lane.trace
        .verdict()
        .expect("the run is still waiting")
        .outcome
}

/// The steps called, with `!` after a failure: "E1 E2! E2".
pub fn calls(lane: &Lane) -> String {
    let call = |(event, call): (_, &replan::run::Call)| {
        format!(
            "{}{}",
            lane.trace.step_of(event).unwrap().id,
            if call.reply.is_ok() { "" } else { "!" }
        )
    };
    lane.trace.calls().map(call).collect::<Vec<_>>().join(" ")
}

pub fn bench(description: Value) -> Workbench {
    Workbench::new(
        scenario::DEFAULT.into(),
        Document::of(Setup::of(scenario(description))),
        None,
    )
}

/// Grants every approval that either lane asks for.
pub fn approved(mut bench: Workbench) -> Workbench {
    while let Some(setup) = (0..2).find_map(|side| bench.with_answer(side, Answer::Approve, "")) {
        bench.commit(setup, None);
    }
    bench
}

/// How the right lane ends in a built-in, and once one value of its world is changed.
pub fn before_and_after(name: &str, key: &str, field: &str, value: Value) -> [Lane; 2] {
    let mut changed = as_json(&scenario(json!(name)));
    changed["records"][key][field] = value;
    [scenario(json!(name)), scenario(changed)].map(|world| lane(&world, world.lanes[1]))
}

#[track_caller]
pub fn assert_says(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "wanted “{wanted}” in:\n{text}");
}
