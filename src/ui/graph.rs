//! The drawn graph. Zooming gives each step more room, so its text keeps one size.

use super::App;
use super::plan_tab::choose_step;
use super::trace::swap;
use super::widgets::*;
use crate::data::words::clip;
use wasm_bindgen::JsCast;

use crate::present::layout::{CELL, Edge, INSET, Layout};
use crate::present::{Lane, Look};
use crate::run::{LaneState, Status};

const MOST_ZOOM: usize = 2;
const MOST_SUMMARIES: usize = 40;

/// The graph's viewport, and its zoom buttons.
pub fn graph(app: App, side: usize, zoom: RwSignal<usize>) -> [View; 2] {
    let (bench, moment) = (app.bench.read(), app.moment());
    let lane = &bench.comparison.lanes[side];
    let state = lane.state_at(moment);
    let now = lane
        .trace
        .events
        .get(moment)
        .and_then(|event| event.step)
        .map(|step| step.index());
    let (content, tools) = match Layout::new(lane, state.version) {
        Some(layout) if layout.nodes.is_empty() => {
            (paragraph("muted empty", "No steps to draw."), nothing())
        }
        Some(layout) => (
            Canvas {
                app,
                state: &state,
                layout: &layout,
                cards: crate::present::cards(lane, &state, &layout),
                now,
            }
            .view(zoom.get()),
            zoom_buttons(&layout, zoom),
        ),
        None => (summaries(lane, &state, now), nothing()),
    };
    let viewport = pane("Graph", "viewport", vec![content])
        .on("mousemove", Box::new(|event| pan(event.unchecked_ref())));
    [viewport, tools]
}

fn pan(event: &web_sys::MouseEvent) {
    if let Some(viewport) = closest(event, ".viewport").filter(|_| event.buttons() == 1) {
        viewport.scroll_by_with_x_and_y(
            -f64::from(event.movement_x()),
            -f64::from(event.movement_y()),
        );
    }
}

fn zoom_buttons(layout: &Layout, zoom: RwSignal<usize>) -> View {
    if layout.columns.len() <= 2 && layout.rows <= 5 {
        return nothing();
    }
    let now = zoom.get();
    div(
        "zoom",
        vec![
            button("quiet", "Zoom out")
                .icon_only(Icon::Minus)
                .enabled(now > 0)
                .on(move || zoom.set(now - 1)),
            button("quiet", "Zoom in")
                .icon_only(Icon::Plus)
                .enabled(now < MOST_ZOOM)
                .on(move || zoom.set(now + 1)),
            button("quiet", "Fit the graph")
                .icon_only(Icon::Fit)
                .enabled(now > 0)
                .on(move || zoom.set(0)),
        ],
    )
}

struct Canvas<'a> {
    app: App,

    state: &'a LaneState,
    layout: &'a Layout,
    cards: Vec<crate::present::Card>,
    now: Option<usize>,
}

