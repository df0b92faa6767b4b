//! A small whole number, between a minus and a plus.

use super::button::IconButton;
use super::icon::Glyph;
use leptos::prelude::*;

#[component]
pub fn Stepper(
    name: String,
    /// For the buttons' names, as in "Raise the budget".
    noun: String,
    #[prop(into)] value: Signal<u32>,
    max: u32,
    #[prop(into)] on_change: Callback<u32>,
) -> impl IntoView {
    view! {
        <div class="stepper" role="group" aria-label=name>
            <IconButton
                glyph=Glyph::Minus
                name=format!("Lower the {noun}")
                disabled=move || value.get() == 0
                on_press=move || on_change.run(value.get() - 1)
            />
            <b aria-live="polite">{value}</b>
            <IconButton
                glyph=Glyph::Plus
                name=format!("Raise the {noun}")
                disabled=move || { value.get() >= max }
                on_press=move || on_change.run(value.get() + 1)
            />
        </div>
    }
}
