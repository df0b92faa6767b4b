//! Files in and out: frozen samples of each format version, the schema, and exports.

use crate::support::*;
use replan::export;
use replan::run::Outcome::*;
use replan::workbench::{Document, Workbench};
use serde_json::{Value, json};

fn frozen(name: &str) -> Document {
    Document::read(&std::fs::read_to_string(format!("tests/fixtures/v1/{name}")).unwrap()).unwrap()
}

#[test]
fn files_of_version_1_open_whole() {
    let work = frozen("work.replan.json");
    let bench = Workbench::new("".into(), work.clone(), None);
    assert_eq!(
        bench.comparison.lanes.each_ref().map(|lane| outcome(lane)),
        [Wrong, Complete]
    );
    assert_eq!(calls(&bench.comparison.lanes[1]), "1 4");
    assert_eq!(bench.comparison.moment_of(work.moment), 3);
    assert_eq!(Document::read(&work.write()).unwrap(), work);
    assert_says(&frozen("scenario.json").setup.scenario.plan, "* 1.2");
    assert_eq!(
        &*frozen("lesson.json").lesson.unwrap().title,
        "Find the budget"
    );
}

#[test]
fn released_names_stay() {
    for name in std::fs::read_to_string("tests/fixtures/v1/names.txt")
        .unwrap()
        .lines()
    {
        let is_lesson = |name: &str| {
            replan::course::lessons()
                .iter()
                .any(|(known, _)| *known == name)
        };
        assert!(
            name.strip_prefix("lesson-")
                .map_or_else(|| replan::scenario::builtin(name).is_ok(), is_lesson),
            "{name}"
        );
    }
}

/// The reader lists the keys that it knows when it meets one that it does not.
#[test]
fn the_schema_has_every_key_that_the_reader_has() {
    let schema: Value = serde_json::from_str(include_str!("../../content/schema.json")).unwrap();
    let odd = json!({"zzz": 1});
    let in_scenario = |name: &str, value: Value| json!({"version": 1, name: value});
    for (part, file) in [
        ("scenario", in_scenario("zzz", json!(1))),
        ("tool", in_scenario("tools", json!({"t": odd}))),
        ("goal", in_scenario("goal", odd.clone())),
        ("field", in_scenario("goal", json!({"fields": {"f": odd}}))),
        ("remedy", in_scenario("remedies", json!([odd]))),
        ("change", in_scenario("changes", json!([odd]))),
        ("policy", in_scenario("lanes", json!([odd]))),
        ("check", in_scenario("win", json!([odd]))),
        ("lesson", json!({"version": 1, "win": [], "zzz": 1})),
    ] {
        let message = Document::read(&file.to_string()).unwrap_err().message;
        for key in message
            .split_once("is not one of ")
            .unwrap()
            .1
            .trim_end_matches('.')
            .split(", ")
        {
            assert!(
                schema["definitions"][part]["properties"].get(key).is_some(),
                "{part}.{key}"
            );
        }
    }
}

#[test]
fn users_text_stays_text_in_exports() {
    let lane = run(
        json!({"title": "<img src=x> [a](b)", "plan": "'<b>&' = get_price('```\u{1}<script>')"}),
        json!("blind"),
    );
    let svg = export::svg(&lane, 0).unwrap();
    assert!(
        svg.contains("&#60;b&#62;&#38; get_price")
            && !svg.contains(['\u{1}'])
            && !svg.contains("<script"),
        "{svg}"
    );
    let markdown = export::markdown(&lane);
    assert!(
        markdown.starts_with(r"# \<img src\=x\> \[a\]\(b\)") && markdown.contains("\n````text\n"),
        "{markdown}"
    );
}
