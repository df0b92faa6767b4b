//! What both kinds of graph, and the trace, draw alike.

use crate::panels::{Tab, use_panels};
use crate::widgets::{Glyph, Icon, look_class};
use leptos::prelude::*;
use replan::present::{Card, Swap};

/// A step's frame in either kind of graph. A double click opens its form.
#[component]
pub fn StepBox(card: Memo<Card>, is_now: Signal<bool>, children: Children) -> impl IntoView {
    let panels = use_panels();
    let description = Memo::new(move |_| card.read().description());
    let class = move || {
        let now = if is_now.get() { "now" } else { "" };
        let pointed = if panels.is_pointing_at(Some(&card.read().id)) {
            "pointed"
        } else {
            ""
        };
        let misled = if card.read().truths.is_empty() {
            ""
        } else {
            "misled"
        };
        format!(
            "step {} {now} {pointed} {misled}",
            look_class(card.read().look)
        )
    };
    view! {
        <div
            class=class
            role="img"
            aria-label=description
            title=description
            on:mouseenter=move |_| panels.point_at(card.try_get().map(|card| card.id))
            on:mouseleave=move |_| panels.point_at(None)
            on:dblclick=move |_| {
                panels.show_tab(Tab::Plan);
                panels.step_form.set(Some(card.get().id));
            }
        >
            {children()}
        </div>
    }
}

/// What a replan took out, struck through, beside what it put in.
#[component]
pub fn SwapLine(swap: Swap) -> impl IntoView {
    let arrow =
        (swap.old.is_some() && swap.new.is_some()).then(|| view! { <Icon glyph=Glyph::Arrow /> });
    view! {
        <p class="swap">
            {swap.old.map(|old| view! { <del>{old}</del> })} {arrow}
            {swap.new.map(|new| view! { <ins>{new}</ins> })}
        </p>
    }
}

/// What really happened, beside what the executor was told.
#[component]
pub fn Truth(truth: String) -> impl IntoView {
    view! {
        <p class="truth">
            <b>"Really: "</b>
            {truth}
        </p>
    }
}
