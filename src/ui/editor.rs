//! A textarea over a coloured copy of its text.

use super::App;
use super::long_text::LONG;

use super::widgets::*;
use crate::data::Span;
use crate::formats::highlight::Token;
use crate::workbench::Piece;

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlTextAreaElement, MouseEvent};

pub fn editor(app: App) -> View {
    let plan = move || app.bench.read().scenario().plan.clone();
    let is_plain = move || plan().len() >= LONG;
    let area = live(move || {
        tag("textarea", Vec::new())
            .attr("id", "plan")
            .attr("aria-label", "Plan")
            .attr("aria-describedby", "critic-verdict")
            .attr("spellcheck", "false")
            .attr("autocapitalize", "off")
            .attr("autocomplete", "off")
            .attr("placeholder", "E1 = tool('argument'), or paste any plan")
            .flag("readonly", !app.shows("plan"))
            .flag("aria-invalid", app.bench.read().error.is_some())
            .prop("value", (*plan()).into())
            .on(
                "input",
                Box::new(move |event| app.typed(event_target(event))),
            )
            .on("paste", Box::new(move |event| _ = app.pasted(event)))
            .on(
                "mousemove",
                Box::new(move |event| {
                    app.point_at(step_under(event.unchecked_ref()).map(Into::into))
                }),
            )
    });
    let colours = live(move || {
        div(
            "colours",
            if is_plain() { Vec::new() } else { colours(app) },
        )
        .attr("aria-hidden", "true")
    });
    let class = move || {
        if is_plain() {
            "editor uncoloured"
        } else {
            "editor"
        }
        .into()
    };
    tag("div", vec![div("sheet", vec![colours, area])]).computed("class", Box::new(class))
}

fn step_under(event: &MouseEvent) -> Option<String> {
    let stack = document().elements_from_point(event.client_x() as f32, event.client_y() as f32);
    stack
        .iter()
        .find_map(|element| element.dyn_ref::<Element>()?.get_attribute("data-step"))
}

fn colours(app: App) -> Vec<View> {
    let bench = app.bench.read();
    let (text, pieces) = (&bench.scenario().plan, bench.pieces());
    let piece = |piece: &Piece| span(&class_of(piece), &text[piece.span.range()]);
    let groups = pieces
        .chunk_by(|one, next| one.step == next.step)
        .map(|group| {
            let id = group[0]
                .step
                .map(|step| bench.reading.plan.steps[step].id.clone());
            let pieces = group.iter().map(piece).collect();
            tag("span", pieces).about_step(id)
        });
    groups.collect()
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
    piece.underline.map_or(token.into(), |severity| {
        format!(
            "{token} under-{}",
            if severity == crate::critic::Severity::Error {
                "error"
            } else {
                "warning"
            }
        )
    })
}

/// Selects a span of the plan's text. The browser counts in UTF-16.
pub fn select_span(app: App, span: Span) {
    let text = app.bench.read().scenario().plan.clone();
    let units = |end: usize| {
        text.get(..end).map_or(0, |before| {
            before.replace("\r\n", "\n").encode_utf16().count() as u32
        })
    };
    if let Some(area) = find("#plan").and_then(|area| area.dyn_into::<HtmlTextAreaElement>().ok()) {
        // Focusing after selecting is what scrolls the selection into view.
        let _ = area.set_selection_range(units(span.start), units(span.start));
        let _ = area.focus();
        let _ = area.set_selection_range(units(span.start), units(span.end));
    }
}
