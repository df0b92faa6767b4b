use crate::support::assert_says;
use engine::formats::{self, Format, read};
use engine::plan::{Edit, Graph};

const EVERY_FIELD: &str = "1 = find('it\\'s', 2.50, [1,\"a\"], where={\"k\":null})
'two words' = 'odd tool'() after 1, 'done' confirm why 'Because' done 'seen'
3 = 'Explain the gap' after 1
reason 'Only a draft'";

#[test]
fn both_notations_hold_every_field() {
    let plan = read(EVERY_FIELD).unwrap().plan;
    assert_eq!(Format::Lines.write(&plan), EVERY_FIELD);
    assert_eq!(read(&Format::Json.write(&plan)).unwrap().plan, plan);
}

#[test]
fn spellings_of_one_plan_read_the_same() {
    let wanted = read("1 = a('x|y')\n2 = b('#1') after 1").unwrap().plan;
    for text in [
        "1=a('x|y') | 2=b('#1') after 1",
        "1=a(0='x|y') | 2=b('#1') after 1",
        "\u{feff}# a plan\r\n\r\n  1 = a(\"x|y\") // first\r\n2 = b(\r\n  '#1',\r\n) after #1\r\n",
        "1 = a(‘x|y’)\r2\u{a0}= b(“#1”) after 1",
        r##"[{"id": 1, "tool": "a", "arg": "x|y"}, {"id": "2", "tool": "b", "args": ["#1"], "deps": 1}]"##,
        r##"{"steps": [{"tool": "a", "args": "x\u007cy"}, {"tool": "b", "args": "#1", "depends_on": ["1"]}]}"##,
    ] {
        assert_eq!(read(text).unwrap().plan, wanted, "{text}");
    }
}

#[test]
fn errors_name_their_place_and_cause() {
    for (text, place, cause) in [
        ("E1 = a('x')\nE2 = b('SKU", (2, 8), "quote is never closed"),
        ("E1 = a('x'\nE2 = b('y')", (1, 7), "bracket is never closed"),
        ("É1 = a(SKU-1)", (1, 8), "needs quotes"),
        ("E1 = a('x')\r\nE2 b()", (2, 4), "Expected ="),
        ("E1 = a('x') afterwards", (1, 13), "found “afterwards”"),
        ("E1 = a('x') after", (1, 18), "the id of a step"),
        ("E1 = a(k=1, k=2)", (1, 7), "same name"),
        ("E1 = a('x', 0='y')", (1, 7), "also a position"),
        ("E1 = a", (1, 7), "Expected ("),
        (
            "[{\"id\": 1, \"tool\": \"a\"}\n {\"id\": 2}]",
            (2, 2),
            "a comma",
        ),
        ("[{\"id\": 1, \"id\": 2}]", (1, 12), "appears twice"),
        ("[{\"id\": [], \"tool\": \"a\"}]", (1, 9), "found a list"),
        ("[{\"id\": 1}]", (1, 2), "needs a “tool”"),
    ] {
        let error = read(text).unwrap_err();
        assert_eq!(error.place, Some(place), "{text}");
        assert_says(&error.message, cause);
    }
}

#[test]
fn what_is_ignored_leaves_a_note() {
    let notes = read(r#"[{"id": 1, "tool": "a", "colour": "red",}]"#)
        .unwrap()
        .notes
        .join(" ");
    assert_says(&notes, "trailing commas");
    assert_says(&notes, "“colour”");
    assert!(
        read(r#"[{"id": 1, "tool": "a"}]"#)
            .unwrap()
            .notes
            .is_empty()
    );
}

#[test]
fn a_reference_is_a_whole_id() {
    let plan = read("E1 = a() | E10 = a() | step-1 = a() | 'x y' = a() | Z = b('#E10-1 #step-1.f #{x y} \\#E1')")
        .unwrap()
        .plan;
    assert_eq!(Graph::new(&plan).needs[4], [1, 2, 3]);
}

#[test]
fn order_is_as_listed_with_needs_first_and_skips_cycles() {
    let graph = Graph::new(
        &read("A = t('#B') after D, C | B = t() | C = t() | D = t() after C | X = t() after X | Y = t('#X')")
            .unwrap()
            .plan,
    );
    assert_eq!(graph.order, [2, 3, 1, 0]);
    assert_eq!(
        graph.levels,
        [Some(3), Some(1), Some(1), Some(2), None, None]
    );
    assert_eq!(graph.cycles, [[4]]);
}

#[test]
fn edits_leave_the_rest_of_the_text_as_typed() {
    let new = (*read("N = t('n')").unwrap().plan.steps[0]).clone();
    for (text, edit, wanted) in [
        (
            "// top\nA=t( 1 )\nB = t(2) // keep\n",
            Edit::Replace(1.into(), new.clone()),
            "// top\nA=t( 1 )\nN = t('n') // keep\n",
        ),
        (
            "A=t(1)\nB=t(2)\nC=t(3)",
            Edit::Remove(1.into()),
            "A=t(1)\nC=t(3)",
        ),
        (
            "A=t(1) | B=t(2)\nC=t(3)",
            Edit::Remove(1.into()),
            "A=t(1)\nC=t(3)",
        ),
        (
            "A=t(1) // why\nB=t(2)",
            Edit::Remove(1.into()),
            "A=t(1) // why\n",
        ),
        (
            "A=t(1) // why",
            Edit::Append(new.clone()),
            "A=t(1) // why\nN = t('n')",
        ),
        (
            r#"[{"tool": "a"}, {"tool": "b"}]"#,
            Edit::Remove(1.into()),
            r#"[{"tool": "a"}]"#,
        ),
        (
            "[]",
            Edit::Append(new),
            "[\n  {\"id\": \"N\", \"tool\": \"t\", \"args\": [\"n\"]}]",
        ),
    ] {
        assert_eq!(formats::apply(text, &read(text).unwrap(), &[edit]), wanted);
    }
}

#[test]
fn a_number_is_what_json_calls_one() {
    let marks = ["", "0", "17", "-", "+", ".", "e", "E"];
    let words = (0..marks.len().pow(5)).map(|choice| {
        let mark = |place| marks[choice / marks.len().pow(place) % marks.len()];
        (0..5).map(mark).collect::<String>()
    });
    for word in words {
        let is_json = serde_json::from_str::<&serde_json::value::RawValue>(&word).is_ok();
        assert_eq!(engine::data::is_json_number(&word), is_json, "{word}");
    }
}
