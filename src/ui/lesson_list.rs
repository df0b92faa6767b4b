//! The course at a glance, and progress in and out.

use super::widgets::*;
use super::{App, host, library};
use crate::course::lessons;

pub fn lesson_list(app: App) -> View {
    let progress = app.progress.read();
    let standing = |name: &str| progress.of(&format!("{}{name}", library::LESSON));
    let entries = lessons()
        .iter()
        .enumerate()
        .map(|(number, (name, lesson))| {
            let (class, state) = match standing(name) {
                standing if standing.solved => ("item good", "Solved"),
                standing if standing.prediction.is_some() => ("item revised", "Started"),
                _ => ("item plain", "Not started"),
            };
            button(class, format!("{}. {}", number + 1, lesson.title))
                .hint(state)
                .on(move || app.open(&format!("{}{name}", library::LESSON)))
        });
    let solved = lessons()
        .iter()
        .filter(|(name, _)| standing(name).solved)
        .count();
    let transfer = vec![
        button("small", "Export progress")
            .on(move || host::download("replan-progress.json", &app.progress.read().write())),
        button("small", "Import progress").on(host::choose_file),
    ];
    let summary = format!(
        "A few minutes each: predict, watch, then change something. You have solved {solved} of {}. Progress is kept in this browser.",
        lessons().len()
    );
    div(
        "dialog-body",
        vec![
            paragraph("muted", summary),
            div("syllabus", entries.collect()),
            div("buttons", transfer),
        ],
    )
}
