//! The world's records and the agent's known facts, edited in place.

use super::name_menu::{AddNamed, NameMenu};
use crate::features::world_editor::{Named, WorldEdit, record_models, standings};
use crate::playground::context::{use_panels, use_store};
use crate::widgets::{
    AddButton, CheckBox, CheckedInput, Details, ErrorMessage, Field, Form, Paged, RemoveButton,
    Select, TextInput,
};
use engine::data::words::{capitalize, clip};
use engine::data::{Text, Value};
use engine::scenario::{RecordStatus, Scenario};
use engine::world::retirement;
use leptos::prelude::*;

/// In the world's own word, such as "Products".
pub fn records_title(scenario: &Scenario) -> String {
    format!("{}s", capitalize(&scenario.words.record))
}

#[component]
pub fn Records() -> impl IntoView {
    let (store, panels) = (use_store(), use_panels());
    let keys = Memo::new(move |_| Vec::from_iter(store.scenario.read().records.keys().cloned()));
    view! {
        <h3>{move || records_title(&store.scenario.read())}</h3>
        <AddButton on_press=move || {
            panels.open(super::TABLE)
        }>"Paste a table, or open a CSV"</AddButton>
        <Paged each=keys children=|key| view! { <RecordEditor key /> } />
        <AddRecord />
    }
}

#[component]
fn RecordEditor(key: Text) -> impl IntoView {
    let store = use_store();
    let (name, key, error) = (clip(&key, 40), StoredValue::new(key), RwSignal::new(None));
    let standings = Memo::new(move |_| standings(&store.scenario.read(), &key.read_value()));
    let options = Signal::derive(move || {
        let words = &store.scenario.read().words;
        let label = |record_status: &RecordStatus| match record_status {
            RecordStatus::Live => capitalize(&words.live),
            RecordStatus::Retired { successor: None } => capitalize(&words.retired),
            RecordStatus::Retired {
                successor: Some(new),
            } => format!("Replaced by {}", clip(new, 40)),
        };
        standings
            .read()
            .0
            .iter()
            .map(|record_status| (record_status.clone(), label(record_status)))
            .collect()
    });
    let send = move |edit| error.set(store.try_edit(edit).err().map(|error| error.to_string()));
    let set_standing = Callback::new(move |record_status| {
        send(WorldEdit::SetStatus {
            record: key.get_value(),
            record_status,
        })
    });
    let fields = move || {
        let scenario = store.scenario.read();
        let live = scenario
            .records
            .get(&key.get_value())
            .filter(|record| retirement(record).is_none());
        live.into_iter()
            .flat_map(|record| record.keys().cloned())
            .collect::<Vec<_>>()
    };
    view! {
        <div class="record-editor stack" role="group" aria-label=name.clone()>
            <div class="inline">
                <b class="code grow">
                    <NameMenu named=Named::Record(key.get_value()) />
                </b>
                <Select
                    name=format!("Status of {name}")
                    options
                    value=Signal::derive(move || standings.get().1)
                    on_change=set_standing
                />
                <RemoveButton
                    name=name.clone()
                    on_press=move || send(WorldEdit::RemoveRecord(key.get_value()))
                />
            </div>
            <ErrorMessage message=error />
            <Paged
                each=fields
                children=move |field| view! { <ValueEditor record=Some(key.get_value()) field /> }
            />
            <Show when=move || standings.read().1 == RecordStatus::Live>
                <AddNamed
                    label="Add a field"
                    prompt="Name of the field"
                    edit=move |name: String| WorldEdit::AddField {
                        record: Some(key.get_value()),
                        name,
                    }
                />
            </Show>
        </div>
    }
}

