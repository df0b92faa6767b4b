//! Marking a class: files, zips and identities.

use crate::support::*;
use replan::features::lessons::{Course, Mark};
use replan::features::marking::{Archive, Markbook, Submission};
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
pub fn work(name: &str, budget: u32) -> Value {
    let answer = json!({"lanes": [{"preset": "blind"}, {"budget": budget}]});
    let work = json!({"budget": {"revision": course().entries[0].lesson.revision(), "prediction": 0, "answer": answer}});
    json!({"version": 1, "course": "week-3", "learner": {"name": name, "since": 1}, "saved": 1, "work": work})
}

/// Each file goes through the form in which it is stored.
pub fn marked(files: &[(&str, Value)]) -> Markbook {
    let mut book = Markbook::new(course());
    for (path, content) in files {
        let text = content
            .as_str()
            .map_or_else(|| content.to_string(), String::from);
        let line = submission(path, text, &book.course).to_line();
        book.add(Submission::from_line(&line));
    }
    book
}

fn totals(book: &Markbook) -> Vec<String> {
    book.marked_work
        .iter()
        .map(|marked| {
            format!(
                "{} {:?} {}",
                marked.identity.name,
                marked.identity.id(),
                marked.points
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
    assert_eq!(book.marked_work[0].cells[0].mark, Mark::Claimed);
    assert_says(&book.notes(&book.marked_work[1])[0], "made-up");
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
        [0, 2].map(|row| book.notes(&book.marked_work[row]).join("; ")),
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
        &book.notes(&book.marked_work[1])[0],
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
    let large = vec![b' '; 16 * 1024 * 1024 + 1];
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
    assert_says(&files[1].1.clone().unwrap_err().message, "limit of 16 MB");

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

#[test]
fn a_date_in_a_files_name_is_no_platforms_id() {
    for date in [
        "2026_10_05",
        "2026_10_15_final",
        "15_10_2026",
        "20261015_1430_work",
        "2026_11_3",
    ] {
        let paths = ["ana", "ben"].map(|name| format!("{name}_{date}.json"));
        let book = marked(&[(&paths[0], work("Ana", 3)), (&paths[1], work("Ben", 1))]);
        assert_eq!(totals(&book), ["Ana None 3", "Ben None 0"], "{date}");
    }
}

#[test]
fn files_with_the_same_id_are_one_learners_only_if_the_names_agree() {
    let book = marked(&[
        ("ana_7_123_work.json", work("Ana", 3)),
        ("ben_7_124_work.json", work("Ben", 1)),
    ]);
    assert_eq!((book.marked_work.len(), book.set_aside.len()), (2, 0));
}

#[test]
fn anonymous_work_shows_no_name_anywhere() {
    let mut resent = work("Ana Diaz", 3);
    resent["learner"]["earlier_names"] = json!(["Ana Dias"]);
    resent["saved"] = json!(2);
    for folder in [
        "Participant_7_assignsubmission_file/",
        "Teilnehmerin_7_assignsubmission_file/",
        "Người tham gia_7_assignsubmission_file_",
        "anon_7_991_",
    ] {
        let paths =
            ["ana-diaz", "ana-diaz-2", "ana-diaz-cut"].map(|name| format!("{folder}{name}.json"));
        let book = marked(&[
            (&paths[0], work("Ana Diaz", 1)),
            (&paths[1], resent.clone()),
            (&paths[2], json!("{")),
        ]);
        let shown = format!("{} {:?}", book.csv(), book.set_aside).to_lowercase();
        assert_eq!((book.marked_work.len(), book.marked_work[0].points), (1, 3));
        assert!(!shown.contains("ana"), "{shown}");
    }
}

#[test]
fn a_name_stays_one_cell_of_text_under_any_separator() {
    let csv = marked(&[("x;=2+2", work("Al;=1+1;", 3))]).csv();
    assert_eq!(csv.lines().nth(1), Some("\"Al;=1+1;\",,3,,3,,\"x;'=2+2\""));
}

#[test]
fn only_what_can_affect_a_mark_is_stored() {
    let mut padded = work("Li", 3);
    padded["work"]["budget"]["answer"]["records"] = json!({"a": {"b": vec![0; 10_000]}});
    padded["packed_course"] = json!("x".repeat(10_000));
    let line = submission("a", padded.to_string(), &course()).to_line();
    assert!(line.len() < 1_500, "{}", line.len());
}
