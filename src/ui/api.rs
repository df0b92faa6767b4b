//! Carries the API's arguments and results across the JavaScript boundary. Bad input never throws.

use js_sys::{JSON, Object, Reflect};
use replan::data::{Node, ParseError, read_document, to_json};
use replan::{api, logs};
use serde::Serialize;
use wasm_bindgen::prelude::*;

type Function = fn(&JsValue, &JsValue) -> Result<JsValue, ParseError>;

#[derive(Serialize)]
struct Refusal {
    error: Reason,
}

#[derive(Serialize)]
struct Reason {
    message: String,
    line: Option<usize>,
    column: Option<usize>,
}

pub fn install() {
    let api = Object::new();
    for (name, function) in [
        ("check", check as Function),
        ("run", run),
        ("explore", explore),
        ("mark", mark),
        ("inspect", inspect),
    ] {
        let call = move |first: JsValue, second: JsValue| {
            function(&first, &second).unwrap_or_else(refusal)
        };
        let closure = Closure::<dyn Fn(JsValue, JsValue) -> JsValue>::new(call);
        let _ = Reflect::set(&api, &name.into(), &closure.into_js_value());
    }
    let _ = Reflect::set(&js_sys::global(), &"replan".into(), &api);
}

fn check(text: &JsValue, options: &JsValue) -> Result<JsValue, ParseError> {
    let text = text
        .as_string()
        .ok_or_else(|| ParseError::new("The plan must be a string."))?;
    parsed(&to_json(&api::check(&text, argument(options)?.as_ref())?))
}

fn run(scenario: &JsValue, policy: &JsValue) -> Result<JsValue, ParseError> {
    parsed(&to_json(&api::run(
        argument(scenario)?.as_ref(),
        argument(policy)?.as_ref(),
    )?))
}

fn explore(scenario: &JsValue, options: &JsValue) -> Result<JsValue, ParseError> {
    parsed(&to_json(&api::explore(
        argument(scenario)?.as_ref(),
        argument(options)?.as_ref(),
    )?))
}

fn mark(lesson: &JsValue, work: &JsValue) -> Result<JsValue, ParseError> {
    Ok(plain(&api::mark(
        argument(lesson)?.as_ref(),
        argument(work)?.as_ref(),
    )?))
}

fn inspect(text: &JsValue, _: &JsValue) -> Result<JsValue, ParseError> {
    // Measured first, since copying a huge text into the wasm would itself be slow.
    let text = text
        .dyn_ref::<js_sys::JsString>()
        .ok_or_else(|| ParseError::new("The log must be a string."))?;
    logs::check_size(text.length() as usize)?;
    parsed(&to_json(&api::inspect(&String::from(text))?))
}

/// Tens of thousands of strings cross into JavaScript much faster as one text than value by value.
fn parsed(report: &str) -> Result<JsValue, ParseError> {
    JSON::parse(report).map_err(|_| ParseError::new("The report is too large for this browser."))
}

/// Going through JSON text turns cycles and throwing getters into errors, and keeps one reader.
fn argument(value: &JsValue) -> Result<Option<Node>, ParseError> {
    if value.is_undefined() || value.is_null() {
        return Ok(None);
    }
    let json = JSON::stringify(value)
        .ok()
        .and_then(|json| json.as_string());
    let json =
        json.ok_or_else(|| ParseError::new("An argument is not plain data that JSON can hold."))?;
    read_document(&json)
        .map(Some)
        .map_err(|error| ParseError::new(error.message))
}

fn plain(report: &impl Serialize) -> JsValue {
    report
        .serialize(&serde_wasm_bindgen::Serializer::json_compatible())
        .unwrap_or(JsValue::NULL)
}

fn refusal(ParseError { message, place, .. }: ParseError) -> JsValue {
    let (line, column) = place.unzip();
    plain(&Refusal {
        error: Reason {
            message,
            line,
            column,
        },
    })
}
