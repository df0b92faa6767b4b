//! OpenTelemetry spans with the GenAI attributes. Each trace is a run.

use super::fields::{embedded, field, word};
use super::notes::Notes;
use super::recorder::Recorder;
use super::run::{Format, Reply, Run, Speaker};
use super::{messages, parts, reply};
use crate::data::{Node, Shape, Table, Text, words::clip};

const ARGUMENTS: [&str; 5] = [
    "gen_ai.tool.call.arguments",
    "gen_ai.tool.args",
    "gcp.vertex.agent.tool_call_args",
    "tool_arguments",
    "input.value",
];
const RESULTS: [&str; 5] = [
    "gen_ai.tool.call.result",
    "gen_ai.output",
    "gcp.vertex.agent.tool_response",
    "tool_response",
    "output.value",
];
// The last of each is Jaeger's.
const NAME: [&str; 2] = ["name", "operationName"];
const ATTRIBUTES: [&str; 2] = ["attributes", "tags"];
const SPAN_ID: [&str; 3] = ["spanId", "span_id", "spanID"];
const TRACE_ID: [&str; 3] = ["traceId", "trace_id", "traceID"];

fn id<'a>(span: &'a Node, names: &[&str]) -> Option<&'a Text> {
    word(span, names).or_else(|| word(field(span, &["context"])?, names))
}

pub fn is_span(node: &Node) -> bool {
    let has_attributes = field(node, &ATTRIBUTES).is_some();
    word(node, &NAME).is_some()
        && id(node, &SPAN_ID).is_some()
        && (has_attributes || start(node).is_some())
        || has_attributes && attribute(node, &["gen_ai.operation.name"]).is_some()
}

/// OTLP lists them, each value inside an object that names its type. Exporters' own forms have an object.
fn attribute<'a>(span: &'a Node, names: &[&str]) -> Option<&'a Node> {
    let attributes = field(span, &ATTRIBUTES)?;
    let listed = |name: &&str| {
        let mut pairs = attributes.items().iter();
        let value = pairs
            .find(|pair| word(pair, &["key"]).is_some_and(|key| **key == **name))?
            .get("value")?;
        Some(
            field(
                value,
                &[
                    "stringValue",
                    "string_value",
                    "intValue",
                    "doubleValue",
                    "boolValue",
                ],
            )
            .unwrap_or(value),
        )
    };
    field(attributes, names).or_else(|| names.iter().find_map(listed))
}

/// Sorts nanoseconds and ISO dates alike.
fn start(span: &Node) -> Option<(usize, &Text)> {
    let time = word(
        span,
        &[
            "startTimeUnixNano",
            "start_time_unix_nano",
            "start_time",
            "startTime",
        ],
    )?;
    Some((time.bytes().take_while(u8::is_ascii_digit).count(), time))
}

fn tool(span: &Node) -> Option<Text> {
    let text = |name| attribute(span, &[name])?.as_text();
    let by_name = word(span, &NAME).and_then(|name| name.strip_prefix("execute_tool "));
    // One framework adds a span that sums up calls which have their own.
    let is_summary = by_name.is_some_and(|name| name.starts_with("(merged"));
    let is_a_call =
        text("gen_ai.operation.name").is_none_or(|operation| **operation == *"execute_tool");
    let name = text("gen_ai.tool.name")
        .cloned()
        .or(by_name.map(Text::from));
    name.filter(|_| is_a_call && !is_summary)
}

pub fn read(spans: &[&Node], notes: &mut Notes) -> Vec<Run> {
    let mut spans = spans.to_vec();
    spans.sort_by_cached_key(|span| start(span));
    let mut traces: Table<Vec<&Node>> = Table::default();
    for span in spans {
        notes.saw(Format::OpenTelemetry);
        traces
            .entry(id(span, &TRACE_ID).cloned().unwrap_or_default())
            .or_default()
            .push(span);
    }
    let named = |(id, spans): (Text, Vec<&Node>)| {
        let name = (!id.is_empty())
            .then(|| format!("trace {}", clip(id.trim_start_matches("0x"), 8)).into());
        Some(Run {
            name,
            ..read_trace(&spans, notes)?
        })
    };
    traces.into_iter().filter_map(named).collect()
}

fn read_trace(spans: &[&Node], notes: &mut Notes) -> Option<Run> {
    let has_tool_spans = spans.iter().any(|span| tool(span).is_some());
    let is_agents = |span: &Node| {
        attribute(span, &["gen_ai.operation.name"])
            .and_then(Node::as_text)
            .is_some_and(|name| name.ends_with("_agent"))
    };
    let has_chats = spans
        .iter()
        .any(|span| !is_agents(span) && !conversation(span, "gen_ai.output.messages").is_empty());
    let (mut recorder, mut has_begun) = (Recorder::new(notes), false);
    for &span in spans {
        recorder.ignores_calls = false;
        if let Some(tool) = tool(span) {
            let args = attribute(span, &ARGUMENTS).map(parts::arguments);
            if let Some(position) = recorder.call(None, tool, args) {
                recorder.answer(position, outcome(span));
            }
            continue;
        }
        let [input, output] = ["gen_ai.input.messages", "gen_ai.output.messages"].map(|name| {
            let messages = conversation(span, name);
            if let Some(written) = attribute(span, &[name]).filter(|written| {
                messages.is_empty() && written.as_text().is_some_and(|text| text.trim() != "[]")
            }) {
                recorder.notes.unread_at(
                    written.span.start,
                    format!("A span's {name} is not a whole list."),
                );
            }
            messages
        });
        if input.is_empty() && output.is_empty() || has_chats && is_agents(span) {
            let name = clip(word(span, &NAME).map_or("", |name| name), 60);
            recorder.notes.unread_at(
                span.span.start,
                format!("The span “{name}” holds no tool call, and no new message."),
            );
            continue;
        }
        // Each request repeats the conversation so far.
        let is_answer = |message: &Node| messages::speaker_of(message) == Some(Speaker::Agent);
        let last_answer = input.iter().rposition(is_answer).filter(|_| has_begun);
        (recorder.ignores_calls, has_begun) = (has_tool_spans, true);
        for message in input
            .iter()
            .skip(last_answer.map_or(0, |last| last + 1))
            .chain(&output)
        {
            messages::read(message, &mut recorder);
        }
    }
    recorder.finish()
}

fn conversation(span: &Node, name: &str) -> Vec<Node> {
    let written = attribute(span, &[name]);
    let list = written.and_then(|written| match written.as_text() {
        Some(text) => Some(embedded(text)?.placed_at(written.span)),
        None => Some(written.clone()),
    });
    match list.map(|list| list.shape) {
        Some(Shape::List(messages)) => messages,
        _ => Vec::new(),
    }
}

fn outcome(span: &Node) -> Reply {
    let status = field(span, &["status"]).unwrap_or(span);
    let tagged = || attribute(span, &["otel.status_code"])?.as_text();
    let code = word(status, &["code", "status_code"])
        .or(status.as_text())
        .or_else(tagged);
    let error = attribute(span, &["error.type"]);
    let is_flagged = error.is_some()
        || code.is_some_and(|code| **code == *"2" || code.to_ascii_uppercase().ends_with("ERROR"));
    let cause = field(status, &["message", "description"])
        .or_else(|| attribute(span, &["otel.status_description"]))
        .or(error)
        .filter(|_| is_flagged);
    let text = attribute(span, &RESULTS)
        .or(cause)
        .map(reply::text_of)
        .unwrap_or_default();
    Reply {
        ok: !is_flagged && !reply::is_a_failure(&text),
        text,
    }
}
