//! A lane's events up to the present moment, and its verdict once it has ended.

use super::widgets::*;
use super::{App, breaking};
use crate::data::words::capitalize;
use crate::present::{Entry, Lane, Row, spoken};

const MOST_ROWS: usize = 100;

pub fn trace(app: App, side: usize) -> View {
    let rows = live(move || {
        let (bench, moment) = (app.bench.read(), app.moment());
        let lane = &bench.comparison.lanes[side];
        let last = moment.min(lane.last_moment());
        let first = last.saturating_sub(MOST_ROWS);
        let event = |at: usize| match lane.trace.verdict().filter(|_| at == lane.last_moment()) {
            _ if app.traces_as_text.get() => {
                paragraph("code as-text", crate::present::trace_line(lane, at))
            }
            Some(_) => ending(lane),
            None => row(Row::of(lane, at), at == moment),
        };
        let skipped = (first > 0).then(|| {
            paragraph(
                "muted",
                format!("{first} earlier moments are not shown. Step back to see them."),
            )
        });
        app.tab.track();
        before_paint(move || reveal(&format!("#lane-{side} .trace"), ".rows > :last-child"));
        let mut rows: Vec<View> = skipped.into_iter().collect();
        let markers = crate::present::markers(lane, moment);
        for at in first..=last + 1 {
            for marker in markers
                .iter()
                .filter(|marker| marker.before_moment == at)
                .take(MOST_ROWS)
            {
                let note = marker.arrival.note().unwrap_or_default();
                rows.push(breaking::marker(app, marker.change, Some(side), note));
            }
            rows.extend((at <= last).then(|| event(at)));
        }
        let question = lane
            .trace
            .question()
            .filter(|_| moment >= lane.last_moment());
        rows.extend(question.map(|question| super::question::card(app, side, lane, question)));
        div("rows", rows)
    });
    pane("Trace", "trace", vec![rows])
}

fn row(row: Row, is_now: bool) -> View {
    let (class, mark) = style_of(row.look);
    let title = if row.is_call {
        span("code", row.title)
    } else {
        bold(row.title)
    };
    let mut lines: Vec<View> = row
        .thought
        .map(|thought| span("thought", thought))
        .into_iter()
        .collect();
    lines.extend([
        title,
        span(if row.is_call { "reply" } else { "detail" }, row.detail),
    ]);
    lines.extend(row.swaps.into_iter().map(swap));
    lines.extend(row.notes.into_iter().map(|note| span("note", note)));
    let class = format!("row {class}{}", if is_now { " now" } else { "" });
    div(&class, vec![icon(mark), div("lines", lines)]).about_step(row.step)
}

pub fn swap(changed: crate::present::Swap) -> View {
    let (old, new) = (
        changed.old.unwrap_or_default(),
        changed.new.unwrap_or_default(),
    );
    let arrow = (!old.is_empty() && !new.is_empty()).then(|| icon(Icon::Arrow));
    el(
        "span",
        "swap",
        [
            Some(worded("del", "", &old)),
            arrow,
            Some(worded("ins", "", &new)),
        ]
        .into_iter()
        .flatten()
        .collect(),
    )
}

fn ending(lane: &Lane) -> View {
    let Some(summary) = crate::present::Summary::of(lane) else {
        return nothing();
    };
    let (class, mark) = style_of(summary.outcome.into());
    let title = format!(
        "{}: {}",
        capitalize(&lane.scenario.goal.label),
        summary.outcome.word().to_ascii_uppercase()
    );
    let mut parts = vec![el("p", "verdict-title", vec![icon(mark), text(title)])];
    if summary.needs_reason {
        parts.push(paragraph("", &summary.reason));
    }
    parts.extend(summary.entries.into_iter().map(entry));
    parts.extend(summary.remark.map(|remark| paragraph("", remark)));
    div(&format!("verdict {class}"), parts)
}

fn entry(
    Entry {
        field,
        value,
        step,
        origin,
        complaint,
    }: Entry,
) -> View {
    let value = if step.is_some() {
        bold(value)
    } else {
        span("", value)
    };
    let mut said = vec![value];
    said.extend(origin.map(|origin| span("origin", origin)));
    said.extend(complaint.map(|complaint| {
        span(
            if step.is_some() {
                "complaint"
            } else {
                "origin"
            },
            complaint,
        )
    }));
    div(
        "entry",
        vec![
            span("muted", capitalize(&spoken(&field))),
            div("said", said),
        ],
    )
    .about_step(step)
}
