//! Feeds text and JSON through the same doors that the page and the API use.

pub use crate::tab::Tab;
use engine::critic::Checked;
use engine::data::{Node, ParseError, at_once, read_document};
pub use engine::narration::Summary;
use engine::narration::{Caption, Comparison, Lane, trace_text};
use engine::run::{Answer, Approvals, Input, Outcome};
use engine::scenario::{Policy, Scenario, Side};
use engine::{formats, scenario};
use replan::features::lessons::Course;
use replan::features::lessons::learner::{LessonFile, as_document};
use replan::features::marking::Submission;
use replan::features::models::read_answer;
use replan::playground::session::{Analysis, Choice, Command, Document, OpenedFile, Setup};
use replan::playground::stage::layout::Dag;
use replan::playground::stage::{Card, cards};
use replan::storage::MemoryStorage;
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

pub fn node(value: &Value) -> Node {
    read_document(&value.to_string()).unwrap()
}

pub fn as_json(scenario: &Scenario) -> Value {
    serde_json::from_str(&engine::data::to_json(scenario)).unwrap()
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
    cards(lane, &state, &Dag::new(lane, state.version).unwrap())
}

pub fn outcome(lane: &Lane) -> Outcome {
    lane.trace
        .verdict()
        .expect("the run is still waiting")
        .outcome
}

/// The steps called, with `!` after a failure: "E1 E2! E2".
pub fn calls(lane: &Lane) -> String {
    let call = |(event, call): (_, &engine::run::Call)| {
        format!(
            "{}{}",
            lane.trace.step_of(event).unwrap().id,
            if call.reply.is_ok() { "" } else { "!" }
        )
    };
    lane.trace.calls().map(call).collect::<Vec<_>>().join(" ")
}

pub fn analyse(description: Value) -> Analysis {
    Analysis::of(Setup::of(scenario(description)), &[])
}

/// A visit that has opened the scenario as a file.
pub fn visit(description: Value) -> Tab {
    let mut session = Tab::new(MemoryStorage::default(), "");
    session.open(&Document::of_scenario(scenario(description)).write());
    session
}

/// Why a file cannot be opened.
pub fn file_refusal(text: &str) -> String {
    let mut tab = Tab::new(MemoryStorage::default(), "");
    tab.open(text);
    assert_says(&notice(&tab), "cannot be opened");
    notice(&tab)
}

/// A scenario, saved work or a lesson, as the page reads its file.
pub fn document(text: &str) -> Result<Document, ParseError> {
    match LessonFile::read(&OpenedFile::new("", text.into())).transpose()? {
        Some(LessonFile::Lesson(lesson)) => Ok(as_document(lesson, 0)),
        _ => Document::read(text),
    }
}

/// Grants every approval that either lane asks for.
pub fn approved(mut session: Tab) -> Tab {
    for side in Side::BOTH {
        while session.comparison().lanes[side].trace.question().is_some() {
            session.answer(side, Answer::Approve, "");
        }
    }
    session
}

pub fn outcomes(session: &Tab) -> [Outcome; 2] {
    session
        .comparison()
        .lanes
        .each_ref()
        .map(|lane| outcome(lane))
}

/// The files and links that the picker lists.
pub fn opened_here(session: &Tab) -> Vec<Choice> {
    let concepts = session.picker().concepts.into_iter();
    concepts
        .filter(|concept| concept.title == "Opened here")
        .flat_map(|concept| concept.scenarios)
        .collect()
}

pub fn notice(session: &Tab) -> String {
    session
        .notice
        .as_ref()
        .map(|notice| notice.text.clone())
        .unwrap_or_default()
}

/// How the second lane ends in a built-in, and once one value of its world is changed.
pub fn before_and_after(name: &str, key: &str, field: &str, value: Value) -> [Lane; 2] {
    let mut changed = as_json(&scenario(json!(name)));
    changed["records"][key][field] = value;
    [scenario(json!(name)), scenario(changed)].map(|world| lane(&world, world.lanes[1]))
}

#[track_caller]
pub fn assert_says(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "wanted “{wanted}” in:\n{text}");
}

/// A frozen sample of format version 1.
pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("tests/fixtures/v1/{name}")).unwrap()
}

/// A visit in which a model decides in the second lane.
pub fn led(name: &str, preset: &str) -> Tab {
    visit(json!({"extends": name, "lanes": [{}, {"preset": preset, "decider": "model"}]}))
}

/// Answers the second lane's question with what a model wrote.
#[track_caller]
pub fn reply(session: &mut Tab, text: &str) {
    let question = session.comparison().lanes[Side::Right].trace.question();
    let input = read_answer(question.expect("the lane is not waiting"), text);
    session.send(Command::Answer(Side::Right, input));
}

pub fn submission(path: &str, text: String, course: &Course) -> Submission {
    at_once(|pace| Submission::read(path.into(), text, course, pace))
}
