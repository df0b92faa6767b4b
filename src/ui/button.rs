//! A button, built up a trait at a time.

use super::widgets::{Icon, View, el, icon, span};

pub struct Button(Box<Traits>);

#[derive(Default)]
struct Traits {
    class: &'static str,
    label: String,
    before: Option<Icon>,
    after: Option<Icon>,
    hides_label: bool,
    hint: String,
    name: String,
    step: String,
    is_disabled: bool,
    is_pressed: Option<bool>,
}

pub fn button(class: &'static str, label: impl AsRef<str>) -> Button {
    Button::new(class, label.as_ref())
}

impl Button {
    fn new(class: &'static str, label: &str) -> Self {
        Self(Box::new(Traits {
            class,
            label: label.into(),
            ..Traits::default()
        }))
    }

    pub fn before(mut self, icon: Icon) -> Self {
        self.0.before = Some(icon);
        self
    }

    pub fn after(mut self, icon: Icon) -> Self {
        self.0.after = Some(icon);
        self
    }

    pub fn icon_only(mut self, icon: Icon) -> Self {
        (self.0.hides_label, self.0.name) = (true, self.0.label.clone());
        self.before(icon)
    }

    /// A second, quieter line.
    pub fn hint(mut self, hint: &str) -> Self {
        self.0.hint = hint.into();
        self
    }

    /// A fuller name for those who cannot see what is around the button.
    pub fn named(mut self, name: String) -> Self {
        self.0.name = name;
        self
    }

    /// Pointing at the button highlights this step.
    pub fn about_step(mut self, id: &str) -> Self {
        self.0.step = id.into();
        self
    }

    pub fn enabled(mut self, is_enabled: bool) -> Self {
        self.0.is_disabled = !is_enabled;
        self
    }

    pub fn pressed(mut self, is_pressed: bool) -> Self {
        self.0.is_pressed = Some(is_pressed);
        self
    }

    pub fn on(self, action: impl Fn() + 'static) -> View {
        self.build(Box::new(action))
    }

    fn build(self, action: Box<dyn Fn()>) -> View {
        let Traits {
            class,
            label,
            before,
            after,
            hides_label,
            hint,
            name,
            step,
            is_disabled,
            is_pressed,
        } = *self.0;
        let children = [
            before.map(icon),
            (!hides_label).then(|| span("", &label)),
            (!hint.is_empty()).then(|| span("hint", &hint)),
            after.map(icon),
        ];
        // Not `disabled`, which would drop the focus when the button disables itself.
        let click = move |_: &web_sys::Event| {
            if !is_disabled {
                action()
            }
        };
        el("button", class, children.into_iter().flatten().collect())
            .attr("type", "button")
            .attr("title", if hides_label { &label } else { "" })
            .attr("aria-label", &name)
            .attr("data-step", &step)
            .flag("aria-disabled", is_disabled)
            .attr(
                "aria-pressed",
                is_pressed.map_or("", |is_pressed| if is_pressed { "true" } else { "false" }),
            )
            .on("click", Box::new(click))
    }
}
