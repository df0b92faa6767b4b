//! Building a world: its forms' edits, renaming, and the advice on it.

use crate::support::*;
use engine::data::Text;
use engine::narration::remedy_sentence;
use engine::run::Outcome;
use engine::scenario::{Scenario, WorldCondition, builtins};
use engine::world::Clauses;
use replan::features::authoring::start_world;
use replan::features::world_editor::{
    JsonDraft, Named, NewTool, RecordTable, Response, ScenarioNames, ToolKind, WorldEdit, advice,
    new_remedy,
};
use replan::playground::session::ScenarioEdit;
use replan::playground::session::{Command, Session};
use replan::storage::MemoryStorage;
use replan::widgets::typed;
use serde_json::json;
use strum::VariantArray;

fn edit(session: &mut Tab, edit: impl ScenarioEdit) {
    session.edit(edit);
}

fn advised(session: &Tab) -> String {
    let text = &session.analysis().text;
    advice(&text.scenario, &text.checked).join("\n")
}

fn refusal(session: &mut Tab, edit: impl ScenarioEdit) -> String {
    let before = session.setup().clone();
    let refusal = session.try_edit(edit).unwrap_err().to_string();
    assert_eq!(*session.setup(), before);
    refusal
}

#[test]
fn a_clinic_is_built_from_nothing_and_survives_a_reload() {
    let storage = MemoryStorage::default();
    let mut clinic = Tab::new(storage.clone(), "");
    clinic
        .update(|session| start_world(session, "Clinic", false))
        .unwrap();
    assert_says(&advised(&clinic), "Start with some records");
    let table =
        RecordTable::read("Slot\tFree\tBooked\nmon-9\tFALSE\tFALSE\nmon-10\tTRUE\tFALSE").unwrap();
    edit(&mut clinic, WorldEdit::AddRecords(table.records));
    edit(
        &mut clinic,
        WorldEdit::AddTool(NewTool {
            name: "book".into(),
            kind: ToolKind::Write,
            field: "booked".into(),
        }),
    );
    let mut book = clinic.setup().scenario.tools["book"].clone();
    book.requires = ScenarioNames(&clinic.setup().scenario).condition(&["free".into()]);
    edit(
        &mut clinic,
        WorldEdit::SetTool {
            name: "book".into(),
            tool: Box::new(book),
        },
    );
    let mut goal = clinic.setup().scenario.goal.clone();
    let that = typed::expression("{mon-9}.booked or {mon-10}.booked").unwrap();
    goal.ensure.push(WorldCondition {
        that,
        why: "a slot is booked".into(),
    });
    edit(&mut clinic, WorldEdit::SetGoal(Box::new(goal)));
    clinic.write_plan("B = book('mon-9')");
    assert_says(&advised(&clinic), "Neither lane meets the goal");

    let remedy = new_remedy(&clinic.setup().scenario).unwrap();
    assert_eq!(
        remedy_sentence(&remedy),
        "When `book` is refused, use `mon-10` instead of `mon-9`."
    );
    edit(
        &mut clinic,
        WorldEdit::SetRemedies(vec![remedy.clone(), remedy]),
    );
    assert_eq!(outcomes(&clinic), [Outcome::Incomplete, Outcome::Complete]);
    assert_says(&advised(&clinic), "Remedy 2 never fires");
    assert_eq!(advised(&clinic).lines().count(), 1);
    clinic.send(Command::Reset);
    assert_eq!(clinic.setup().scenario.remedies.len(), 2);
    assert_eq!(Tab::new(storage, "").setup(), clinic.setup());
}

#[test]
fn an_action_that_writes_its_argument_cannot_be_called_without_it() {
    let mut session = visit(json!({"version": 1, "records": {"mon-9": {"patient": null}}}));
    edit(
        &mut session,
        WorldEdit::AddTool(NewTool {
            name: "book".into(),
            kind: ToolKind::Write,
            field: "patient".into(),
        }),
    );
    for (plan, outcome) in [
        ("book('mon-9')", Outcome::Rejected),
        ("book(patient='Li')", Outcome::Rejected),
        ("book('mon-9', 'Li')", Outcome::Complete),
    ] {
        session.write_plan(&format!("B = {plan}"));
        assert_eq!(outcomes(&session)[1], outcome, "{plan}");
    }
}

