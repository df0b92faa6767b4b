//! Small views that the whole page shares. Each has one concrete type, which keeps the wasm small.

use crate::present::Look;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Check,
    Cross,
    Pin,
    Turn,
    Warning,
    Ban,
    Stop,
    Question,
    Dot,
    Plus,
    Minus,
    Left,
    Right,
    Down,
    First,
    Play,
    Pause,
    Undo,
    Redo,
    Arrow,
    Fit,
}

impl Icon {
    /// On a 16 by 16 grid, stroked.
    fn path(self) -> &'static str {
        match self {
            Self::Check => "M3 8.5l3.2 3.2L13 4.5",
            Self::Cross => "M4 4l8 8M12 4l-8 8",
            Self::Pin => "M4.5 2.5h7v11L8 10.7l-3.5 2.8z",
            Self::Turn => "M13 8a5 5 0 1 1-1.7-3.8M12 1.5v3.2H8.8",
            Self::Warning => "M8 2.2l6.2 11.3H1.8zM8 6.7v2.8M8 11.6v.1",
            Self::Ban => "M8 2.5a5.5 5.5 0 1 0 .01 0zM4.2 11.8l7.6-7.6",
            Self::Stop => "M4 4h8v8H4z",
            Self::Question => "M5.5 5.5a2.5 2.5 0 1 1 3.7 2.2C8.4 8.2 8 8.6 8 9.8M8 12.9v.1",
            Self::Dot => "M8 5a3 3 0 1 0 .01 0z",
            Self::Plus => "M8 3v10M3 8h10",
            Self::Minus => "M3 8h10",
            Self::Left => "M10 3.5L5.5 8l4.5 4.5",
            Self::Right => "M6 3.5L10.5 8 6 12.5",
            Self::Down => "M4 6l4 4 4-4",
            Self::First => "M4 3.5v9M12 3.5L7.5 8l4.5 4.5",
            Self::Play => "M5 3.2v9.6L12.5 8z",
            Self::Pause => "M5.5 3.5v9M10.5 3.5v9",
            Self::Undo => "M5.5 3L2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7",
            Self::Redo => "M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H9",
            Self::Arrow => "M2.5 8h11M9.5 4l4 4-4 4",
            Self::Fit => "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
        }
    }
}

pub fn icon(icon: Icon) -> AnyView {
    view! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=icon.path()></path></svg> }.into_any()
}

/// A look's CSS class and icon.
pub fn style_of(look: Look) -> (&'static str, Icon) {
    match look {
        Look::Plain => ("plain", Icon::Dot),
        Look::Good => ("good", Icon::Check),
        Look::Kept => ("good kept", Icon::Pin),
        Look::Bad => ("bad", Icon::Cross),
        Look::Revised => ("revised", Icon::Turn),
        Look::Added => ("revised", Icon::Plus),
        Look::Stale => ("stale", Icon::Warning),
        Look::Blocked => ("blocked", Icon::Ban),
        Look::Stopped => ("blocked", Icon::Stop),
        Look::Flagged => ("bad", Icon::Warning),
        Look::Missing => ("bad ghost", Icon::Question),
    }
}

/// Any element with only a class and children.
pub fn el(tag: &'static str, class: impl Into<String>, children: Vec<AnyView>) -> AnyView {
    fn build(tag: &'static str, class: String, children: Vec<AnyView>) -> AnyView {
        // A view is rebuilt in place when its type is the same, so each tag needs its own type.
        match tag {
            "p" => view! { <p class=class>{children}</p> }.into_any(),
            "b" => view! { <b class=class>{children}</b> }.into_any(),
            "span" => view! { <span class=class>{children}</span> }.into_any(),
            _ => view! { <div class=class>{children}</div> }.into_any(),
        }
    }
    build(tag, class.into(), children)
}

pub fn div(class: impl Into<String>, children: Vec<AnyView>) -> AnyView {
    el("div", class, children)
}

pub fn text(content: impl Into<String>) -> AnyView {
    content.into().into_any()
}

pub fn span(class: &str, content: impl Into<String>) -> AnyView {
    el("span", class, vec![text(content)])
}

pub fn bold(content: impl Into<String>) -> AnyView {
    el("b", "", vec![text(content)])
}

pub fn paragraph(class: &str, content: impl Into<String>) -> AnyView {
    el("p", class, vec![text(content)])
}

pub fn nothing() -> AnyView {
    ().into_any()
}

/// A view that is drawn again whenever a signal that it reads changes.
pub fn live(view: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    fn build(view: Box<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
        view.into_any()
    }
    build(Box::new(view))
}

/// A word that explains itself on hover, focus or tap.
pub fn term(word: impl Into<String>, meaning: impl Into<String>) -> AnyView {
    fn build(word: String, meaning: String) -> AnyView {
        view! { <button type="button" class="term" aria-description=meaning.clone() data-tip=meaning>{word}</button> }
            .into_any()
    }
    build(word.into(), meaning.into())
}

