//! The caption, the buttons that step, and the track of moments.

use super::App;
use super::widgets::*;
use crate::course::CONTROLS;
use crate::present::Caption;
use crate::scenario::builtin;
use gloo::timers::callback::Interval;

const PLAY_INTERVAL_MS: u32 = 1800;
const MOST_DOTS: usize = 48;
const MOST_LABELLED: usize = 11;

pub fn caption(app: App) -> View {
    let words = live(move || {
        let bench = app.bench.read();
        let (headline, body) = match &bench.error {
            Some(error) => (
                "The plan cannot be read yet.".into(),
                format!("{error} The picture shows the last plan that could be read."),
            ),
            None if app.awaits_prediction() => (
                "Predict first.".into(),
                "The run starts once you have answered the lesson's question.".into(),
            ),
            None => {
                let is_original = !bench.is_scenario_edited() && bench.source.lesson.is_none();
                let intro = if is_original {
                    &*bench.scenario().intro
                } else {
                    ""
                };
                let Caption { headline, body } =
                    Caption::of(&bench.comparison, app.moment(), intro);
                (headline, body)
            }
        };
        aria(
            "status",
            "",
            "",
            vec![worded("h2", "", &headline), paragraph("", body)],
        )
    });
    let aside = live(move || aside(app));
    // Where the page itself scrolls, as on a phone, follow the step that is running.
    Effect::new(move || {
        let is_over = app.moment() == app.last_moment() || app.moment() == 0;
        if app.tab.get() == super::Tab::Run
            && find(".workbench:focus-within, .marker:focus-within").is_none()
        {
            before_paint(move || {
                reveal(
                    "main",
                    if is_over {
                        ".caption"
                    } else {
                        "#lane-1 .node.now"
                    },
                )
            });
        }
    });
    div("caption", vec![words, aside])
}

/// The goal at the start, for a phone that shows no plan; something to try at the end.
fn aside(app: App) -> View {
    let bench = app.bench.read();
    if app.offers(super::Tab::Lesson)
        && !app.awaits_prediction()
        && bench.comparison.is_over_at(app.moment())
    {
        return button("primary phone-only", "Back to the lesson")
            .on(move || app.tab.set(super::Tab::Lesson));
    }
    if app.is_asking() {
        let waiting =
            bench.comparison.lanes.iter().filter(|lane| {
                lane.trace.question().is_some() && lane.last_moment() == app.moment()
            });
        let who = if waiting.clone().count() == 2 {
            "Each lane".into()
        } else {
            waiting.map(|lane| lane.subject()).collect::<String>()
        };
        return aria(
            "status",
            "",
            "suggestion",
            vec![
                bold("Your turn "),
                text(format!("{who} is waiting for an answer, below.")),
            ],
        );
    }
    if app.moment() == 0 {
        return el(
            "p",
            "phone-goal",
            vec![bold("Goal "), text(&*bench.scenario().goal.text)],
        );
    }
    let is_over = bench.error.is_none()
        && bench.comparison.is_over_at(app.moment())
        && bench.source.lesson.is_none()
        && CONTROLS.iter().all(|(name, _)| app.shows(name));
    let Some(next) = bench.scenario().next.as_ref().filter(|_| is_over) else {
        return nothing();
    };
    // The suggestion was written for the scenario as shipped.
    let mut parts = if bench.is_scenario_edited() {
        Vec::new()
    } else {
        vec![bold("Try this "), text(&*next.text)]
    };
    if let Some((name, other)) = next
        .scenario
        .clone()
        .and_then(|name| builtin(&name).ok().map(|other| (name, other)))
    {
        parts.push(
            button("link", format!("Next scenario: “{}”", other.title)).on(move || app.open(&name)),
        );
    }
    el("p", "suggestion", parts)
}

