//! Marking a class: files, zips, identities and gradebooks.

use crate::support::*;
use replan::course::Course;
use replan::marking::{Archive, Gradebook, Mark, Markbook};
use serde_json::{Value, json};
use std::io::{Cursor, Write};
use std::sync::Arc;
use zip::write::SimpleFileOptions;

fn course() -> Arc<Course> {
    let lessons = json!([{"builtin": "budget", "points": 3}, "two-traces"]);
    Arc::new(
        Course::read(
            &json!({"version": 1, "id": "week-3", "title": "Week 3", "lessons": lessons})
                .to_string(),
        )
        .unwrap(),
    )
}

/// A budget of 3 passes.
fn work(name: &str, budget: u32) -> Value {
    let answer = json!({"lanes": [{"preset": "blind"}, {"budget": budget}]});
    let work = json!({"budget": {"revision": course().entries[0].lesson.revision(), "prediction": 0, "answer": answer}});
    json!({"version": 1, "course": "week-3", "learner": {"name": name, "since": 1}, "saved": 1, "work": work})
}

fn marked(files: &[(&str, Value)]) -> Markbook {
    let mut book = Markbook::new(course());
    for (path, content) in files {
        book.add(
            path,
            Ok(&content
                .as_str()
                .map_or_else(|| content.to_string(), String::from)),
        );
    }
    book
}