#[derive(Default)]
pub struct Button {
    class: &'static str,
    label: String,
    before: Option<Icon>,
    after: Option<Icon>,
    hides_label: bool,
    hint: Option<String>,
    name: Option<String>,
    step: Option<String>,
    is_disabled: bool,
    is_pressed: Option<bool>,
}

pub fn button(class: &'static str, label: impl Into<String>) -> Button {
    Button { class, label: label.into(), ..Button::default() }
}

impl Button {
    pub fn before(self, icon: Icon) -> Self {
        Self { before: Some(icon), ..self }
    }

    pub fn after(self, icon: Icon) -> Self {
        Self { after: Some(icon), ..self }
    }

    pub fn icon_only(self, icon: Icon) -> Self {
        Self { before: Some(icon), hides_label: true, name: Some(self.label.clone()), ..self }
    }

    /// A second, quieter line.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// A fuller name for those who cannot see what is around the button.
    pub fn named(self, name: String) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Pointing at the button highlights this step.
    pub fn about_step(self, id: &str) -> Self {
        Self { step: Some(id.into()), ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_disabled: !is_enabled, ..self }
    }

    pub fn pressed(self, is_pressed: bool) -> Self {
        Self { is_pressed: Some(is_pressed), ..self }
    }

    pub fn on(self, action: impl Fn() + Send + 'static) -> AnyView {
        self.build(Box::new(action))
    }

    fn build(self, action: Box<dyn Fn() + Send>) -> AnyView {
        let Self { class, label, before, after, hides_label, hint, name, step, is_disabled, is_pressed } = self;
        let (title, label) = if hides_label { (Some(label), None) } else { (None, Some(span("", label))) };
        let children: Vec<AnyView> = [before.map(icon), label, hint.map(|hint| span("hint", hint)), after.map(icon)]
            .into_iter()
            .flatten()
            .collect();
        let flag = |flag: bool| flag.to_string();
        // Not `disabled`, which would drop the focus when the button disables itself.
        let click = move |_| {
            if !is_disabled {
                action()
            }
        };
        view! {
            <button type="button" class=class title=title aria-label=name data-step=step
                aria-disabled=is_disabled.then(|| flag(true)) aria-pressed=is_pressed.map(flag) on:click=click>
                {children}
            </button>
        }
        .into_any()
    }
}

pub type OnText = Box<dyn Fn(String) + Send>;

pub fn labelled(class: &'static str, label: &str, control: AnyView) -> AnyView {
    view! { <label class=class>{vec![span("label", label), control]}</label> }.into_any()
}

pub fn text_box(value: String, placeholder: String, on_input: OnText) -> AnyView {
    view! {
        <input type="text" spellcheck="false" autocomplete="off" autocapitalize="off" placeholder=placeholder
            prop:value=value on:input=move |event| on_input(event_target_value(&event)) />
    }
    .into_any()
}

pub fn check_box(label: &str, is_checked: bool, on_change: Box<dyn Fn(bool) + Send>) -> AnyView {
    let control = view! { <input type="checkbox" prop:checked=is_checked on:change=move |event| on_change(event_target_checked(&event)) /> };
    labelled("check", label, control.into_any())
}

pub fn option(value: &str, label: &str, is_selected: bool) -> AnyView {
    view! { <option value=value.to_owned() prop:selected=is_selected>{label.to_owned()}</option> }.into_any()
}

pub fn select(name: &str, options: Vec<AnyView>, on_change: OnText) -> AnyView {
    view! { <select aria-label=name.to_owned() on:change=move |event| on_change(event_target_value(&event))>{options}</select> }.into_any()
}

/// Runs once the page has been drawn for the present state.
pub fn after_render(action: impl FnOnce() + 'static) {
    gloo::timers::callback::Timeout::new(0, action).forget();
}

pub fn find(selector: &str) -> Option<web_sys::HtmlElement> {
    document().query_selector(selector).ok().flatten()?.dyn_into().ok()
}

pub fn focus_soon(selector: &'static str) {
    after_render(move || _ = find(selector).map(|element| element.focus()));
}

/// The nearest element around an event's target that matches `selector`.
pub fn closest(event: &web_sys::Event, selector: &str) -> Option<web_sys::Element> {
    event.target()?.dyn_into::<web_sys::Element>().ok()?.closest(selector).ok().flatten()
}

/// Scrolls a pane, and nothing around it, until the element inside it is in view.
pub fn reveal(pane: &str, inner: &str) {
    let (Some(outer), Some(element)) = (find(pane), find(&format!("{pane} {inner}"))) else { return };
    let (frame, wanted) = (outer.get_bounding_client_rect(), element.get_bounding_client_rect());
    const MARGIN: f64 = 10.0;
    let shift = |before: f64, beyond: f64| (before - MARGIN).min((beyond + MARGIN).max(0.0));
    outer.scroll_by_with_x_and_y(
        shift(wanted.left() - frame.left(), wanted.right() - frame.right()),
        shift(wanted.top() - frame.top(), wanted.bottom() - frame.bottom()),
    );
}
