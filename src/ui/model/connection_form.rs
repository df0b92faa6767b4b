//! Where the model is.

use super::connection::{RequestState, use_connection};
use crate::model::{Endpoint, Protocol};
use crate::ui::widgets::{Details, Field, Select, TextInput};
use leptos::prelude::*;

const PROTOCOLS: [(Protocol, &str); 3] = [
    (Protocol::None, "None: I will copy and paste"),
    (
        Protocol::OpenAi,
        "OpenAI-compatible (also Ollama, llama.cpp)",
    ),
    (Protocol::Anthropic, "Anthropic"),
];

#[component]
pub fn ConnectionForm() -> impl IntoView {
    let connection = use_connection();
    let endpoint = connection.endpoint;
    let set_protocol = Callback::new(move |protocol| {
        connection.stop(RequestState::Idle);
        endpoint.write().set_protocol(protocol);
    });
    let set_address = move |address: String| {
        connection.stop(RequestState::Idle);
        endpoint.write().set_address(address);
    };
    view! {
        <Field label="Connection">
            <Select
                name="Connection"
                options=Signal::stored(
                    PROTOCOLS.map(|(protocol, name)| (protocol, name.to_owned())).to_vec(),
                )
                value=Signal::derive(move || endpoint.read().protocol())
                on_change=set_protocol
            />
        </Field>
        <Show when=move || connection.is_set()>
            <Field label="Address">
                <TextInput
                    value=move || endpoint.read().address().to_owned()
                    on_input=set_address
                />
            </Field>
            <Field label="Model">
                <TextInput
                    placeholder="its name at that address"
                    value=move || endpoint.get().model
                    on_input=move |typed: String| endpoint.write().model = typed
                />
            </Field>
            <Field label="Key">
                <TextInput
                    secret=true
                    placeholder="none"
                    value=move || endpoint.get().key
                    on_input=move |typed: String| endpoint.write().key = typed
                />
            </Field>
            <p class="hint">
                "Nothing is sent until you press Ask. The key stays in this page's memory, and is forgotten when the address changes."
            </p>
            <Details summary="Limits">
                <Field label="Reply limit, tokens">
                    <TextInput
                        placeholder=Endpoint::USUAL_TOKENS.to_string()
                        value=move || endpoint.get().most_tokens
                        on_input=move |typed: String| endpoint.write().most_tokens = typed
                    />
                </Field>
                <Field label="Time-out, seconds">
                    <TextInput
                        placeholder=Endpoint::USUAL_SECONDS.to_string()
                        value=move || endpoint.get().seconds
                        on_input=move |typed: String| endpoint.write().seconds = typed
                    />
                </Field>
            </Details>
        </Show>
    }
}