#[test]
fn advice_says_when_the_lanes_agree_and_why_a_remedy_is_idle() {
    assert_says(
        &advised(&visit(json!("healthy-shop"))),
        "The lanes do not differ",
    );
    assert_eq!(advised(&visit(json!("discontinued-sku"))), "");
    let only_on_errors =
        visit(json!({"extends": "refund-no-enrollment", "lanes": [{"preset": "blind"}, {}]}));
    assert_says(
        &advised(&only_on_errors),
        "Remedy 1 never fires: the lanes replan only after errors",
    );
    assert_says(
        &advised(&only_on_errors),
        "Remedy 2 never fires: get_enrollment never replies like that",
    );
}

fn names_in(scenario: &Scenario) -> Vec<Named> {
    let all = |kind: fn(Text) -> Named, names: Vec<Text>| names.into_iter().map(kind);
    all(Named::Tool, scenario.tools.keys().cloned().collect())
        .chain(all(
            Named::Record,
            scenario.records.keys().cloned().collect(),
        ))
        .chain(all(Named::Field, ScenarioNames(scenario).fields()))
        .chain(all(Named::Fact, scenario.facts.keys().cloned().collect()))
        .chain(all(
            Named::GoalField,
            scenario.goal.fields.keys().cloned().collect(),
        ))
        .collect()
}

#[test]
fn renaming_everything_changes_no_built_ins_runs() {
    let runs = |session: &Tab| {
        let world = &session.setup().scenario;
        world.lanes.map(|policy| lane(world, policy)).map(|lane| {
            (
                outcome(&lane),
                Vec::from_iter(lane.trace.calls().map(|(_, call)| call.reply.is_ok())),
            )
        })
    };
    for (name, original) in builtins() {
        let mut session = visit(json!(name));
        let before = runs(&session);
        for (named, number) in names_in(original).into_iter().zip(1..) {
            // A search goes by the words of its query, which may be a key too.
            if matches!(named, Named::Record(_))
                && original.tools.values().any(|tool| tool.is_search())
            {
                continue;
            }
            let to = if matches!(named, Named::Record(_)) {
                format!("new key #{number}")
            } else {
                format!("new{number}")
            };
            edit(
                &mut session,
                WorldEdit::Rename {
                    named: named.clone(),
                    to,
                },
            );
            assert!(!names_in(&session.setup().scenario).contains(&named));
            assert_eq!(runs(&session), before, "{name}: {named:?}");
        }
    }
}

#[test]
fn a_rename_leaves_a_parameter_of_the_same_name_and_the_plans_comments() {
    let mut session = visit(json!({
        "version": 1, "records": {"a": {"who": null}},
        "tools": {"book": {"write": {"who": "{who}"}, "params": ["who"], "requires": "who != 'x' and not a.who"}},
        "plan": "B = book('a', who='Li')\n# mine",
    }));
    edit(
        &mut session,
        WorldEdit::Rename {
            named: Named::Field("who".into()),
            to: "patient".into(),
        },
    );
    edit(
        &mut session,
        WorldEdit::Rename {
            named: Named::Record("a".into()),
            to: "mon-9".into(),
        },
    );
    let renamed = as_json(&session.setup().scenario);
    assert_eq!(
        renamed["tools"]["book"]["write"],
        json!({"patient": "{who}"})
    );
    assert_eq!(
        renamed["tools"]["book"]["requires"],
        "who != 'x' and not {mon-9}.patient"
    );
    assert_eq!(renamed["plan"], "B = book('mon-9', who='Li')\n# mine");
}

#[test]
fn an_edit_that_would_not_open_again_is_refused() {
    let mut trip = visit(json!("trip"));
    let rename = |named, to: &str| WorldEdit::Rename {
        named,
        to: to.into(),
    };
    for (refused, cause) in [
        (
            WorldEdit::RemoveRecord("hotel".into()),
            "mistake in the goal: there is no record or fact “hotel”",
        ),
        (
            WorldEdit::RemoveField {
                record: Some("car".into()),
                field: "open".into(),
            },
            "mistake in the tools",
        ),
        (
            rename(Named::Tool("book_car".into()), "book_hotel"),
            "is taken",
        ),
        (
            rename(Named::Field("open".into()), "is open"),
            "cannot stand in a condition",
        ),
    ] {
        assert_says(&refusal(&mut trip, refused), cause);
    }
    edit(&mut trip, WorldEdit::RemoveTool("get_booking".into()));
    assert_eq!(trip.setup().scenario.tools["book_car"].check, None);
}

