//! A lane's plan at this moment: as columns, as rows, or counted by level.

use super::column_graph::ColumnGraph;
use super::row_graph::RowGraph;
use super::trace::TraceRow;
use crate::store::use_store;
use crate::widgets::{ScrollPane, Status};
use leptos::prelude::*;
use replan::data::words::count;
use replan::present::layout::{Arrangement, Dag, level_name};
use replan::present::{Lane, LevelSummary, Row, cards, level_summaries};
use replan::run::LaneState;
use std::sync::Arc;

const MOST_LEVELS_LISTED: usize = 40;

#[component]
pub fn Graph(
    lane: Memo<Arc<Lane>>,
    arrangement: Memo<Arrangement>,
    /// The trace is a tab away, so an error or a replan has to be told here.
    is_alone: Signal<bool>,
) -> impl IntoView {
    let moment = use_store().moment;
    let state = Memo::new(move |_| lane.read().state_at(moment.get()));
    let version = Memo::new(move |_| state.read().version);
    let dag = Memo::new(move |_| Dag::new(&lane.read(), version.get()));
    let is_drawn = Memo::new(move |_| dag.read().is_some());
    let drawn = Memo::new(move |_| dag.get().unwrap_or_default());
    let cards = Memo::new(move |_| {
        dag.read()
            .as_ref()
            .map(|dag| cards(&lane.read(), &state.read(), dag))
            .unwrap_or_default()
    });
    let current =
        Memo::new(move |_| Some(lane.read().trace.events.get(moment.get())?.step?.index()));
    let has_columns = Memo::new(move |_| arrangement.get().has_columns);
    let turning_point = Memo::new(move |_| {
        let tells_errors = !arrangement.get().is_stacked;
        Row::turning_point(&lane.read(), moment.get(), tells_errors).filter(|_| is_alone.get())
    });
    view! {
        <ScrollPane
            name="Steps"
            class="graph"
            resting=".step:has(.swap)"
            follow=Signal::derive(move || {
                moment.track();
                has_columns.track()
            })
        >
            {move || match (is_drawn.get(), has_columns.get()) {
                (false, _) => view! { <LevelCounts lane state current /> }.into_any(),
                (true, true) => view! { <ColumnGraph dag=drawn cards current /> }.into_any(),
                (true, false) => view! { <RowGraph dag=drawn cards current /> }.into_any(),
            }}
            <Show when=move || is_drawn.get() && cards.read().is_empty()>
                <p class="muted padded">"There are no steps to draw."</p>
            </Show>
        </ScrollPane>
        <ShowLet some=turning_point let:row>
            <ScrollPane name="This moment" class="turning-point">
                <TraceRow row is_now=true />
            </ScrollPane>
        </ShowLet>
    }
}

/// The levels around the present step, each with its steps counted by status.
#[component]
fn LevelCounts(
    lane: Memo<Arc<Lane>>,
    state: Memo<LaneState>,
    current: Memo<Option<usize>>,
) -> impl IntoView {
    move || {
        let (lane, state) = (lane.read(), state.read());
        let all = level_summaries(&lane, &state);
        let level_now = current
            .get()
            .and_then(|step| lane.trace.versions[state.version].graph.levels[step]);
        let first = level_now
            .unwrap_or(0)
            .saturating_sub(MOST_LEVELS_LISTED / 2)
            .min(all.len().saturating_sub(MOST_LEVELS_LISTED));
        let heading = format!(
            "{} steps on {} are too many to draw.",
            state.statuses.len(),
            count(all.len(), "level")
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
            <p class="muted padded">{heading}</p>
            {all.into_iter().skip(first).take(MOST_LEVELS_LISTED).map(level).collect_view()}
        }
    }
}
