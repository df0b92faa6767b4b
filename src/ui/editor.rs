//! A textarea over a coloured copy of its text.

use super::App;
use super::widgets::{find, live, nothing};
use crate::data::Span;
use crate::formats::highlight::Token;
use crate::workbench::Piece;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlTextAreaElement, MouseEvent};

/// Beyond this many bytes, colouring would slow typing down.
const MOST_COLOURED: usize = 20_000;
const LONG: u32 = 2_000;

pub fn editor(app: App) -> AnyView {
    let plan = move || app.bench.read().scenario().plan.clone();
    let is_plain = move || plan().len() > MOST_COLOURED;
    let pending = StoredValue::new_local(None);
    let typed = move |event| {
        app.chosen.set(None);
        let area = event_target::<HtmlTextAreaElement>(&event);
        if area.text_length() < LONG {
            app.type_plan(area.value());
        } else {
            // A browser may insert pasted text line by line, with an event for each.
            pending.set_value(Some(Timeout::new(0, move || app.type_plan(area.value()))));
        }
    };
    view! {
        <div class="editor" class:uncoloured=is_plain>
            <div class="sheet">
                <div class="colours" aria-hidden="true">{live(move || if is_plain() { nothing() } else { colours(app) })}</div>
                <textarea id="plan" aria-label="Plan" aria-describedby="critic-verdict" spellcheck="false" autocapitalize="off"
                    autocomplete="off" readonly=move || !app.shows("plan") placeholder="E1 = tool('argument'), or paste any plan"
                    aria-invalid=move || app.bench.read().problem.is_some().to_string()
                    prop:value=move || plan().to_string() on:input=typed
                    on:mousemove=move |event| app.point_at(step_under(&event).map(Into::into))></textarea>
            </div>
        </div>
    }
    .into_any()
}

fn step_under(event: &MouseEvent) -> Option<String> {
    let stack = document().elements_from_point(event.client_x() as f32, event.client_y() as f32);
    stack.iter().find_map(|element| element.dyn_ref::<Element>()?.get_attribute("data-step"))
}

fn colours(app: App) -> AnyView {
    let bench = app.bench.read();
    let (text, pieces) = (&bench.scenario().plan, bench.pieces());
    let piece = |piece: &Piece| super::widgets::span(&class_of(piece), &text[piece.span.range()]);
    let groups = pieces.chunk_by(|one, next| one.step == next.step).map(|group| {
        let id = group[0].step.map(|step| bench.reading.plan.steps[step].id.clone());
        let (attribute, pieces) = (id.as_deref().map(str::to_owned), group.iter().map(piece).collect::<Vec<_>>());
        let is_pointed = move || id.as_ref().is_some_and(|id| app.is_pointed(id));
        view! { <span data-step=attribute class:pointed=is_pointed>{pieces}</span> }.into_any()
    });
    groups.collect::<Vec<_>>().into_any()
}

fn class_of(piece: &Piece) -> String {
    let token = match piece.token {
        Some(Token::Id) => "t-id",
        Some(Token::Tool) => "t-tool",
        Some(Token::Keyword) => "t-keyword",
        Some(Token::Literal) => "t-literal",
        Some(Token::Reference) => "t-reference",
        Some(Token::Comment) => "t-comment",
        None => "",
    };
    piece.underline.map_or(token.into(), |severity| format!("{token} under-{}", severity.name()))
}

/// Selects a span of the plan's text. The browser counts in UTF-16.
pub fn select_span(app: App, span: Span) {
    let text = app.bench.read().scenario().plan.clone();
    let units =
        |end: usize| text.get(..end).map_or(0, |before| before.replace("\r\n", "\n").encode_utf16().count() as u32);
    if let Some(area) = find("#plan").and_then(|area| area.dyn_into::<HtmlTextAreaElement>().ok()) {
        // Focusing after selecting is what scrolls the selection into view.
        let _ = area.set_selection_range(units(span.start), units(span.start));
        let _ = area.focus();
        let _ = area.set_selection_range(units(span.start), units(span.end));
    }
}
