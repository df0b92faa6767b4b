//! The lesson beside the playground: predict, watch, then solve.

use super::dialog::Dialog;
use super::widgets::*;
use super::{App, Tab, library};
use crate::course::{Attempt, Lesson, Standing, lessons};
use crate::present::Look;
use std::sync::Arc;

pub fn lesson(app: App) -> View {
    Effect::new(move || {
        let is_seen = app.offers(Tab::Lesson)
            && !app.awaits_prediction()
            && app.moment() == app.last_moment();
        if is_seen && !standing(app).watched {
            after_render(move || {
                update(app, &|standing| standing.watched = true);
                open_task(app);
            });
        }
    });
    live(move || {
        let Some(lesson) = app
            .bench
            .read()
            .source
            .lesson
            .clone()
            .filter(|_| app.offers(Tab::Lesson))
        else {
            return nothing();
        };
        let (standing, number) = (standing(app), position(app));
        let place = number.map_or("Lesson".into(), |number| {
            format!("Lesson {} of {}", number + 1, lessons().len())
        });
        let head = vec![
            bold(place),
            div(
                "head-tools",
                vec![
                    button("quiet", "All lessons")
                        .on(move || app.dialog.set(Some(Dialog::Lessons))),
                ],
            ),
        ];
        let mut parts = vec![worded("h2", "", &lesson.title)];
        parts.extend(lesson.text.iter().map(|words| prose("", words)));
        parts.extend(
            (!lesson.source.is_empty())
                .then(|| paragraph("hint", format!("Source: {}", lesson.source))),
        );
        parts.extend((!lesson.choices.is_empty()).then(|| prediction(app, &lesson, &standing)));
        if standing.watched || lesson.choices.is_empty() {
            parts.push(task(app, &lesson, &standing));
        }
        aria(
            "region",
            "Lesson",
            "panel lesson",
            vec![div("panel-head", head), pane("Lesson text", "pane", parts)],
        )
    })
}

fn standing(app: App) -> Standing {
    app.progress.read().of(&app.bench.read().name)
}

fn position(app: App) -> Option<usize> {
    let name = app.bench.read().name.clone();
    lessons()
        .iter()
        .position(|(known, _)| name.strip_prefix(library::LESSON) == Some(known))
}

fn update(app: App, change: &dyn Fn(&mut Standing)) {
    let name = app.bench.read().name.clone();
    app.record(|progress| change(progress.0.entry(name).or_default()));
    after_render(|| reveal(".lesson .pane", "> :last-child > :last-child"));
}

fn is_phone() -> bool {
    find(".phone-tabs").is_some_and(|tabs| tabs.offset_height() > 0)
}

/// Brings forward the tab that the task needs. A phone stays on the run, whose caption points the way back.
fn open_task(app: App) {
    if !is_phone() && app.shows("rules") && !app.shows("plan") {
        app.tab.set(Tab::Rules);
    }
}

/// Text in backticks is shown as code. Nothing else is markup.
fn prose(class: &str, words: &str) -> View {
    el(
        "p",
        class,
        words
            .split('`')
            .enumerate()
            .map(|(number, part)| {
                if number % 2 == 1 {
                    span("code", part)
                } else {
                    text(part)
                }
            })
            .collect(),
    )
}

fn prediction(app: App, lesson: &Lesson, standing: &Standing) -> View {
    let mut parts = vec![heading("Predict"), prose("", &lesson.question)];
    if standing.watched {
        let said = |choice: Option<usize>| {
            choice
                .and_then(|choice| lesson.choices.get(choice))
                .map_or("none of these", |choice| &choice.say)
        };
        let is_running =
            app.bench.read().comparison.is_waiting() && standing.world == 0 && !standing.solved;
        parts.push(match lesson.right_choice() {
            _ if is_running => paragraph(
                "muted",
                format!(
                    "You chose: {}. The end of the run will tell.",
                    said(standing.prediction)
                ),
            ),
            right if right == standing.prediction => el(
                "p",
                "",
                vec![inked(Look::Good, "You were right: "), text(said(right))],
            ),
            right => el(
                "p",
                "",
                vec![
                    inked(Look::Revised, "The run says: "),
                    text(said(right)),
                    span(
                        "muted",
                        format!(" (You chose: {})", said(standing.prediction)),
                    ),
                ],
            ),
        });
        return div("stage", parts);
    }
    parts.extend(lesson.choices.iter().enumerate().map(|(number, choice)| {
        button("guess", &*choice.say)
            .pressed(standing.prediction == Some(number))
            .enabled(app.moment() == 0 || standing.prediction == Some(number))
            .on(move || update(app, &|standing| standing.prediction = Some(number)))
    }));
    if standing.prediction.is_some() {
        parts.push(paragraph(
            "wide-only",
            "Now press Next step until the run ends, and see.",
        ));
        parts.push(button("primary phone-only", "Watch the run").on(move || app.tab.set(Tab::Run)));
    }
    div("stage", parts)
}

