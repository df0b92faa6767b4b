//! What floats beside its anchor: menus, and the explanation of a term.

use super::App;
use super::widgets::*;
use gloo::events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

const MARGIN: i32 = 8;
/// In rem, because the type is larger on large screens and when presenting.
const TOOLTIP_WIDTH: i32 = 19;
const MENU_WIDTH: i32 = 21;

/// A button that opens `content`. Choosing a button of class `item` in it closes it.
pub fn menu(id: &'static str, class: &'static str, label: Vec<View>, content: View) -> View {
    let open = move |event: &web_sys::Event| {
        if let Some((anchor, menu)) = closest(event, "button").zip(find(&format!("#{id}"))) {
            place(&menu, &anchor, MENU_WIDTH);
        }
    };
    let choose = move |event: &web_sys::Event| {
        if closest(event, ".item:not([aria-disabled])").is_some() {
            close(id);
        }
    };
    let opener = el("button", class, label)
        .attr("type", "button")
        .attr("popovertarget", id)
        .on("click", Box::new(open));
    div(
        "with-menu",
        vec![
            opener,
            div("menu", vec![content])
                .attr("id", id)
                .attr("popover", "auto")
                .on("click", Box::new(choose)),
        ],
    )
}

pub fn menu_label(label: &str) -> Vec<View> {
    vec![span("", label), icon(Icon::Down)]
}

pub fn close(id: &str) {
    let _ = find(&format!("#{id}")).map(|menu| menu.hide_popover());
}

/// Follows the pointer and the focus, to explain a term and to highlight a step everywhere.
pub fn tooltip(app: App) -> View {
    Effect::new(move || {
        let (pointed, _, _) = (app.pointed.get(), app.moment(), app.tab.get());
        before_paint(move || light_up(pointed.as_deref()));
    });
    for name in ["mouseover", "focusin", "click"] {
        EventListener::new(&document(), name, move |event| {
            if closest(event, ".editor").is_none() {
                let step = closest(event, "[data-step]")
                    .and_then(|element| element.get_attribute("data-step"));
                app.point_at(step.map(Into::into));
            }
            explain(closest(event, "[data-tip]"));
        })
        .forget();
    }
    EventListener::new(&document(), "keydown", |_| explain(None)).forget();
    // Terms carry their meaning as a description, so this is for the eye only.
    tag("div", Vec::new())
        .attr("id", "tooltip")
        .attr("aria-hidden", "true")
        .attr("popover", "manual")
}

/// Done on the drawn page, so that moving the pointer redraws nothing.
fn light_up(step: Option<&str>) {
    let selector = if step.is_some() {
        ".pointed, .node, .row, .entry, .colours > span"
    } else {
        ".pointed"
    };
    let Ok(all) = document().query_selector_all(selector) else {
        return;
    };
    for element in (0..all.length())
        .filter_map(|index| all.get(index))
        .map(JsCast::unchecked_into::<Element>)
    {
        let _ = element.class_list().toggle_with_force(
            "pointed",
            step.is_some() && element.get_attribute("data-step").as_deref() == step,
        );
    }
}

fn explain(anchor: Option<Element>) {
    let Some(tooltip) = find("#tooltip") else {
        return;
    };
    let _ = tooltip.hide_popover();
    if let Some(anchor) = anchor {
        tooltip.set_text_content(anchor.get_attribute("data-tip").as_deref());
        place(&tooltip, &anchor, TOOLTIP_WIDTH);
        let _ = tooltip.show_popover();
    }
}

/// Above or below the anchor, whichever has more room, and within the window.
fn place(floating: &HtmlElement, anchor: &Element, width: i32) {
    let (page, rect) = (
        gloo::utils::document_element(),
        anchor.get_bounding_client_rect(),
    );
    let font = window()
        .get_computed_style(&page)
        .ok()
        .flatten()
        .and_then(|style| style.get_property_value("font-size").ok());
    let rem: i32 = font
        .and_then(|size| size.split(['.', 'p']).next()?.parse().ok())
        .unwrap_or(16);
    let width = (width * rem).min(page.client_width() - 2 * MARGIN);
    let left = (rect.left() as i32)
        .min(page.client_width() - width - MARGIN)
        .max(MARGIN);
    let (side, offset) = match rect.top() as i32 {
        top if top > page.client_height() / 2 => ("bottom", page.client_height() - top + MARGIN),
        _ => ("top", rect.bottom() as i32 + MARGIN),
    };
    let room = page.client_height() - offset - MARGIN;
    HtmlElement::style(floating).set_css_text(&format!(
        "left:{left}px;{side}:{offset}px;--width:{width}px;max-height:{room}px"
    ));
}