pub fn controls(app: App) -> View {
    play_while_asked(app);
    let buttons = live(move || {
        let (moment, is_playing) = (app.moment(), app.playing.get());
        let last = if app.awaits_prediction() {
            0
        } else {
            app.last_moment()
        };
        let play = if is_playing {
            button("play", "Pause").before(Icon::Pause)
        } else {
            button("play", "Play").before(Icon::Play)
        };
        div(
            "steppers",
            vec![
                button("first", "First moment")
                    .icon_only(Icon::First)
                    .enabled(moment > 0)
                    .on(move || app.go_to(0)),
                button("back", "Back")
                    .before(Icon::Left)
                    .enabled(moment > 0)
                    .on(move || app.go_to(app.moment().saturating_sub(1))),
                button("primary next", "Next step")
                    .after(Icon::Right)
                    .enabled(moment < last)
                    .on(move || app.go_to(app.moment() + 1)),
                play.enabled(last > 0).on(move || {
                    if !is_playing {
                        app.show(if moment == last { 0 } else { moment + 1 });
                    }
                    app.playing.set(!is_playing && app.moment() < last);
                }),
            ],
        )
    });
    div(
        "controls",
        vec![
            buttons,
            live(move || track(app)),
            super::breaking::buttons(app),
        ],
    )
}

fn play_while_asked(app: App) {
    // The timer lives in the effect's state, and so stops when that is replaced.
    Effect::new(move |_: Option<Option<Interval>>| {
        app.playing.get().then(|| {
            Interval::new(PLAY_INTERVAL_MS, move || {
                app.show(app.moment() + 1);
                if app.moment() == app.last_moment() {
                    app.playing.set(false);
                }
            })
        })
    });
}

fn track(app: App) -> View {
    let (bench, moment, last) = (app.bench.read(), app.moment(), app.last_moment());
    let comparison = &bench.comparison;
    // A run that waits is not over, so its track goes on.
    let length = last + if comparison.is_waiting() { 2 } else { 0 };
    let percent = |at: usize| format!("calc({at} / {} * 100%)", length.max(1));
    let parting = comparison
        .first_difference
        .filter(|&parting| parting <= moment);
    let is_landmark = |at: usize| at == 0 || comparison.is_over_at(at) || Some(at) == parting;
    let dot = |at: usize| {
        // The room between the parting and the nearer end, in fifteenths of the track.
        let room = if Some(at) == parting && at != length {
            at.min(length - at) * 15 / length
        } else {
            usize::MAX
        };
        let is_labelled = is_landmark(at) && room > 1
            || at <= moment && last < MOST_LABELLED && (room > 1 || at == 1);
        let class = [
            "dot",
            if at <= moment { " reached" } else { "" },
            if at == moment { " now" } else { "" },
            if at == length { " last" } else { "" },
            if Some(at) == parting { " parting" } else { "" },
            if is_landmark(at) && room > 2 {
                " landmark"
            } else {
                ""
            },
        ]
        .concat();
        let label = if is_labelled {
            crate::present::moment_label(comparison, at)
        } else {
            String::new()
        };
        el("span", &class, vec![span("", label)]).attr("style", &format!("left:{}", percent(at)))
    };
    let dots: Vec<View> = (0..=last)
        .filter(|&at| last < MOST_DOTS || at == moment || is_landmark(at))
        .map(dot)
        .collect();
    let scrub = move |moment: String| app.go_to(moment.parse().unwrap_or(0));
    let slider = typing("input", &moment.to_string(), Box::new(scrub))
        .attr("type", "range")
        .attr("aria-label", "Timeline")
        .attr("min", "0")
        .attr("max", &length.to_string())
        .attr(
            "aria-valuetext",
            &format!(
                "Moment {} of {}: {}",
                moment + 1,
                last + 1,
                crate::present::moment_label(comparison, moment)
            ),
        );
    div(
        "track",
        vec![
            slider,
            div("rail", dots)
                .attr("aria-hidden", "true")
                .attr("style", &format!("--reached:{}", percent(moment))),
        ],
    )
}