#[test]
fn every_response_starts_as_a_valid_remedy() {
    for (name, world) in builtins() {
        for response in Response::VARIANTS {
            let remedy = response.applied_to(&new_remedy(world).unwrap(), world);
            assert_eq!(Response::of(&remedy), *response);
            let with_it = Scenario {
                remedies: vec![remedy],
                ..Scenario::clone(world)
            };
            assert_eq!(with_it.validate(), Ok(()), "{name}");
        }
    }
}

#[test]
fn a_simple_condition_passes_through_its_form_unchanged() {
    let clauses = |source: &str| Clauses::of(&typed::expression(source).unwrap());
    for source in [
        "open",
        "not {mon-9}.free or price >= -1.5 or who == \"a \\\"b\\\"\"",
        "a.b != null and c < 3",
    ] {
        assert_eq!(&*clauses(source).unwrap().source(), source);
    }
    assert_eq!(
        ["a and (b or c)", "a + 1 > 2", "a == b"].map(clauses),
        [None, None, None]
    );
}

#[test]
fn json_with_a_mistake_has_no_effect_and_survives_a_reload() {
    let storage = MemoryStorage::default();
    let mut session = Tab::new(storage.clone(), "");
    let typed = |text| move |session: &mut Session| JsonDraft::type_in(session, text, 0.0).unwrap();
    let good = JsonDraft::of(&session).text.replace("79.0", "85");
    session.update(typed(Some(good.clone())));
    session.update(typed(Some(good.replace("\"records\"", "\"recrods\""))));
    let mut reloaded = Tab::new(storage, "");
    assert_says(
        &JsonDraft::of(&reloaded).error.unwrap().to_string(),
        "recrods",
    );
    reloaded.update(typed(None));
    assert_eq!(JsonDraft::of(&reloaded).text, good);
}

#[test]
fn a_json_draft_from_before_later_edits_is_only_offered() {
    let mut session = Tab::new(MemoryStorage::default(), "");
    let draft = format!("{}oops", JsonDraft::of(&session).text);
    let type_it =
        |session: &mut Session| JsonDraft::type_in(session, Some(draft.clone()), 0.0).unwrap();
    session.update(type_it);
    session.write_plan("A = get_price('later')");
    let shown = JsonDraft::of(&session);
    assert!(shown.text.contains("later") && shown.error.is_none());
    assert_eq!(shown.outdated.as_ref(), Some(&draft));
    session.update(type_it);
    assert_eq!(JsonDraft::of(&session).text, draft);
}

#[test]
fn the_step_form_has_a_box_for_a_required_argument_that_is_missing() {
    let send = json!({"write": {"sent": true}, "key": "box", "params": ["to", "subject", "body"], "required": ["to"]});
    let session = visit(
        json!({"extends": "trip", "tools": {"send": send}, "goal": {"text": "Send it."}, "plan": "A = send('card', body='b')"}),
    );
    let text = &session.analysis().text;
    let fields = replan::features::forms::arg_fields(&text.scenario, &text.plan().steps.raw[0]);
    let shown = Vec::from_iter(
        fields
            .iter()
            .map(|field| format!("{}={}", field.label, field.text)),
    );
    assert_eq!(shown, ["box=card", "to=", "subject=", "body=b"]);
}

#[test]
fn renaming_a_record_reaches_its_key_in_a_conditions_quotes() {
    let mut session = visit(
        json!({"version": 1, "title": "Desk", "records": {"ticket": {"owner": ""}, "ana": {"on": true}},
        "tools": {"assign": {"write": {"owner": "{who}"}, "key": "item", "params": ["who"]}},
        "goal": {"text": "Assign it.", "ensure": [{"that": "ticket.owner == 'ana'"}]}, "plan": "A = assign('ticket', 'ana')"}),
    );
    edit(
        &mut session,
        WorldEdit::Rename {
            named: Named::Record("ana".into()),
            to: "bea".into(),
        },
    );
    assert_says(&session.setup().scenario.plan, "'bea'");
    assert_eq!(outcomes(&session), [engine::run::Outcome::Complete; 2]);
}
