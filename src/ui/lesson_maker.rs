//! Turns the present state into a lesson.

use super::widgets::*;
use super::{App, host, saving};
use crate::course::{Attempt, CONTROLS, Recipe};
use crate::run::Outcome;
use crate::workbench::Document;

pub fn lesson_maker(app: App, recipe: RwSignal<Recipe>) -> View {
    live(move || {
        let (mut now, scenario) = (recipe.get(), app.bench.read().setup().scenario.clone());
        let written = now.write(&scenario);
        let mut field = |label: &str, is_long: bool, slot: fn(&mut Recipe) -> &mut String| {
            let (value, set) = (
                slot(&mut now).clone(),
                Box::new(move |text| *slot(&mut recipe.write()) = text),
            );
            labelled(
                "field",
                label,
                if is_long {
                    text_area(label, value, set)
                } else {
                    text_box(&value, "", set)
                },
            )
        };
        let mut parts = vec![
            paragraph(
                "",
                "Learners start from this state, predict how the right lane ends, watch it, and then take on your task.",
            ),
            field("Title", false, |recipe| &mut recipe.title),
            field("Introduction", true, |recipe| &mut recipe.text),
            field("Task", false, |recipe| &mut recipe.task),
            field("Hints, one a line", true, |recipe| &mut recipe.hints),
        ];
        let endings = Outcome::ALL
            .map(|outcome| format!("The right lane ends “{}”", outcome.word()))
            .into();
        let controls =
            CONTROLS
                .iter()
                .filter(|(name, _)| *name != "picker")
                .map(|&(name, label)| {
                    let set = move |is_shown: bool| {
                        let show = &mut recipe.write().show;
                        show.retain(|shown| *shown != name);
                        show.extend(is_shown.then_some(name));
                    };
                    check_box(label, now.show.contains(&name), Box::new(set))
                });
        let lesson = Document::read(&written)
            .ok()
            .and_then(|document| document.lesson);
        let is_won = lesson.is_some_and(|lesson| {
            lesson
                .complaints(&Attempt {
                    scenario: &scenario,
                    answers: &[],
                })
                .is_empty()
        });
        let file = saving::readable(&written);
        let actions = vec![
            button("", "Save as a file").on(move || host::download("lesson.json", &file)),
            button("primary", "Open the lesson")
                .enabled(!now.title.trim().is_empty())
                .on(move || app.open_file("The lesson", Some(written.clone()))),
        ];
        parts.extend([
            labelled(
                "field",
                "Won when",
                choice("Won when", endings, now.outcome, Box::new(move |outcome| recipe.write().outcome = outcome)),
            ),
            paragraph(
                "ink revised",
                if is_won {
                    "It already ends that way, so there would be nothing to do. Break something first."
                } else {
                    ""
                },
            ),
            heading("What learners may use"),
            div("options", controls.collect()),
            paragraph("hint", "Once it is open, Share makes a link to it."),
            div("buttons", actions),
        ]);
        div("dialog-body maker", parts)
    })
}
