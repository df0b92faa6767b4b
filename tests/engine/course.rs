//! Plays every lesson under `content/`.

use crate::support::*;
use replan::course::{Attempt, Control, Lesson, Progress, Recipe, lessons};
use replan::data::read_document;
use replan::run::{Answer, Input};
use replan::session::Document;
use serde_json::{Value, json};

/// `play` replaces fields of the first world, and may list the right lane's `decisions` in each world.
fn complaints(lesson: &Lesson, play: &Value) -> Vec<String> {
    let mut edited = as_json(&lesson.worlds[0].scenario);
    play.as_object()
        .unwrap()
        .iter()
        .filter(|(name, _)| *name != "decisions")
        .for_each(|(name, value)| edited[name] = value.clone());
    let edited = scenario(edited);
    let decide = |(world, decisions): (usize, &Value)| {
        let (world, mut inputs): (_, Vec<Input>) = (lesson.world_with(world, &edited), Vec::new());
        for decision in decisions
            .as_array()
            .unwrap()
            .iter()
            .map(|decision| decision.as_str().unwrap())
        {
            let (word, text) = decision.split_once(": ").unwrap_or((decision, ""));
            let answer: Answer = serde_json::from_value(json!(word)).unwrap();
            inputs.push(
                attended(&world, world.lanes[1], &inputs)
                    .trace
                    .question()
                    .expect(decision)
                    .answer(answer, text),
            );
        }
        vec![Vec::new(), inputs]
    };
    let answers: Vec<_> = play["decisions"]
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
        .map(decide)
        .collect();
    lesson.complaints(&Attempt {
        scenario: &edited,
        answers: &answers,
    })
}

#[test]
fn in_every_lesson_the_start_and_the_wrong_answers_fail_and_the_solution_passes() {
    let files: Vec<_> = std::fs::read_dir("content/lessons")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    for path in &files {
        let (text, name) = (std::fs::read_to_string(path).unwrap(), path.display());
        let lesson = Document::read(&text)
            .unwrap_or_else(|error| panic!("{name}: {error}"))
            .lesson
            .unwrap();
        let file: Value = serde_json::from_str(&text).unwrap();
        assert!(
            lesson.choices.is_empty() || lesson.right_choice().is_some(),
            "{name}: no choice is right"
        );
        assert_eq!(complaints(&lesson, &file["solution"]), [""; 0], "{name}");
        let wrong = file["wrong"].as_array().unwrap();
        assert!(wrong.len() >= 2, "{name}");
        for play in wrong.iter().chain([&json!({})]) {
            assert!(
                !complaints(&lesson, play).is_empty(),
                "{name}: {play} passes"
            );
        }
    }
    assert_eq!(lessons().len(), files.len());
}

/// What a learner is told: the right prediction, and what is wrong with each wrong answer.
#[test]
fn feedback() {
    let told = lessons().iter().map(|(name, lesson)| {
        let file: Value = serde_json::from_str(
            &std::fs::read_to_string(format!("content/lessons/{name}.json")).unwrap(),
        )
        .unwrap();
        let wrong = file["wrong"]
            .as_array()
            .unwrap()
            .iter()
            .map(|play| format!("  - {}\n", complaints(lesson, play).join("\n    ")));
        format!(
            "{name}: {}\n{}",
            lesson
                .right_choice()
                .map_or("", |right| &lesson.choices[right].say),
            wrong.collect::<String>()
        )
    });
    insta::assert_snapshot!(told.collect::<String>());
}

#[test]
fn what_a_lesson_does_not_offer_cannot_win_it() {
    let (_, lesson) = lessons()
        .iter()
        .find(|(name, _)| *name == "stale-price")
        .unwrap();
    assert!(!complaints(lesson, &json!({"changes": []})).is_empty());
}

#[test]
fn a_state_becomes_a_lesson() {
    let recipe = Recipe {
        title: "\"Mine\"".into(),
        show: vec![Control::Switches],
        ..Recipe::default()
    };
    let lesson = Document::read(&recipe.write(&scenario(json!("replacement-chain"))))
        .unwrap()
        .lesson
        .unwrap();
    assert_eq!(
        &*lesson.choices[lesson.right_choice().unwrap()].say,
        "gave up"
    );
    assert_says(
        &complaints(&lesson, &json!({}))[0],
        "ends “gave up”, not “complete”",
    );
    assert_eq!(
        complaints(&lesson, &json!({"lanes": [{}, {"budget": 3}]})),
        [""; 0]
    );
}

#[test]
fn a_mistake_in_a_lesson_names_its_line() {
    for (field, cause) in [
        (r#""win": []"#, "In win: expected 1 to 16"),
        (
            r#""win": [{"at_most": {"cals": 1}}]"#,
            "“cals” is not one of calls",
        ),
        (r#""win": [{"world": 2}]"#, "In win.0.world"),
        (r#""win": [{}], "show": ["all"]"#, "In show"),
        (
            r#""win": [{}], "worlds": [{"title": "A", "records": 1}]"#,
            "In worlds.0.records",
        ),
    ] {
        let error = Document::read(&format!(
            "{{\"version\": 1, \"scenario\": \"moon\",\n{field}}}"
        ))
        .unwrap_err();
        assert_says(&error.message, cause);
        assert_eq!(error.place.unwrap().0, 2);
    }
}

#[test]
fn importing_progress_never_takes_any_away() {
    let read = |lessons: Value| {
        Progress::from_document(
            &read_document(&json!({"version": 1, "progress": lessons}).to_string()).unwrap(),
        )
        .unwrap()
    };
    let mut mine = read(json!({"a": {"solved": true}, "b": {"prediction": 1}}));
    mine.merge(read(json!({"a": {"prediction": 0}, "b": {"solved": true}})));
    assert!(mine.of("a").solved && mine.of("b").solved);
}
