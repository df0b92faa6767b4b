//! A lane's plan at this moment: drawn by level, or counted by level if it is too large.

use super::cards::{Card, LevelSummary, cards, level_summaries};
use super::layout::{Dag, EdgePaths, Flow, Placement, Rect, level_name};
use crate::playground::context::{Tab, use_panels, use_store};
use crate::widgets::{ForIndex, Icon, ScrollPane, Status, look_class};
use engine::data::words::count;
use engine::narration::Lane;
use leptos::prelude::*;
use std::sync::Arc;

const MOST_LEVELS_LISTED: usize = 40;

/// All that one box shows, so that it needs only one subscription.
#[derive(Clone, PartialEq)]
struct PlacedCard {
    node: usize,
    card: Card,
    rect: Rect,
    is_now: bool,
}

#[component]
pub fn Graph(lane: Memo<Arc<Lane>>, flow: Memo<Flow>) -> impl IntoView {
    let moment = use_store().moment;
    let version = Memo::new(move |_| {
        lane.read()
            .events_by(moment.get())
            .last()
            .map_or(0, |event| event.version)
    });
    let dag = Memo::new(move |_| {
        let lane = lane.read();
        Dag::new(&lane, version.get().min(lane.trace.versions.len() - 1))
    });
    let is_drawn = Memo::new(move |_| dag.read().is_some());
    view! {
        <ScrollPane name="Steps" class="graph" follow=Signal::derive(move || moment.track())>
            <Show when=move || is_drawn.get() fallback=move || view! { <LevelCounts lane /> }>
                <Drawing lane dag flow />
            </Show>
        </ScrollPane>
    }
}

#[component]
fn Drawing(lane: Memo<Arc<Lane>>, dag: Memo<Option<Dag>>, flow: Memo<Flow>) -> impl IntoView {
    let moment = use_store().moment;
    let dag = Memo::new(move |_| dag.get().unwrap_or_default());
    let placement = Memo::new(move |_| Placement::new(&dag.read(), flow.get()));
    let boxes = Memo::new(move |_| {
        let (lane, placement) = (lane.read(), placement.read());
        let now = lane
            .trace
            .events
            .get(moment.get())
            .and_then(|event| event.step);
        let cards = cards(&lane, &lane.state_at(moment.get()), &dag.read());
        let placed = |(node, card)| {
            let is_now = now.is_some_and(|step| step.index() == node);
            Some(PlacedCard {
                node,
                card,
                rect: placement.rect(node)?,
                is_now,
            })
        };
        cards
            .into_iter()
            .enumerate()
            .filter_map(placed)
            .collect::<Vec<_>>()
    });
    let labels = Memo::new(move |_| placement.read().labels.clone());
    let label = |label: Memo<(String, f64, f64)>| {
        let place = move || label.with(|(_, x, y)| format!("left:{x:.2}em;top:{y:.2}em"));
        view! {
            <p class="level" style=place>
                {move || label.get().0}
            </p>
        }
    };
    let paths = Memo::new(move |_| EdgePaths::of(&dag.read(), &placement.read()));
    let edges = move |which: usize, class: &'static str| {
        view! {
            <g class=class>
                <path class="line" d=move || paths.read()[which].lines.clone() />
                <path class="head" d=move || paths.read()[which].heads.clone() />
            </g>
        }
    };
    let size = move || placement.with(|placement| (placement.width, placement.height));
    view! {
        <div
            class="drawing"
            style=move || format!("width:{:.2}em;height:{:.2}em", size().0, size().1)
        >
            <ForIndex each=labels children=label />
            <svg viewBox=move || format!("0 0 {:.2} {:.2}", size().0, size().1) aria-hidden="true">
                {edges(0, "plain")}
                {edges(1, "bad")}
                {edges(2, "stale untrusted")}
            </svg>
            <ForIndex each=boxes children=|placed| view! { <StepBox placed /> } />
        </div>
    }
}

/// A double click opens the step's form.
#[component]
fn StepBox(placed: Memo<PlacedCard>) -> impl IntoView {
    let panels = use_panels();
    let id = move || placed.read().card.id.clone();
    let class = move || {
        let PlacedCard { card, is_now, .. } = &*placed.read();
        let now = if *is_now { "now" } else { "" };
        let pointed = if panels.is_pointing_at(Some(&card.id)) {
            "pointed"
        } else {
            ""
        };
        format!("step {} {now} {pointed}", look_class(card.look))
    };
    let place = move || {
        let Rect {
            x,
            y,
            width,
            height,
        } = placed.read().rect;
        format!("left:{x:.2}em;top:{y:.2}em;width:{width:.2}em;height:{height:.2}em")
    };
    let description = move || placed.read().card.description();
    view! {
        <div
            class=class
            style=place
            role="img"
            aria-label=description
            title=description
            on:mouseenter=move |_| panels.point_at(Some(id()))
            on:mouseleave=move |_| panels.point_at(None)
            on:dblclick=move |_| {
                panels.show_tab(Tab::PLAN);
                panels.step_form.set(Some((placed.read().node.into(), id())));
            }
        >
            {move || {
                let Card { id, label, look, .. } = placed.get().card;
                view! {
                    <Icon glyph=look />
                    <span translate="no">
                        <b>{id}</b>
                        " "
                        {label}
                    </span>
                }
            }}
        </div>
    }
}

/// The levels around the present step, each with its steps counted by status.
#[component]
fn LevelCounts(lane: Memo<Arc<Lane>>) -> impl IntoView {
    let moment = use_store().moment;
    move || {
        let lane = lane.read();
        let state = lane.state_at(moment.get());
        let all = level_summaries(&lane, &state);
        let step_now = lane
            .trace
            .events
            .get(moment.get())
            .and_then(|event| event.step);
        let level_now =
            step_now.and_then(|step| lane.trace.versions[state.version].graph.levels[step]);
        let first = level_now
            .unwrap_or(0)
            .saturating_sub(MOST_LEVELS_LISTED / 2)
            .min(all.len().saturating_sub(MOST_LEVELS_LISTED));
        let heading = format!(
            "{} steps on {} are too many to draw.",
            state.statuses.len(),
            count(lane.trace.versions[state.version].graph.depth(), "level")
        );
        let level = |LevelSummary { level, tallies }| {
            let tally =
                |(look, word, steps)| view! { <Status look>{format!("{steps} {word}")}</Status> };
            view! {
                <p class="level-count" class:now=level.is_some() && level == level_now>
                    <b>{level_name(level)}</b>
                    {tallies.into_iter().map(tally).collect_view()}
                </p>
            }
        };
        view! {
            <p class="muted">{heading}</p>
            {all.into_iter().skip(first).take(MOST_LEVELS_LISTED).map(level).collect_view()}
        }
    }
}