/// Every world's answers, with those of the open world taken from the bench.
fn all_answers(app: App, lesson: &Lesson) -> Vec<Vec<Vec<crate::run::Input>>> {
    let Standing {
        mut answers, world, ..
    } = standing(app);
    answers.resize(lesson.worlds.len(), Vec::new());
    if let Some(open) = answers.get_mut(world) {
        *open = app.bench.read().setup().answers.to_vec();
    }
    answers
}

fn enter_world(app: App, lesson: &Lesson, world: usize) {
    app.flush_typing();
    let answers = all_answers(app, lesson);
    let (bench, was_over) = (
        app.bench.read().in_world(lesson, world, &answers[world]),
        app.moment() == app.last_moment(),
    );
    app.save(bench.setup());
    app.bench.set(bench);
    update(app, &|standing| {
        (standing.world, standing.answers) = (world, answers.clone())
    });
    app.close_forms();
    app.go_to(if was_over && !app.bench.read().comparison.is_waiting() {
        app.last_moment()
    } else {
        0
    });
}

fn task(app: App, lesson: &Arc<Lesson>, standing: &Standing) -> View {
    let mut parts = vec![heading("Your task"), prose("", &lesson.task)];
    if lesson.worlds.len() > 1 {
        let worlds = lesson
            .worlds
            .iter()
            .enumerate()
            .map(|(number, (title, _))| {
                let lesson = lesson.clone();
                button("chip switch", &**title)
                    .pressed(standing.world == number)
                    .on(move || enter_world(app, &lesson, number))
            });
        parts.push(aria("group", "Worlds", "chips switches", worlds.collect()));
    }
    parts.extend(
        lesson
            .hints
            .iter()
            .take(standing.hints)
            .map(|hint| prose("clue", hint)),
    );
    let checked = lesson.clone();
    let check = move || {
        let complaints = checked.complaints(&Attempt {
            scenario: app.bench.read().scenario(),
            answers: &all_answers(app, &checked),
        });
        update(app, &|standing| standing.solved |= complaints.is_empty());
        app.verdict.set(Some(complaints));
    };
    let hint = button(
        "small",
        if standing.hints == 0 {
            "Give me a hint"
        } else {
            "Another hint"
        },
    )
    .enabled(standing.hints < lesson.hints.len());
    parts.push(div(
        "buttons",
        vec![
            button("small primary", "Check my answer").on(check),
            hint.on(move || update(app, &|standing| standing.hints += 1)),
        ],
    ));
    let result = match app.verdict.get() {
        Some(complaints) if !complaints.is_empty() => [inked(Look::Bad, "Not yet")]
            .into_iter()
            .chain(
                complaints
                    .into_iter()
                    .map(|complaint| paragraph("", complaint)),
            )
            .collect(),
        verdict if standing.solved => {
            let next = position(app).and_then(|number| lessons().get(number + 1));
            let onward = match next {
                Some((name, next)) => button("small", format!("Next: {}", next.title))
                    .on(move || app.open(&format!("{}{name}", library::LESSON))),
                None => button("small", "Go to the playground")
                    .on(move || app.open(crate::scenario::DEFAULT)),
            };
            vec![
                inked(
                    Look::Good,
                    if verdict.is_some() {
                        "Solved"
                    } else {
                        "Solved earlier"
                    },
                ),
                prose("", &lesson.takeaway),
                onward,
            ]
        }
        _ => Vec::new(),
    };
    parts.push(aria("status", "", "stage result", result));
    div("stage", parts)
}
