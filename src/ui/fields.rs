//! Boxes that edit the scenario as the user types, and explain a bad value in place.

use super::App;
use super::widgets::*;
use crate::scenario::Scenario;
use wasm_bindgen::JsCast;

/// What stands in the box being typed in. The scenario holds the last good value.
#[derive(Clone)]
pub struct Draft {
    name: String,
    typed: String,
    complaint: Option<String>,
}

pub type Apply = Box<dyn Fn(&mut Scenario, &str) -> Result<(), String> + Send>;

pub fn complaint(message: Option<String>) -> View {
    message.map_or_else(nothing, |message| {
        aria("alert", "", "complaint bad", vec![text(message)])
    })
}

/// `name` must differ from every other box's.
pub fn checked_box(app: App, name: String, value: String, placeholder: &str, apply: Apply) -> View {
    let draft = app.draft.get().filter(|draft| draft.name == name);
    let in_force = format!(
        "Until then, it stays at {}.",
        if value.is_empty() {
            "none".into()
        } else {
            crate::data::words::clip(&value, 30)
        }
    );
    let (value, message) = draft.map_or((value, None), |draft| {
        (
            draft.typed,
            draft.complaint.map(|why| format!("{why} {in_force}")),
        )
    });
    let label = name.clone();
    let typed = move |typed: String| {
        let mut scenario = app.bench.read().scenario().clone();
        let complaint = apply(&mut scenario, &typed)
            .map(|()| app.type_into(scenario))
            .err();
        app.draft.set(Some(Draft {
            name: name.clone(),
            typed,
            complaint,
        }));
    };
    div(
        "checked",
        vec![
            text_box(&value, placeholder, Box::new(typed))
                .attr("aria-label", &label)
                .flag("aria-invalid", message.is_some()),
            complaint(message),
        ],
    )
}

pub fn whole_number(typed: &str, least: u32, most: u32) -> Result<u32, String> {
    let number = typed
        .trim()
        .parse()
        .ok()
        .filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("Write a whole number from {least} to {most}."))
}

/// A small form's typed texts and choices, and why it was last refused.
#[derive(Clone, Default)]
pub struct Entries {
    pub texts: [String; 2],
    pub choices: [usize; 3],
    pub complaint: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Form(RwSignal<Entries>);

impl Form {
    pub fn new() -> Self {
        Self(RwSignal::default())
    }

    pub fn get(self) -> Entries {
        self.0.get()
    }

    pub fn clear(self) {
        self.0.set(Entries::default());
    }

    pub fn text_box(self, slot: usize, name: &str, placeholder: &str) -> View {
        let typed = move |typed| {
            let mut entries = self.0.write();
            (entries.texts[slot], entries.complaint) = (typed, None);
        };
        text_box(&self.get().texts[slot], placeholder, Box::new(typed)).attr("aria-label", name)
    }

    /// Later choices depend on earlier ones, so choosing clears them.
    pub fn choice(self, slot: usize, name: &str, labels: Vec<String>) -> View {
        let chosen = self.get().choices[slot].min(labels.len().saturating_sub(1));
        let choose = move |number| {
            let mut entries = self.0.write();
            entries.choices[slot..].fill(0);
            (entries.choices[slot], entries.complaint) = (number, None);
        };
        choice(name, labels, chosen, Box::new(choose))
    }

    /// Makes the edit and clears the form, or else shows why not.
    pub fn submit(
        self,
        app: App,
        edit: &dyn Fn(&mut Scenario, &Entries) -> Result<(), String>,
    ) -> bool {
        let mut scenario = app.bench.read().scenario().clone();
        let refusal = edit(&mut scenario, &self.get()).err();
        if refusal.is_some() {
            self.0.write().complaint = refusal;
            return false;
        }
        app.edit(|present| *present = scenario);
        self.clear();
        true
    }
}

/// Enter in one of the form's boxes presses its primary button.
pub fn form(name: &str, children: Vec<View>) -> View {
    let keys = |event: &web_sys::KeyboardEvent| {
        let in_box = closest(event, "input").filter(|_| event.key() == "Enter");
        let button = in_box.and_then(|input| {
            input
                .closest(".form")
                .ok()??
                .query_selector(".primary")
                .ok()?
        });
        if let Some(button) = button {
            event.prevent_default();
            button.unchecked_into::<web_sys::HtmlElement>().click();
        }
    };
    aria("group", name, "form", children).on(
        "keydown",
        Box::new(move |event| keys(event.unchecked_ref())),
    )
}
