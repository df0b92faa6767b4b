//! A select over values of any type.

use leptos::prelude::*;

#[component]
pub fn Select<T>(
    #[prop(into)] name: String,
    /// Each value, and what to call it.
    options: Signal<Vec<(T, String)>>,
    value: Signal<T>,
    on_change: Callback<T>,
) -> impl IntoView
where
    T: Clone + PartialEq + Send + Sync + 'static,
{
    let change = move |event| {
        let position: Option<usize> = event_target_value(&event).parse().ok();
        let chosen = position.and_then(|position| options.read().get(position).cloned());
        if let Some((value, _)) = chosen {
            on_change.run(value);
        }
    };
    let option = move |(position, (option, label)): (usize, (T, String))| {
        view! {
            <option value=position prop:selected=option == *value.read()>
                {label}
            </option>
        }
    };
    view! {
        <select aria-label=name on:change=change>
            {move || options.get().into_iter().enumerate().map(option).collect_view()}
        </select>
    }
}
