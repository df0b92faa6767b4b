//! A sweep's counts and its progress.

use super::grid::Grid;
use super::sweeper::Sweeper;
use crate::features::sweep::{LaneTally, SweepSummary, Worst};
use crate::playground::context::use_panels;
use crate::widgets::{Button, ButtonLook, Status};
use engine::data::words::count;
use engine::explore::Case;
use engine::narration::Look;
use engine::scenario::Side;
use leptos::prelude::*;

#[component]
pub fn SweepResults(sweeper: Sweeper) -> impl IntoView {
    let panels = use_panels();
    let summary = sweeper.watch();
    let names = Side::BOTH.map(|side| summary.read_untracked().lanes[side as usize].name.clone());
    let names = StoredValue::new(names);
    let open = Callback::new(move |case: Case| {
        sweeper.look_at(case);
        panels.show_run();
    });
    let tally = move |side: Side| {
        let tally = Memo::new(move |_| summary.read().lanes.get(side as usize).cloned());
        move || tally.get().map(|tally| view! { <Tally tally open /> })
    };
    view! {
        <Show
            when=move || { summary.read().all > 0 }
            fallback=|| {
                view! { <p>"These runs call no tool, so nothing can fail. Fix the plan first."</p> }
            }
        >
            <p class="muted">{move || summary.get().scope}</p>
            <div class="tallies">{Side::BOTH.map(tally)}</div>
            <Progress sweeper summary />
            <Grid sweeper names open />
        </Show>
    }
}

#[component]
fn Tally(tally: LaneTally, open: Callback<Case>) -> impl IntoView {
    let worst = match tally.worst {
        Worst::WrongAlready => view! { <Status look=Look::Stale>"It is confidently wrong with no fault added."</Status> }.into_any(),
        Worst::MisledBy(case, faults) => view! {
            <Status look=Look::Stale>"The smallest fault that makes it confidently wrong: "</Status>
            <Button look=ButtonLook::Link on_press=move || open.run(case)>
                {faults}
            </Button>
        }.into_any(),
        Worst::NeverMisled => view! { <span class="muted">"It is never misled by a fault that it had a chance to notice."</span> }.into_any(),
    };
    view! {
        <div class="tally">
            <p>
                <b>{tally.name} ": "</b>
                {tally.singles}
                ". "
                <span class="muted">{tally.unseen}</span>
            </p>
            {tally
                .pairs
                .map(|pairs| {
                    view! {
                        <p>
                            <b>"In pairs: "</b>
                            {pairs}
                        </p>
                    }
                })}
            <p>{worst}</p>
        </div>
    }
}

/// One button that changes its job, so that it keeps the focus.
#[component]
pub fn Progress(sweeper: Sweeper, summary: Memo<SweepSummary>) -> impl IntoView {
    let is_running = sweeper.is_running;
    let is_done = move || summary.read().done == summary.read().all;
    let words = move || {
        let SweepSummary { done, all, .. } = *summary.read();
        match (is_running.get(), is_done()) {
            (true, _) => ("Stop", format!("Tried {done} of {all} worlds…")),
            (false, false) => ("Carry on", format!("Stopped after {done} of {all} worlds.")),
            (false, true) => ("Try every pair", format!("Tried {}.", count(all, "world"))),
        }
    };
    let press = move || match (is_running.get(), is_done()) {
        (false, true) => sweeper.add_pairs(),
        (was_running, _) => is_running.set(!was_running),
    };
    view! {
        <div class="inline">
            <Button
                small=true
                disabled=move || !is_running.get() && is_done() && !summary.read().can_try_pairs
                on_press=press
            >
                {move || words().0}
            </Button>
            <p class="muted" role="status">
                {move || words().1}
            </p>
        </div>
    }
}
