//! Links, files and saved state, as released. Each must open whole in every later release.

use crate::support::*;
use engine::run::Outcome::*;
use engine::scenario::DEFAULT;
use replan::features::lab::{Cases, open_run_link};
use replan::features::lessons::{Course, lessons};
use replan::features::marking::{LabMarks, Markbook, Submission, submissions};
use replan::features::talks::{Presenter, Talk};
use replan::playground::session::{Command, Session};
use replan::storage::MemoryStorage;

fn opened(file: &str) -> Tab {
    let mut session = Tab::new(MemoryStorage::default(), "");
    session.open(&fixture(file));
    session
}

#[test]
fn released_names_stay() {
    for name in std::fs::read_to_string("tests/fixtures/v1/names.txt")
        .unwrap()
        .lines()
    {
        let is_lesson = |name: &str| lessons().iter().any(|(known, _)| *known == name);
        assert!(
            name.strip_prefix("lesson-")
                .map_or_else(|| engine::scenario::builtin(name).is_ok(), is_lesson),
            "{name}"
        );
    }
}

#[test]
fn a_link_and_progress_of_version_1_open_whole() {
    let link = fixture("link.txt");
    let mut session = Tab::new(
        MemoryStorage::default(),
        link.trim().rsplit('#').next().unwrap(),
    );
    assert_eq!(
        (
            outcomes(&session),
            session.moment(),
            session.notice.as_ref()
        ),
        ([Wrong, Complete], 4, None)
    );
    session.open(&fixture("progress.json"));
    assert!(
        session
            .lessons
            .progress
            .0
            .values()
            .any(|standing| standing.solved)
    );
}

#[test]
fn a_browser_of_version_1_opens_whole() {
    let storage = MemoryStorage::default();
    *storage.contents() = serde_json::from_str(&fixture("storage.json")).unwrap();
    let mut session = Tab::new(storage, "");
    assert!(session.lesson().unwrap().lesson_progress.solved);
    assert_eq!(
        (session.setup().scenario.lanes[1].budget, session.moment()),
        (3, session.last_moment())
    );
    session.send(Command::Open(DEFAULT.into()));
    assert_says(session.plan_text(), "* 1.2");
    assert_eq!(session.notice.as_ref(), None);
}

#[test]
fn a_saved_course_marks_its_hand_in_as_current_and_the_hand_in_carries_on() {
    let mut book = Markbook::new(Course::read(&fixture("course.json")).unwrap().into());
    book.add(submission(
        "hand-in.json",
        fixture("hand-in.json"),
        &book.course,
    ));
    let marked = &book.marked_work[0];
    assert_eq!(
        (marked.points, book.notes(marked)),
        (book.course.points(), vec![])
    );

    let mut session = Tab::new(MemoryStorage::default(), "");
    session.open(&fixture("hand-in.json"));
    assert_eq!(
        session
            .lessons
            .progress
            .0
            .values()
            .filter(|standing| standing.solved)
            .count(),
        3
    );
}

#[test]
fn work_with_a_quiet_fault_and_a_defence_ends_as_it_did() {
    let session = opened("consequences.replan.json");
    assert_eq!(
        (outcomes(&session), session.moment()),
        ([Wrong, Complete], session.last_moment())
    );
    assert_eq!(calls(&session.comparison().lanes[1]), "F H! H C");
}

#[test]
fn work_with_recorded_tools_replays_its_log() {
    assert_eq!(
        calls(&opened("recorded.replan.json").comparison().lanes[0]),
        "C1 C2! C3!"
    );
}

#[test]
fn an_exported_trace_opens_as_a_log() {
    for file in ["trace.txt", "trace.json"] {
        let session = opened(file);
        let calls = &session.log.as_ref().unwrap().log.runs[0].calls;
        let failed: Vec<bool> = calls.iter().map(|call| call.has_failed()).collect();
        assert_eq!(failed, [false, true, false, false], "{file}");
    }
}

#[test]
fn the_link_of_a_course_opens_its_first_lesson() {
    let link = fixture("course-link.txt");
    let session = Tab::new(
        MemoryStorage::default(),
        link.trim().rsplit('#').next().unwrap(),
    );
    assert_eq!(
        session
            .lessons
            .course("c1a2b726ca27")
            .unwrap()
            .entries
            .len(),
        3
    );
    assert_eq!(
        (&*session.setup().scenario.title, session.lesson().is_some()),
        ("Clinic", true)
    );
}

#[test]
fn a_browser_that_has_written_and_taken_a_course_opens_whole() {
    let storage = MemoryStorage::default();
    *storage.contents() = serde_json::from_str(&fixture("course-storage.json")).unwrap();
    let mut session = Tab::new(storage, "course=c1a2b726ca27&lesson=budget");
    session.load_courses();
    assert_eq!(
        (
            session.authoring.drafts.all().len(),
            session.lessons.course("c1a2b726ca27").is_some()
        ),
        (1, true)
    );
    assert!(session.lesson().unwrap().lesson_progress.solved);
    assert_eq!(session.notice.as_ref(), None);
}

#[test]
fn a_talk_with_a_crash_and_an_order_opens_from_its_link_as_from_its_file() {
    let mut session = Session::new(
        MemoryStorage::default(),
        &fixture("talk-link.txt").trim()[1..],
    );
    let mut presenter = Presenter::default();
    presenter.follow(&mut session);
    assert_eq!(presenter.talk, Talk::read(&fixture("talk.json")).unwrap());
    let endings = [0, 1].map(|scene| {
        presenter.show(&mut session, scene);
        session
            .comparison()
            .lanes
            .each_ref()
            .map(|lane| outcome(lane))
    });
    assert_eq!(endings, [[Wrong, Complete], [Complete, Complete]]);
}

#[test]
fn a_link_from_the_python_package_plays_its_calls() {
    let mut session = Session::new(
        MemoryStorage::default(),
        &fixture("run-link.txt").trim()[1..],
    );
    open_run_link(&mut session);
    let lane = &session.comparison().lanes[0];
    assert_eq!((outcome(lane), lane.trace.calls().count()), (Wrong, 4));
}

#[test]
fn a_lab_keeps_its_hidden_world_its_code_and_its_marks() {
    let storage = MemoryStorage::default();
    *storage.contents() = serde_json::from_str(&fixture("lab-storage.json")).unwrap();
    let mut tab = Tab::new(storage, "");
    let mut book = Markbook::new(Course::read(&fixture("lab-course.json")).unwrap().into());
    assert_eq!(
        Cases::of(book.course.entries[0].lesson.clone()).all.len(),
        2
    );
    book.add(Submission::from_line(&submissions(
        &tab.storage,
        &book.course.id,
    )));
    assert!(!book.is_complete());
    book.take_lab_marks(&LabMarks::stored(&tab.storage, &book.course.id));
    assert_eq!(book.marked_work[0].points, 1);

    tab = opened("lab-hand-in.json");
    assert_says(&tab.lessons.code(), "step.bind(results)");
    assert!(tab.lesson().unwrap().lesson_progress.solved);
}