impl Canvas<'_> {
    fn view(&self, zoom: usize) -> View {
        let (columns, rows) = (self.layout.columns.len(), self.layout.rows);
        let paths = self.layout.edges.iter().map(|edge| {
            el("path", self.edge_class(edge), Vec::new()).attr("d", &edge.path(&|point| point))
        });
        let edges = el("svg", "edges", paths.collect())
            .attr(
                "viewBox",
                &format!("0 0 {} {}", columns as i32 * CELL, rows * CELL),
            )
            .attr("preserveAspectRatio", "none")
            .attr("aria-hidden", "true");
        let mut parts: Vec<View> = (0..columns).map(|column| self.column(column)).collect();
        parts.push(edges);
        parts.extend(self.layout.edges.iter().map(|edge| self.arrowhead(edge)));
        let style = format!(
            "--columns:{columns};--rows:{rows};--inset-x:{};--inset-y:{}",
            INSET.0, INSET.1
        );
        placed(format!("canvas zoom-{zoom}"), style, parts)
    }

    fn edge_class(&self, edge: &Edge) -> &'static str {
        match self.state.statuses.get(edge.from) {
            None => "edge bad missing",
            _ if edge.on_cycle => "edge bad",
            Some(Status::Failed(_)) => "edge bad",
            Some(Status::Done(_) | Status::Kept(_)) => "edge good",
            Some(_) => "edge plain",
        }
    }

    fn arrowhead(&self, edge: &Edge) -> View {
        let ((x, y), points_left) = edge.tip();
        let class = format!(
            "tip {}{}",
            self.edge_class(edge),
            if points_left { " leftward" } else { "" }
        );
        placed(class, format!("--x:{x};--y:{y}"), Vec::new())
    }

    fn column(&self, column: usize) -> View {
        let label = match self.layout.columns[column] {
            Some(level) => el(
                "p",
                "level",
                vec![
                    span("long", "Level "),
                    span("short", "L"),
                    text(level.to_string()),
                ],
            ),
            None => paragraph("level", "No level"),
        };
        let nodes = self.layout.stacks[column]
            .iter()
            .map(|&node| self.node(node));
        div("column", [label].into_iter().chain(nodes).collect())
    }

    fn node(&self, position: usize) -> View {
        let (app, node) = (self.app, &self.layout.nodes[position]);
        let card = self.cards[position].clone();
        let (look, mark) = style_of(card.look);
        let class = format!(
            "node {look}{}",
            if self.now == Some(position) {
                " now"
            } else {
                ""
            }
        );
        let needs = if card.needs.is_empty() {
            String::new()
        } else {
            format!("needs {}", card.needs)
        };
        let description = card.description();
        let detail = match card.swap.clone() {
            Some(changed) => swap(changed),
            None => span("", card.detail()),
        };
        // A narrow node has room for one word. "Done" and "to do" say less than its tool does.
        let is_ordinary = matches!(card.look, Look::Plain | Look::Good) && !card.tool.is_empty();
        let word = span("word", if is_ordinary { &card.tool } else { card.word });
        let lines = vec![
            el(
                "span",
                "name",
                vec![
                    icon(mark),
                    bold(clip(&card.id, 30)),
                    span("tool", card.tool),
                ],
            ),
            el("span", "detail", vec![detail]),
            word,
            span("needs", needs),
        ];
        let id = card.id.clone();
        let edit = move |_: &web_sys::Event| {
            let written = app
                .bench
                .read()
                .checked()
                .graph
                .position(&card.id)
                .filter(|_| app.shows("plan"));
            written
                .into_iter()
                .for_each(|position| choose_step(app, position.index()));
        };
        div(&class, vec![div("face", lines)])
            .about_step(Some(id))
            .attr("style", &format!("--y:{}", node.top))
            .role("img", &description)
            .attr("title", &description)
            .on("dblclick", Box::new(edit))
    }
}

fn placed(class: String, style: String, children: Vec<View>) -> View {
    div(&class, children).attr("style", &style)
}

/// The levels around the present step, each with its steps counted by status.
fn summaries(lane: &Lane, state: &LaneState, now: Option<usize>) -> View {
    let all = crate::present::level_summaries(lane, state);
    let level_now = now.and_then(|step| lane.trace.versions[state.version].graph.levels[step]);
    let first = level_now
        .unwrap_or(0)
        .saturating_sub(MOST_SUMMARIES / 2)
        .min(all.len().saturating_sub(MOST_SUMMARIES));
    let heading = format!(
        "{} steps on {}: too many to draw.",
        state.statuses.len(),
        crate::data::words::count(all.len(), "level")
    );
    let rows = all
        .iter()
        .enumerate()
        .skip(first)
        .take(MOST_SUMMARIES)
        .filter(|(_, summary)| !summary.tallies.is_empty());
    let rows = rows.map(|(index, summary)| {
        let label = if summary.level.is_none() {
            "No level".into()
        } else {
            format!("Level {}", index + 1)
        };
        let tallies = summary
            .tallies
            .iter()
            .map(|&(look, word, count)| inked(look, format!("{count} {word}")));
        div(
            if level_now == Some(index + 1) {
                "summary now"
            } else {
                "summary"
            },
            [bold(label)].into_iter().chain(tallies).collect(),
        )
    });
    div(
        "summaries",
        [paragraph("muted", heading)]
            .into_iter()
            .chain(rows)
            .collect(),
    )
}
