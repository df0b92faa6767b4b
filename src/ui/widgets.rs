//! Small views that the whole page shares. Each has one concrete type, which keeps the wasm small.

pub use super::dom::{after_render, closest, find, focus_soon, reveal};
pub use super::icons::{Icon, icon, style_of};
use leptos::prelude::*;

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

/// A block with an ARIA role, and a name if the role needs one.
pub fn aria(role: &'static str, name: &str, class: &str, children: Vec<AnyView>) -> AnyView {
    let name = (!name.is_empty()).then(|| name.to_owned());
    view! { <div role=role aria-label=name class=class.to_owned()>{children}</div> }.into_any()
}

/// The first row heads the columns, and each row's first cell heads that row.
pub fn table(name: &str, class: &str, rows: Vec<Vec<AnyView>>) -> AnyView {
    let row = |(number, cells): (usize, Vec<AnyView>)| {
        let role = |column: usize| {
            if number == 0 {
                "columnheader"
            } else if column == 0 {
                "rowheader"
            } else {
                "cell"
            }
        };
        aria(
            "row",
            "",
            "",
            cells.into_iter().enumerate().map(|(column, cell)| aria(role(column), "", "", vec![cell])).collect(),
        )
    };
    aria("table", name, class, rows.into_iter().enumerate().map(row).collect())
}

/// A block that scrolls, and so takes the focus.
pub fn pane(name: &str, children: Vec<AnyView>) -> AnyView {
    view! { <div class="pane" role="group" aria-label=name.to_owned() tabindex="0">{children}</div> }.into_any()
}

pub fn heading(content: impl Into<String>) -> AnyView {
    view! { <h3>{content.into()}</h3> }.into_any()
}

pub fn details(summary: Vec<AnyView>, children: Vec<AnyView>) -> AnyView {
    view! { <details><summary>{summary}</summary>{children}</details> }.into_any()
}

/// An icon and a few words in a look's colour.
pub fn inked(look: crate::present::Look, words: impl Into<String>) -> AnyView {
    let (class, mark) = style_of(look);
    el("span", format!("ink {class}"), vec![icon(mark), text(words)])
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

/// `name` is for a box that no label surrounds.
pub fn text_box(
    name: Option<String>,
    value: String,
    placeholder: String,
    is_invalid: bool,
    on_input: OnText,
) -> AnyView {
    view! {
        <input type="text" aria-label=name aria-invalid=is_invalid.then(|| "true".to_owned()) spellcheck="false" autocomplete="off" autocapitalize="off" placeholder=placeholder
            prop:value=value on:input=move |event| on_input(event_target_value(&event)) />
    }
    .into_any()
}

pub fn text_area(name: &str, value: String, on_input: OnText) -> AnyView {
    view! {
        <textarea class="code" aria-label=name.to_owned() spellcheck="false" autocapitalize="off"
            prop:value=value on:input=move |event| on_input(event_target_value(&event))></textarea>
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

/// A select whose options are known by their positions.
pub fn choice(name: &str, labels: Vec<String>, chosen: usize, on_change: Box<dyn Fn(usize) + Send>) -> AnyView {
    let options = labels.iter().enumerate().map(|(number, label)| option(&number.to_string(), label, number == chosen));
    select(name, options.collect(), Box::new(move |number| on_change(number.parse().unwrap_or(0))))
}

pub fn select(name: &str, options: Vec<AnyView>, on_change: OnText) -> AnyView {
    view! { <select aria-label=name.to_owned() on:change=move |event| on_change(event_target_value(&event))>{options}</select> }.into_any()
}
