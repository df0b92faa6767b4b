//! Finding, focusing, scrolling and filling elements.

use leptos::prelude::document;
use wasm_bindgen::prelude::*;

/// Runs once the page has been drawn for the present state.
pub fn after_render(action: impl FnOnce() + 'static) {
    fn schedule(action: Box<dyn FnOnce()>) {
        // A forgotten gloo timer would never free its closure.
        let _ = gloo::utils::window().set_timeout_with_callback(
            Closure::once_into_js(move |_: JsValue| action()).unchecked_ref(),
        );
    }
    schedule(Box::new(action));
}

/// Runs between drawing and painting, so that scrolling to what is new takes no frame of its own.
pub fn before_paint(action: impl FnOnce() + 'static) {
    fn schedule(action: Box<dyn FnOnce()>) {
        let _ = gloo::utils::window().request_animation_frame(
            Closure::once_into_js(move |_: JsValue| action()).unchecked_ref(),
        );
    }
    schedule(Box::new(action));
}

pub fn find(selector: &str) -> Option<web_sys::HtmlElement> {
    document()
        .query_selector(selector)
        .ok()
        .flatten()?
        .dyn_into()
        .ok()
}

pub fn focus_soon(selector: &str) {
    let selector = selector.to_owned();
    after_render(move || _ = find(&selector).map(|element| element.focus()));
}

/// The nearest element around an event's target that matches `selector`.
pub fn closest(event: &web_sys::Event, selector: &str) -> Option<web_sys::Element> {
    event
        .target()?
        .dyn_into::<web_sys::Element>()
        .ok()?
        .closest(selector)
        .ok()
        .flatten()
}

/// Scrolls a pane, and nothing around it, until the element inside it is in view.
pub fn reveal(pane: &str, inner: &str) {
    let (Some(outer), Some(element)) = (find(pane), find(&format!("{pane} {inner}"))) else {
        return;
    };
    let (frame, wanted) = (
        outer.get_bounding_client_rect(),
        element.get_bounding_client_rect(),
    );
    const MARGIN: f64 = 10.0;
    let shift = |before: f64, beyond: f64| (before - MARGIN).min((beyond + MARGIN).max(0.0));
    outer.scroll_by_with_x_and_y(
        shift(wanted.left() - frame.left(), wanted.right() - frame.right()),
        shift(wanted.top() - frame.top(), wanted.bottom() - frame.bottom()),
    );
}

/// Setting a box's value sends the caret to the end, so it is put back where the text changed.
pub fn set_property(element: &web_sys::Element, name: &str, value: &JsValue) {
    let name = JsValue::from_str(name);
    let Some(old) = js_sys::Reflect::get(element, &name)
        .ok()
        .filter(|old| old != value)
    else {
        return;
    };
    let _ = js_sys::Reflect::set(element, &name, value);
    if element.matches("textarea:focus, [type=text]:focus") == Ok(true)
        && let Some((old, new)) = old.as_string().zip(value.as_string())
    {
        let start = old
            .bytes()
            .zip(new.bytes())
            .take_while(|(old, new)| old == new)
            .count();
        let ends = old.as_bytes()[start..]
            .iter()
            .rev()
            .zip(new.as_bytes()[start..].iter().rev());
        let end = new.len() - ends.take_while(|(old, new)| old == new).count();
        let caret = new[..new.ceil_char_boundary(end)].encode_utf16().count() as u32;
        for edge in ["selectionStart", "selectionEnd"] {
            let _ = js_sys::Reflect::set(element, &edge.into(), &caret.into());
        }
    }
}
