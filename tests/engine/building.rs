//! Building a world: its forms' edits, renaming, and the advice on it.

use crate::support::*;
use replan::data::Text;
use replan::editing::{
    self, Edit, Named, NewTool, Offered, RecordTable, Response, ToolKind, new_remedy,
};
use replan::present::{advice, remedy_sentence};
use replan::run::Outcome;
use replan::scenario::{Scenario, WorldCondition, builtins};
use replan::session::{Command, CourseCommand, MemoryStorage, Session};
use replan::world::Clauses;
use serde_json::json;
use strum::VariantArray;

fn edit(session: &mut Session, edit: Edit) {
    session.send(Command::Edit(edit));
}

fn advised(session: &Session) -> String {
    let text = &session.analysis().text;
    advice(&text.scenario, &text.checked).join("\n")
}

fn refusal(session: &mut Session, edit: Edit) -> String {
    let before = session.setup().clone();
    let refusal = session.apply(Command::Edit(edit)).unwrap_err().to_string();
    assert_eq!(*session.setup(), before);
    refusal
}

#[test]
fn a_clinic_is_built_from_nothing_and_survives_a_reload() {
    let storage = MemoryStorage::default();
    let mut clinic = Session::new(storage.clone(), "");
    clinic.send(Command::Course(CourseCommand::StartWorld {
        title: "Clinic".into(),
        is_copy: false,
    }));
    assert_says(&advised(&clinic), "Start with some records");
    let table =
        RecordTable::read("Slot\tFree\tBooked\nmon-9\tFALSE\tFALSE\nmon-10\tTRUE\tFALSE").unwrap();
    edit(&mut clinic, Edit::AddRecords(table.records));
    edit(
        &mut clinic,
        Edit::AddTool(NewTool {
            name: "book".into(),
            kind: ToolKind::Write,
            field: "booked".into(),
        }),
    );
    let mut book = clinic.setup().scenario.tools["book"].clone();
    book.requires = Offered(&clinic.setup().scenario).condition(&["free".into()]);
    edit(
        &mut clinic,
        Edit::SetTool {
            name: "book".into(),
            tool: Box::new(book),
        },
    );
    let mut goal = clinic.setup().scenario.goal.clone();
    let that = editing::expression("{mon-9}.booked or {mon-10}.booked").unwrap();
    goal.ensure.push(WorldCondition {
        that,
        why: "a slot is booked".into(),
    });
    edit(&mut clinic, Edit::SetGoal(Box::new(goal)));
    clinic.write_plan("B = book('mon-9')");
    assert_says(&advised(&clinic), "Neither lane meets the goal");

    let remedy = new_remedy(&clinic.setup().scenario).unwrap();
    assert_eq!(
        remedy_sentence(&remedy),
        "When `book` is refused, use `mon-10` instead of `mon-9`."
    );
    edit(&mut clinic, Edit::SetRemedies(vec![remedy.clone(), remedy]));
    assert_eq!(outcomes(&clinic), [Outcome::Incomplete, Outcome::Complete]);
    assert_says(&advised(&clinic), "Remedy 2 never fires");
    assert_eq!(advised(&clinic).lines().count(), 1);
    clinic.send(Command::Reset);
    assert_eq!(clinic.setup().scenario.remedies.len(), 2);
    assert_eq!(Session::new(storage, "").setup(), clinic.setup());
}

#[test]
fn an_action_that_writes_its_argument_cannot_be_called_without_it() {
    let mut session = visit(json!({"version": 1, "records": {"mon-9": {"patient": null}}}));
    edit(
        &mut session,
        Edit::AddTool(NewTool {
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
        .chain(all(Named::Field, Offered(scenario).fields()))
        .chain(all(Named::Fact, scenario.facts.keys().cloned().collect()))
        .chain(all(
            Named::GoalField,
            scenario.goal.fields.keys().cloned().collect(),
        ))
        .collect()
}

#[test]
fn renaming_everything_changes_no_built_ins_runs() {
    let runs = |session: &Session| {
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
                Edit::Rename {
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
        Edit::Rename {
            named: Named::Field("who".into()),
            to: "patient".into(),
        },
    );
    edit(
        &mut session,
        Edit::Rename {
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
    let rename = |named, to: &str| Edit::Rename {
        named,
        to: to.into(),
    };
    for (refused, cause) in [
        (
            Edit::RemoveRecord("hotel".into()),
            "mistake in the goal: there is no record or fact “hotel”",
        ),
        (
            Edit::RemoveField {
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
    edit(&mut trip, Edit::RemoveTool("get_booking".into()));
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
    let clauses = |source: &str| Clauses::of(&editing::expression(source).unwrap());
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
    let mut session = Session::new(storage.clone(), "");
    let typed = |text: Option<String>| Command::TypeJson { text, at_ms: 0.0 };
    let good = session.scenario_json().text.replace("79.0", "85");
    session.send(typed(Some(good.clone())));
    session.send(typed(Some(good.replace("\"records\"", "\"recrods\""))));
    let mut reloaded = Session::new(storage, "");
    assert_says(
        &reloaded.scenario_json().error.unwrap().to_string(),
        "recrods",
    );
    reloaded.send(typed(None));
    assert_eq!(reloaded.scenario_json().text, good);
}
