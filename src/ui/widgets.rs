//! Small views that the whole page shares, and the names that every view needs.

pub use super::button::button;
pub use super::dom::{after_render, before_paint, closest, find, focus_soon, reveal};
pub use super::icons::{Icon, icon, style_of};
pub use super::view::{View, live, nothing, tag, text};
pub use leptos::prelude::*;

pub fn el(name: &'static str, class: &str, children: Vec<View>) -> View {
    tag(name, children).attr("class", class)
}

pub fn div(class: &str, children: Vec<View>) -> View {
    el("div", class, children)
}

/// A block with an ARIA role, and a name if the role needs one.
pub fn aria(role: &str, name: &str, class: &str, children: Vec<View>) -> View {
    div(class, children).role(role, name)
}

/// The first row heads the columns, and each row's first cell heads that row.
pub fn table(name: &str, class: &str, rows: Vec<Vec<View>>) -> View {
    let row = |(number, cells): (usize, Vec<View>)| {
        let role = |column: usize| match (number, column) {
            (0, _) => "columnheader",
            (_, 0) => "rowheader",
            _ => "cell",
        };
        aria(
            "row",
            "",
            "",
            cells
                .into_iter()
                .enumerate()
                .map(|(column, cell)| aria(role(column), "", "", vec![cell]))
                .collect(),
        )
    };
    aria(
        "table",
        name,
        class,
        rows.into_iter().enumerate().map(row).collect(),
    )
}

/// A block that scrolls, and so takes the focus.
pub fn pane(name: &str, class: &str, children: Vec<View>) -> View {
    aria("group", name, class, children).attr("tabindex", "0")
}

pub fn worded(name: &'static str, class: &str, content: &str) -> View {
    el(name, class, vec![text(content)])
}

pub fn heading(content: impl AsRef<str>) -> View {
    worded("h3", "", content.as_ref())
}

pub fn span(class: &str, content: impl AsRef<str>) -> View {
    worded("span", class, content.as_ref())
}

pub fn bold(content: impl AsRef<str>) -> View {
    worded("b", "", content.as_ref())
}

pub fn paragraph(class: &str, content: impl AsRef<str>) -> View {
    worded("p", class, content.as_ref())
}

pub fn details(summary: Vec<View>, mut children: Vec<View>) -> View {
    children.insert(0, tag("summary", summary));
    tag("details", children)
}

/// An icon and a few words in a look's colour.
pub fn inked(look: crate::present::Look, words: impl AsRef<str>) -> View {
    let (class, mark) = style_of(look);
    el(
        "span",
        &format!("ink {class}"),
        vec![icon(mark), text(words)],
    )
}

/// A word that explains itself on hover, focus or tap.
pub fn term(word: &str, meaning: &str) -> View {
    worded("button", "term", word)
        .attr("type", "button")
        .attr("aria-description", meaning)
        .attr("data-tip", meaning)
}

pub type OnText = Box<dyn Fn(String)>;

pub fn labelled(class: &'static str, label: &str, control: View) -> View {
    el("label", class, vec![span("label", label), control])
}

/// A box that holds `value`, and reports what is typed.
pub fn typing(name: &'static str, value: &str, on_input: OnText) -> View {
    let plain = tag(name, Vec::new())
        .attr("spellcheck", "false")
        .attr("autocomplete", "off")
        .attr("autocapitalize", "off");
    plain.prop("value", value.into()).on(
        "input",
        Box::new(move |event| on_input(event_target_value(event))),
    )
}

pub fn text_box(value: &str, placeholder: &str, on_input: OnText) -> View {
    typing("input", value, on_input)
        .attr("type", "text")
        .attr("placeholder", placeholder)
}

pub fn text_area(name: &str, value: String, on_input: OnText) -> View {
    typing("textarea", &value, on_input)
        .attr("class", "code")
        .attr("aria-label", name)
}

pub fn check_box(label: &str, is_checked: bool, on_change: Box<dyn Fn(bool)>) -> View {
    let control = tag("input", Vec::new())
        .attr("type", "checkbox")
        .prop("checked", is_checked.into());
    labelled(
        "check",
        label,
        control.on(
            "change",
            Box::new(move |event| on_change(event_target_checked(event))),
        ),
    )
}

pub fn option(value: &str, label: &str, is_selected: bool) -> View {
    worded("option", "", label)
        .prop("value", value.into())
        .prop("selected", is_selected.into())
}

/// A select whose options are known by their positions.
pub fn choice(
    name: &str,
    labels: Vec<String>,
    chosen: usize,
    on_change: Box<dyn Fn(usize)>,
) -> View {
    let options = labels
        .iter()
        .enumerate()
        .map(|(number, label)| option(&number.to_string(), label, number == chosen));
    select(
        name,
        options.collect(),
        Box::new(move |number| on_change(number.parse().unwrap_or(0))),
    )
}

pub fn select(name: &str, options: Vec<View>, on_change: OnText) -> View {
    tag("select", options).attr("aria-label", name).on(
        "change",
        Box::new(move |event| on_change(event_target_value(event))),
    )
}
