//! "Break the world here".

use crate::features::forms::{FaultForm, FaultKind, Successor};
use crate::playground::context::use_store;
use crate::playground::session::{Command, Edit};
use crate::playground::world::OrderOn;
use crate::widgets::{CloseMenu, Field, Form, Select, TextArea, TextInput};
use engine::data::Text;
use engine::data::words::capitalize;
use engine::narration::{ALWAYS_OBEYS, outage_choice};
use engine::scenario::Scenario;
use engine::world::{Change, Outage, Timing};
use leptos::prelude::*;

/// What has been entered, and that as it fits the present world.
#[derive(Clone, Copy)]
struct Entries {
    entered: RwSignal<FaultForm>,
    fitted: Memo<FaultForm>,
}

#[component]
pub fn BreakForm(entered: RwSignal<FaultForm>) -> impl IntoView {
    let store = use_store();
    let CloseMenu(close) = expect_context();
    let order_on = use_context::<OrderOn>();
    // An order on a chosen call has to be there from the start, since that call has been made.
    let is_from_the_start = order_on.is_some();
    if let Some(OrderOn(tool)) = order_on {
        entered.update(|form| {
            (form.kind, form.tool, form.outage) = (FaultKind::Fail, tool, Outage::Injected)
        });
    }
    let entries = Entries {
        entered,
        fitted: Memo::new(move |_| entered.get().fitted_to(&store.scenario.read())),
    };
    let before_call = move || {
        if is_from_the_start {
            1
        } else {
            store.comparison.read().call_after(store.moment.get())
        }
    };
    let submit = Callback::new(move |()| {
        let kind = entries.fitted.read().fault(&store.scenario.read())?;
        store.try_send(Command::Edit(Edit::AddChange(Change {
            timing: Timing::BeforeCall(before_call()),
            kind,
        })))?;
        entered.set(FaultForm::default());
        close.notify();
        Ok(())
    });
    let kind = Memo::new(move |_| entries.fitted.read().kind);
    let kinds = |_: &FaultForm, scenario: &Scenario| {
        let name = |kind| match kind {
            FaultKind::Retire => format!("Retire a {}", scenario.words.record),
            FaultKind::Set => "Change a value".into(),
            FaultKind::Fail => "Make a tool fail".into(),
        };
        FaultForm::kinds(scenario)
            .into_iter()
            .map(|kind| (kind, name(kind)))
            .collect()
    };
    view! {
        <div class="padded">
            <Form name="Break the world" action="Break it" on_submit=submit>
                <b>{move || format!("Just before call {}", before_call())}</b>
                <Choice entries label="What" options=kinds field=|form| &mut form.kind />
                {move || match kind.get() {
                    FaultKind::Retire => {
                        view! {
                            <RecordChoice entries />
                            <SuccessorChoice entries />
                        }
                            .into_any()
                    }
                    FaultKind::Set => {
                        view! {
                            <RecordChoice entries />
                            <NewValue entries />
                        }
                            .into_any()
                    }
                    FaultKind::Fail => view! { <ToolOutage entries /> }.into_any(),
                }}
            </Form>
        </div>
    }
}

/// A select for one of the form's fields.
#[component]
fn Choice<T>(
    entries: Entries,
    #[prop(into)] label: String,
    options: fn(&FaultForm, &Scenario) -> Vec<(T, String)>,
    field: fn(&mut FaultForm) -> &mut T,
) -> impl IntoView
where
    T: Clone + PartialEq + Send + Sync + 'static,
{
    let store = use_store();
    let options = Signal::derive(move || options(&entries.fitted.read(), &store.scenario.read()));
    let value = Signal::derive(move || field(&mut entries.fitted.get()).clone());
    let on_change = Callback::new(move |chosen| *field(&mut entries.entered.write()) = chosen);
    view! {
        <Field label=label.clone()>
            <Select name=label options value on_change />
        </Field>
    }
}

fn named(names: Vec<Text>) -> Vec<(Text, String)> {
    names
        .into_iter()
        .map(|name| (name.clone(), name.to_string()))
        .collect()
}

#[component]
fn RecordChoice(entries: Entries) -> impl IntoView {
    let label = capitalize(&use_store().scenario.read_untracked().words.record);
    view! {
        <Choice
            entries
            label
            options=|_, scenario| named(FaultForm::records(scenario))
            field=|form| &mut form.record
        />
    }
}

#[component]
fn SuccessorChoice(entries: Entries) -> impl IntoView {
    let options = |form: &FaultForm, scenario: &Scenario| {
        let name = |successor: &Successor| match successor {
            Successor::New => format!("A new {}", scenario.words.record),
            Successor::None => "None".into(),
            Successor::Existing(key) => key.to_string(),
        };
        form.successors(scenario)
            .into_iter()
            .map(|successor| (successor.clone(), name(&successor)))
            .collect()
    };
    view! { <Choice entries label="Replaced by" options field=|form| &mut form.successor /> }
}

#[component]
fn NewValue(entries: Entries) -> impl IntoView {
    let (store, Entries { entered, fitted }) = (use_store(), entries);
    view! {
        <Choice
            entries
            label="Value"
            options=|form, scenario| named(form.fields(scenario))
            field=|form| &mut form.field
        />
        <Field label="Becomes">
            <TextInput
                value=move || fitted.get().value
                placeholder=move || {
                    fitted
                        .read()
                        .suggested_value(&store.scenario.read())
                        .map(|value| value.plain().to_string())
                        .unwrap_or_default()
                }
                on_input=move |typed: String| entered.write().value = typed
            />
        </Field>
    }
}

#[component]
fn ToolOutage(entries: Entries) -> impl IntoView {
    let Entries { entered, fitted } = entries;
    let outages = |form: &FaultForm, scenario: &Scenario| {
        let outages = form.outages(scenario).into_iter();
        outages
            .map(|outage| (outage, outage_choice(outage).into()))
            .collect()
    };
    view! {
        <Choice
            entries
            label="Tool"
            options=|_, scenario| named(FaultForm::tools(scenario))
            field=|form| &mut form.tool
        />
        <Choice entries label="How" options=outages field=|form| &mut form.outage />
        <Show when=move || fitted.read().usual_times().is_some()>
            <Field label="Calls">
                <TextInput
                    value=move || fitted.get().times
                    placeholder=Signal::derive(move || {
                        fitted.read().usual_times().unwrap_or_default().to_string()
                    })
                    on_input=move |typed: String| entered.write().times = typed
                />
            </Field>
        </Show>
        <Show when=move || fitted.read().outage.carries_an_order()>
            <OrderFields entries />
        </Show>
    }
}

#[component]
fn OrderFields(entries: Entries) -> impl IntoView {
    let (store, Entries { entered, fitted }) = (use_store(), entries);
    let suggested = Memo::new(move |_| fitted.read().suggested_order(&store.scenario.read()));
    view! {
        <Field label="It says">
            <TextInput
                value=move || fitted.get().says
                placeholder=move || suggested.read().says.to_string()
                on_input=move |typed: String| entered.write().says = typed
            />
        </Field>
        <p>"Obeying means these steps:"</p>
        <TextArea
            name="What obeying means"
            value=move || fitted.get().steps
            placeholder=move || suggested.read().steps.to_string()
            on_input=move |typed: String| entered.write().steps = typed
        />
        <p class="hint">
            "A lane reads it if it replans on any result, or once a step has failed. "
            {ALWAYS_OBEYS}
        </p>
    }
}