/// A record's value or, with no record, a known fact.
#[component]
fn ValueEditor(record: Option<Text>, field: Text) -> impl IntoView {
    let store = use_store();
    let name = StoredValue::new(record.as_ref().map_or_else(
        || format!("Known {field}"),
        |key| format!("{field} of {key}"),
    ));
    let named = if record.is_some() {
        Named::Field(field.clone())
    } else {
        Named::Fact(field.clone())
    };
    let removal = WorldEdit::RemoveField {
        record: record.clone(),
        field: field.clone(),
    };
    let place = StoredValue::new((record, field));
    let value = Memo::new(move |_| {
        let (scenario, (record, field)) = (store.scenario.read(), place.get_value());
        let record = record.map_or(Some(&scenario.facts), |key| scenario.records.get(&key));
        record
            .and_then(|record| record.get(&field))
            .cloned()
            .unwrap_or_default()
    });
    let edit = move |typed: String| {
        let (record, field) = place.get_value();
        WorldEdit::SetValue {
            record,
            field,
            typed,
        }
    };
    let text = move || match value.get() {
        Value::Null => String::new(),
        value => value.plain().to_string(),
    };
    // "true" may be the start of "true story", so the box stays until it is left.
    let is_typing = RwSignal::new(false);
    view! {
        <div class="field" on:focusout=move |_| is_typing.set(false)>
            <div class="label">
                <NameMenu named removal />
            </div>
            <Show
                when=move || matches!(*value.read(), Value::Bool(_)) && !is_typing.get()
                fallback=move || {
                    view! {
                        <CheckedInput
                            name=name.get_value()
                            value=text
                            placeholder="none"
                            on_input=move |typed: String| {
                                is_typing.set(true);
                                store.type_edit(edit(typed))
                            }
                        />
                    }
                }
            >
                <CheckBox
                    name=name.get_value()
                    checked=move || value.get() == Value::Bool(true)
                    on_change=move |flag: bool| store.edit(edit(flag.to_string()))
                />
            </Show>
        </div>
    }
}

#[component]
fn AddRecord() -> impl IntoView {
    let store = use_store();
    let noun = Memo::new(move |_| store.scenario.read().words.record.clone());
    let (key, wanted_model) = (RwSignal::new(String::new()), RwSignal::new(Text::default()));
    let models = Memo::new(move |_| record_models(&store.scenario.read()));
    let model = Signal::derive(move || {
        let models = models.read();
        models
            .iter()
            .find(|model| **model == wanted_model.get())
            .or(models.first())
            .cloned()
            .unwrap_or_default()
    });
    let options = Signal::derive(move || {
        models
            .read()
            .iter()
            .map(|model| (model.clone(), clip(model, 40)))
            .collect()
    });
    let add = Callback::new(move |()| {
        store.try_edit(WorldEdit::AddRecord {
            key: key.get(),
            like: model.get(),
        })?;
        key.set(String::new());
        Ok(())
    });
    move || {
        let (action, prompt) = (
            format!("Add a {}", noun.get()),
            format!("New {}'s key", noun.get()),
        );
        view! {
            <Form name=action.clone() action on_submit=add>
                <TextInput
                    name=prompt.clone()
                    placeholder=prompt
                    value=key
                    on_input=move |typed: String| key.set(typed)
                />
                <Show when=move || models.read().len() == 1 && !key.read().is_empty()>
                    <p class="hint">
                        {move || format!("It starts as a copy of {}.", clip(&model.get(), 40))}
                    </p>
                </Show>
                <Show when=move || { models.read().len() > 1 }>
                    <Field label="Like">
                        <Select
                            name="Like"
                            options
                            value=model
                            on_change=Callback::new(move |model| wanted_model.set(model))
                        />
                    </Field>
                </Show>
            </Form>
        }
    }
}

#[component]
pub fn Facts() -> impl IntoView {
    let store = use_store();
    let names = move || {
        store
            .scenario
            .read()
            .facts
            .keys()
            .cloned()
            .collect::<Vec<_>>()
    };
    view! {
        <Details summary="What the agent knows from the start">
            <p class="hint">
                "A fact fills the parameter of the same name, in a step that gives no arguments."
            </p>
            <Paged each=names children=|field| view! { <ValueEditor record=None field /> } />
            <AddNamed
                label="Add a fact"
                prompt="Name of the fact"
                edit=|name: String| WorldEdit::AddField {
                    record: None,
                    name,
                }
            />
        </Details>
    }
}
