//! The graph with one row for each step, and its edges in a gutter.

use super::step_box::{StepBox, SwapLine, Truth};
use crate::widgets::{ForIndex, Icon};
use leptos::prelude::*;
use replan::present::Card;
use replan::present::layout::{Band, BandRow, Bands, Dag, Gutter, level_name};

#[component]
pub fn RowGraph(
    dag: Memo<Dag>,
    cards: Memo<Vec<Card>>,
    current: Memo<Option<usize>>,
) -> impl IntoView {
    let layout = Memo::new(move |_| Bands::new(&dag.read()));
    let bands = Memo::new(move |_| layout.read().bands.clone());
    let gutter_width = Memo::new(move |_| layout.read().gutter_width);
    let is_crowded = Memo::new(move |_| layout.read().is_crowded);
    let row = move |row: Memo<BandRow>| {
        let card = Memo::new(move |_| {
            cards
                .read()
                .get(row.read().node)
                .cloned()
                .unwrap_or_default()
        });
        let is_now = Memo::new(move |_| current.get() == Some(row.read().node));
        view! {
            <div class="band-row">
                <svg
                    class="gutter"
                    viewBox=move || format!("0 0 {} {}", gutter_width.get(), Gutter::DEPTH)
                    preserveAspectRatio="xMinYMin slice"
                    aria-hidden="true"
                >
                    <path class="plain" d=move || row.read().gutter.sound.clone() />
                    <path class="bad" d=move || row.read().gutter.broken.clone() />
                </svg>
                <StepBox card is_now=is_now.into()>
                    {move || view! { <StepLines card=card.get() names_needs=is_crowded.get() /> }}
                </StepBox>
            </div>
        }
    };
    let band = move |band: Memo<Band>| {
        let rows = Memo::new(move |_| band.read().rows.clone());
        view! {
            <div class="band" role="group" aria-label=move || level_name(band.read().level)>
                <p class="band-name" title=move || level_name(band.read().level)>
                    {move || {
                        band.read().level.map_or("No level".into(), |level| format!("L{level}"))
                    }}
                </p>
                <div>
                    <ForIndex each=rows children=row />
                </div>
            </div>
        }
    };
    view! {
        <div class="bands" style=move || format!("--gutter:{}", gutter_width.get())>
            <ForIndex each=bands children=band />
        </div>
    }
}

#[component]
fn StepLines(card: Card, names_needs: bool) -> impl IntoView {
    // A rewritten step shows its arguments in the swap.
    let call = if card.swap.is_some() {
        card.tool.to_string()
    } else {
        card.call()
    };
    let needs =
        (names_needs && !card.needs.is_empty()).then(|| format!("It needs {}.", card.needs));
    let notes = card
        .attempts
        .into_iter()
        .chain(needs)
        .map(|note| view! { <p class="note">{note}</p> });
    view! {
        <p class="name">
            <Icon glyph=card.look />
            <b>{card.id}</b>
            " "
            {call}
        </p>
        <p class="result">{card.result}</p>

        {card.swap.map(|swap| view! { <SwapLine swap /> })}
        {notes.collect_view()}
        {card.truths.into_iter().map(|truth| view! { <Truth truth /> }).collect_view()}
    }
}