fn totals(book: &Markbook) -> Vec<String> {
    book.scripts
        .iter()
        .map(|script| {
            format!(
                "{} {:?} {}",
                script.identity.name, script.identity.id, script.points
            )
        })
        .collect()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn nothing_that_a_file_claims_is_trusted() {
    let mut cheat = work("Cheat", 1);
    cheat["work"]["budget"]["answer"]["records"] =
        json!({"SKU-ACME-EB": {"price": 59, "warranty": "1-year"}});
    cheat["work"]["made-up"] = json!({});
    let progress = json!({"version": 1, "progress": {"lesson-budget": {"solved": true}}});
    let book = marked(&[
        ("a.json", cheat),
        ("b.json", progress),
        ("c.json", work("Li", 3)),
    ]);
    assert_eq!(
        totals(&book),
        ["b.json None 0", "Cheat None 0", "Li None 3"]
    );
    assert_eq!(book.scripts[0].cells[0].mark, Mark::Claimed);
    assert_says(&book.notes(&book.scripts[1])[0], "made-up");
}

#[test]
fn a_file_that_is_not_marked_is_listed_with_its_cause() {
    let with = |key: &str, value: Value| {
        let mut changed = work("Li", 3);
        changed[key] = value;
        changed
    };
    let book = marked(&[
        ("first.json", work("Li", 1)),
        ("second.json", with("saved", json!(2))),
        ("other.json", with("course", json!("week-4"))),
        ("cut.json", json!(work("Ana", 3).to_string()[..60])),
        ("newer.json", with("version", json!(2))),
        ("essay.txt", json!("Dear professor")),
        ("empty.json", json!("")),
    ]);
    assert_eq!(totals(&book), ["Li None 3"]);
    let causes = [
        "first.json: There is a second hand-in from Li. second.json was saved later",
        "another course",
        "damaged. Line 1",
        "newer Replan",
        "not a hand-in",
        "empty",
    ];
    assert_eq!(book.set_aside.len(), causes.len());
    for (file, cause) in book.set_aside.iter().zip(causes) {
        assert_says(&format!("{}: {}", file.path, file.cause), cause);
    }
}

#[test]
fn a_platforms_paths_keep_namesakes_apart() {
    let paths = [
        "liwei_101_9001_my_work_1_2.json",
        "liwei_LATE_102_9002_work.json",
        "anon_Xy3z9_9003_work.json",
        "week 3/Wei Li_77_assignsubmission_file/work.json",
        "Wei Li_78_assignsubmission_file_work.json",
    ];
    let book = marked(&paths.map(|path| (path, work("Wei Li", 3))));
    let expected = [
        r#"Anonymous Xy3z9 Some("Xy3z9") 3"#,
        r#"Wei Li Some("101") 3"#,
        r#"Wei Li Some("102") 3"#,
        r#"Wei Li Some("77") 3"#,
        r#"Wei Li Some("78") 3"#,
    ];
    assert_eq!(totals(&book), expected);
    assert_eq!(
        [0, 2].map(|row| book.notes(&book.scripts[row]).join("; ")),
        ["", "late"]
    );

    let mut resent = work("Wei Li", 3);
    resent["saved"] = json!(2);
    assert_eq!(
        totals(&marked(&[
            ("lee_5_1_a.json", work("Wei Li", 1)),
            ("mailed.json", resent)
        ])),
        [r#"lee Some("5") 3"#]
    );

    let mut namesake = work("Wei Li", 1);
    namesake["learner"]["since"] = json!(2);
    let book = marked(&[("a.json", work("Wei Li", 3)), ("b.json", namesake)]);
    assert_says(
        &book.notes(&book.scripts[1])[0],
        "shares this name with another learner; from b.json",
    );
}

#[test]
fn each_lesson_lists_its_commonest_failures_and_wrong_predictions() {
    let book = marked(&[
        ("a", work("A", 9)),
        ("b", work("B", 1)),
        ("c", work("C", 1)),
        ("d", work("D", 3)),
    ]);
    let report = book.report(0);
    assert_eq!(
        (report.passed, report.attempted, report.failures[0].learners),
        (1, 4, 2)
    );
    assert_says(&report.failures[1].text, "A smaller one is enough");
    assert_eq!(
        (
            &*report.wrong_predictions[0].text,
            report.wrong_predictions[0].learners
        ),
        ("With the whole quote", 4)
    );
}

#[test]
fn names_stay_text_in_the_csv() {
    let csv = marked(&[("a", work("=1+1", 3)), ("b", work("李, \"Lee\"", 1))]).csv();
    let rows: Vec<&str> = csv.lines().collect();
    assert!(rows[0].starts_with("\u{feff}Name,ID,1. The smallest budget (of 3),"));
    assert_eq!(
        rows[1..],
        ["'=1+1,,3,,3,,a", "\"李, \"\"Lee\"\"\",,0,,0,,b"]
    );
}

#[test]
fn a_zip_is_unpacked_within_its_limits() {
    let large = vec![b' '; 2 * 1024 * 1024 + 1];
    let zip = zipped(&[
        ("李/a.json", b"{}"),
        ("__MACOSX/._a.json", b""),
        ("large.json", &large),
    ]);
    let files: Vec<_> = Archive::open(zip).unwrap().collect();
    assert_eq!(
        (files.len(), &files[0]),
        (2, &("李/a.json".to_owned(), Ok(b"{}".to_vec())))
    );
    assert_says(&files[1].1.clone().unwrap_err().message, "limit of 2 MB");

    // The sizes in the zip's directory, which stand 24 bytes into each entry, are what is checked first.
    let stating = |size: u32, files: usize| {
        let names = Vec::from_iter((0..files).map(|number| number.to_string()));
        let mut zip = zipped(&Vec::from_iter(
            names.iter().map(|name| (&**name, &b"{} {} {}"[..])),
        ));
        for at in 0..zip.len() - 28 {
            if zip[at..].starts_with(b"PK\x01\x02") {
                zip[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
            }
        }
        Archive::open(zip)
    };
    assert_says(
        &stating(2_000_000, 200).err().unwrap().message,
        "limit of 200 MB",
    );
    assert_says(
        &stating(8, 2_001).err().unwrap().message,
        "limit of 2,000 files",
    );
    assert!(stating(2, 1).unwrap().next().unwrap().1.is_err());
    assert_says(
        &Archive::open(b"PK\x03\x04 cut".to_vec())
            .err()
            .unwrap()
            .message,
        "cannot be read as a zip",
    );
}

const CANVAS: &str = "Student,ID,SIS User ID,Section,Week 3 (55),Current Score\r\n,,,,Manual Posting,\r\n    Points Possible,,,,10.00,(read only)\r\n\"Li, Wei\",101,007,A,,\r\n\"Li, Wei\",102,008,A,4.00,40.00\r\n\"Doe, Jane\",103,009,A,,\r\n\"Roe, Ann\",104,010,A,,\r\n";

#[test]
fn a_canvas_gradebook_is_filled_by_id_or_else_by_a_name_that_is_unique() {
    let book = marked(&[
        ("liwei_102_1_a.json", work("Ann Roe", 3)),
        ("gone_999_2_a.json", work("Ann Roe", 3)),
        ("b.json", work("jane  doe", 1)),
        ("c.json", work("Wei Li", 3)),
    ]);
    let gradebook = Gradebook::read(CANVAS).unwrap();
    assert_eq!(gradebook.columns(), [(4, "Week 3 (55)".to_owned())]);
    let column = gradebook.likely_column("Week 3");
    let filled = gradebook.fill(&book, column, gradebook.maximum(column.unwrap()));
    assert_eq!(
        filled.csv,
        format!(
            "\u{feff}{}",
            CANVAS
                .replace("A,4.00", "A,7.5")
                .replace("009,A,", "009,A,0")
        )
    );
    assert_eq!(
        filled.unmatched,
        [
            "gone: no row has this id, though one has this name",
            "Wei Li: more than one row has this name"
        ]
    );
    assert_eq!(
        (filled.matched, filled.replaced, filled.unfilled),
        (2, 1, vec!["Li, Wei".into(), "Roe, Ann".into()])
    );
    assert_says(
        &gradebook.fill(&book, None, None).csv,
        "Current Score,Week 3\r\n,,,,Manual Posting,,\r\n    Points Possible,,,,10.00,(read only),4\r\n",
    );
}

#[test]
fn a_moodle_worksheet_is_filled_in_any_language() {
    let book = marked(&[("Wei Li_78_assignsubmission_file/a.json", work("Li", 3))]);
    let english = "Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Last modified (grade)\"\n\"Participant 77\",\"Wei Li\",x,,100.00,-\n\"Participant 78\",\"Wei Li\",x,,100.00,-\n";
    let gradebook = Gradebook::read(english).unwrap();
    assert_eq!(gradebook.likely_column("Week 3"), Some(3));
    assert_says(
        &gradebook.fill(&book, Some(3), gradebook.maximum(3)).csv,
        "77,Wei Li,x,,100.00,-\r\nParticipant 78,Wei Li,x,75,100.00,-",
    );

    let german = Gradebook::read(
        "ID;Vollständiger Name;Status;Bewertung;Bestwertung\nTeilnehmer/in78;=Wei Li;x;;10,00\n",
    )
    .unwrap();
    assert_says(
        &german.fill(&book, Some(3), german.maximum(3)).csv,
        "Teilnehmer/in78;'=Wei Li;x;7,5;10,00",
    );
    assert_says(
        &Gradebook::read("a,b\n1,2").unwrap_err().message,
        "No column holds the names",
    );
}
