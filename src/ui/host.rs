//! Bindings to `host.js`: compression, the clipboard, and files in and out.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = replanHost, js_name = ask)]
    fn ask_host(service: &str, text: &str, done: JsValue);
    #[wasm_bindgen(js_namespace = replanHost, js_name = onFile)]
    fn on_host_file(receive: JsValue);
    #[wasm_bindgen(js_namespace = replanHost, js_name = chooseFile)]
    pub fn choose_file();
    #[wasm_bindgen(js_namespace = replanHost)]
    pub fn download(name: &str, text: &str);
}

/// `service` is `pack`, `unpack` or `copy`. `done` gets `None` if it failed.
pub fn ask(service: &str, text: &str, done: Box<dyn FnOnce(Option<String>)>) {
    ask_host(
        service,
        text,
        Closure::once_into_js(move |result: JsValue| done(result.as_string())),
    );
}

/// Gets the name and text of each file that is chosen or dropped; no text if it is too large or not Unicode.
pub fn on_file(receive: impl Fn(String, Option<String>) + 'static) {
    let receive = move |name: JsValue, text: JsValue| {
        receive(name.as_string().unwrap_or_default(), text.as_string());
        JsValue::UNDEFINED
    };
    on_host_file(Closure::<dyn Fn(JsValue, JsValue) -> JsValue>::new(receive).into_js_value());
}
