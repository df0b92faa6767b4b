//! Follows the pointer and the focus: explains a term, and highlights a step everywhere.

use super::App;
use super::widgets::{closest, find};
use gloo::events::EventListener;
use leptos::prelude::*;

const WIDTH: i32 = 300;
const MARGIN: i32 = 8;

pub fn tooltip(app: App) -> AnyView {
    for name in ["mouseover", "focusin", "click"] {
        EventListener::new(&document(), name, move |event| {
            if closest(event, ".editor").is_none() {
                app.point_at(
                    closest(event, "[data-step]")
                        .and_then(|element| element.get_attribute("data-step"))
                        .map(Into::into),
                );
            }
            show(closest(event, "[data-tip]"));
        })
        .forget();
    }
    EventListener::new(&document(), "keydown", |_| _ = show(None)).forget();
    // Terms carry their meaning as a description, so this is for the eye only.
    view! { <div id="tooltip" aria-hidden="true" hidden></div> }.into_any()
}

fn show(anchor: Option<web_sys::Element>) -> Option<()> {
    let tooltip = find("#tooltip")?;
    tooltip.set_hidden(anchor.is_none());
    let (anchor, page) = (anchor?, document().document_element()?);
    tooltip.set_text_content(anchor.get_attribute("data-tip").as_deref());
    let rect = anchor.get_bounding_client_rect();
    let left = (rect.left() as i32).min(page.client_width() - WIDTH - MARGIN).max(MARGIN);
    let (side, offset) = match rect.top() as i32 {
        top if top > page.client_height() / 2 => ("bottom", page.client_height() - top),
        _ => ("top", rect.bottom() as i32),
    };
    let style = web_sys::HtmlElement::style(&tooltip);
    style.set_css_text(&format!("left:{left}px;{side}:{}px;max-width:{WIDTH}px", offset + MARGIN));
    Some(())
}
