//! The top of a lane: its graph, or its checklist, context and angles.

use super::widgets::*;
use super::{App, graph};
use crate::agent::todos::Status;
use crate::present::{Lane, Look};
use crate::scenario::{Policy, Style};

#[derive(Clone, Copy, PartialEq)]
enum Pane {
    Graph,
    Checklist,
    Context,
    Angles,
}

fn offered(policy: Policy) -> &'static [(Pane, &'static str)] {
    match (policy.style, policy.todos) {
        (Style::Agent, true) => &[
            (Pane::Checklist, "Todos"),
            (Pane::Context, "Context"),
            (Pane::Angles, "Angles"),
        ],
        (Style::Agent, false) => &[(Pane::Context, "Context"), (Pane::Angles, "Angles")],
        (Style::OneShot, _) => &[(Pane::Angles, "Questions"), (Pane::Graph, "Graph")],
        (Style::Plan, true) => &[(Pane::Checklist, "Checklist"), (Pane::Graph, "Graph")],
        (Style::Plan, false) => &[(Pane::Graph, "Graph")],
    }
}

pub fn panes(app: App, side: usize) -> View {
    let (wanted, zoom) = (RwSignal::new(None), RwSignal::new(0));
    live(move || {
        let (bench, moment) = (app.bench.read(), app.moment());
        let lane = &bench.comparison.lanes[side];
        let offered = offered(lane.trace.policy);
        let (shown, name) = *offered
            .iter()
            .find(|(pane, _)| Some(*pane) == wanted.get())
            .unwrap_or(&offered[0]);
        let tab = |&(pane, name): &(Pane, &str)| {
            button("tab", name)
                .pressed(pane == shown)
                .on(move || wanted.set(Some(pane)))
        };
        let tabs = if offered.len() > 1 {
            div("pane-tabs", offered.iter().map(tab).collect())
        } else {
            nothing()
        };
        before_paint(move || reveal(&format!("#lane-{side} :is(.viewport, .pane)"), ".now"));
        let mut parts = vec![tabs];
        match shown {
            Pane::Graph => parts.extend(graph::graph(app, side, zoom)),
            Pane::Checklist => parts.push(pane(name, "pane", checklist(lane, moment))),
            Pane::Context => parts.push(pane(name, "pane", context(lane, moment))),
            Pane::Angles => parts.push(pane(name, "pane", angles(lane, moment))),
        }
        div("graph", parts)
    })
}

fn checklist(lane: &Lane, moment: usize) -> Vec<View> {
    let list = crate::present::Checklist::of(lane, moment);
    if list.writes == 0 {
        return vec![paragraph("muted", "No list yet.")];
    }
    let tasks = list.tasks.iter().map(|todo| {
        let class = match todo.status {
            Status::Completed => "task ticked",
            Status::InProgress => "task now",
            Status::Pending => "task",
        };
        let flag = if todo.is_stale {
            inked(Look::Stale, "done, not ticked")
        } else {
            nothing()
        };
        aria(
            "listitem",
            "",
            class,
            vec![
                span("code", todo.status.mark()),
                el(
                    "span",
                    "",
                    vec![span("content", &*todo.content), text(" "), flag],
                ),
            ],
        )
    });
    let unlisted = list.unlisted.iter().map(|lead| {
        el(
            "p",
            "",
            vec![inked(Look::Stale, format!("Never listed: {lead}"))],
        )
    });
    let writes = paragraph(
        "muted",
        format!(
            "Written whole {}.",
            crate::data::words::count(list.writes, "time")
        ),
    );
    [aria("list", "", "", tasks.collect())]
        .into_iter()
        .chain(unlisted)
        .chain([writes])
        .collect()
}

fn context(lane: &Lane, moment: usize) -> Vec<View> {
    let (lines, mut rows) = (crate::present::context(lane, moment), Vec::new());
    for (number, line) in lines.iter().enumerate() {
        if line.is_heeded && number > 0 && !lines[number - 1].is_heeded {
            rows.push(paragraph("fold", "It no longer heeds anything above"));
        }
        let class = [
            "message",
            if line.is_heeded { "" } else { " faded" },
            if number + 1 == lines.len() {
                " now"
            } else {
                ""
            },
        ]
        .concat();
        rows.push(el(
            "p",
            &class,
            vec![bold(line.speaker.title()), span("", &line.text)],
        ));
    }
    rows
}

fn angles(lane: &Lane, moment: usize) -> Vec<View> {
    let angle = |crate::present::Angle {
                     question,
                     is_covered,
                 }| {
        let mark = if is_covered {
            inked(Look::Good, "covered")
        } else {
            inked(
                Look::Plain,
                if moment >= lane.last_moment() && lane.trace.verdict().is_some() {
                    "missed"
                } else {
                    "not yet"
                },
            )
        };
        el("p", "angle", vec![span("", question), mark])
    };
    let note = paragraph(
        "muted",
        "What the judge expects. This lane cannot see the list.",
    );
    crate::present::angles(lane, moment)
        .into_iter()
        .map(angle)
        .chain([note])
        .collect()
}
