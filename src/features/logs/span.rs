//! One span of a trace, and what it says of a call or a chat.

use super::fields::{embedded, field, word};
use super::run::{Format, Reply};
use super::{attributes, failure, messages, reply};
use engine::data::{Node, Shape, Table, Text};

// The last of each is Jaeger's.
const NAME: [&str; 2] = ["name", "operationName"];
const SPAN_ID: [&str; 3] = ["spanId", "span_id", "spanID"];
const TRACE_ID: [&str; 3] = ["traceId", "trace_id", "traceID"];
const START: [&str; 5] = [
    "startTimeUnixNano",
    "start_time_unix_nano",
    "start_time",
    "startTime",
    "started_at",
];
const ARGUMENTS: [&str; 7] = [
    "gen_ai.tool.call.arguments",
    "gen_ai.tool.args",
    "gcp.vertex.agent.tool_call_args",
    "ai.toolCall.args",
    "tool_arguments",
    "input.value",
    "span_data.input",
];
const RESULTS: [&str; 7] = [
    "gen_ai.tool.call.result",
    "gen_ai.output",
    "gcp.vertex.agent.tool_response",
    "ai.toolCall.result",
    "tool_response",
    "output.value",
    "span_data.output",
];

pub struct Span<'a> {
    pub node: &'a Node,
    attributes: Table<Node>,
}

pub fn is_span(node: &Node) -> bool {
    let has_attributes = field(node, &attributes::KEYS).is_some();
    node.get("span_data").is_some()
        || word(node, &NAME).is_some()
            && id(node, &SPAN_ID).is_some()
            && (has_attributes || word(node, &START).is_some())
        || has_attributes
            && Span::new(node)
                .get(&["gen_ai.operation.name", "openinference.span.kind"])
                .is_some()
}

fn id<'a>(span: &'a Node, names: &[&str]) -> Option<&'a Text> {
    word(span, names).or_else(|| word(field(span, &["context"])?, names))
}

impl<'a> Span<'a> {
    pub fn new(node: &'a Node) -> Self {
        Self {
            node,
            attributes: attributes::of(node),
        }
    }

    fn get(&self, names: &[&str]) -> Option<&Node> {
        names.iter().find_map(|name| self.attributes.get(*name))
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(&[name])?.as_text().map(|text| &**text)
    }

    pub fn name(&self) -> &str {
        word(self.node, &NAME).map_or("", |name| name)
    }

    pub fn id(&self) -> Option<&Text> {
        id(self.node, &SPAN_ID)
    }

    pub fn parent(&self) -> Option<&Text> {
        word(self.node, &["parentSpanId", "parent_span_id", "parent_id"])
    }

    pub fn trace(&self) -> Text {
        id(self.node, &TRACE_ID).cloned().unwrap_or_default()
    }

    /// Sorts nanoseconds and ISO dates alike.
    pub fn start(&self) -> Option<(usize, &'a Text)> {
        let time = word(self.node, &START)?;
        Some((time.bytes().take_while(u8::is_ascii_digit).count(), time))
    }

    fn openinference_kind(&self) -> Option<&str> {
        self.text("openinference.span.kind")
            .or(word(self.node, &["span_kind"]).map(|kind| &**kind))
    }

    pub fn format(&self) -> Format {
        if self.node.get("span_data").is_some() {
            Format::AgentsSdk
        } else if self
            .openinference_kind()
            .is_some_and(|kind| kind == "TOOL" || kind == "LLM")
        {
            Format::OpenInference
        } else {
            Format::OpenTelemetry
        }
    }

    /// The tool's name, if the span is a call.
    pub fn tool(&self) -> Option<&str> {
        let by_name = self.name().strip_prefix("execute_tool ");
        if self.text("span_data.type") == Some("function") {
            self.text("span_data.name")
        } else if self.openinference_kind() == Some("TOOL") {
            self.text("tool.name").or(by_name).or(Some(self.name()))
        } else {
            let is_a_call = self
                .text("gen_ai.operation.name")
                .is_none_or(|operation| operation == "execute_tool");
            self.text("gen_ai.tool.name")
                .or(self.text("ai.toolCall.name"))
                .or(by_name)
                .filter(|_| is_a_call)
        }
        // Google's ADK adds a span that sums up calls which have their own.
        .filter(|_| !self.is_a_summary())
    }

    pub fn is_an_agents(&self) -> bool {
        self.openinference_kind() == Some("AGENT")
            || self
                .text("gen_ai.operation.name")
                .is_some_and(|name| name.ends_with("_agent"))
    }

    pub fn is_a_summary(&self) -> bool {
        self.name().starts_with("execute_tool (merged")
    }

    pub fn arguments(&self) -> Option<&Node> {
        self.get(&ARGUMENTS)
    }

    /// `None` unless the span is marked as failed. The cause may be empty.
    pub fn failure(&self) -> Option<Text> {
        let status = field(self.node, &["status"]).unwrap_or(self.node);
        let code = word(status, &["code", "status_code"])
            .or(status.as_text())
            .map(|code| &**code);
        let code = code.or(self.text("otel.status_code"));
        let error = self.get(&["error.type"]).or(field(self.node, &["error"]));
        let is_flagged = error.is_some()
            || code.is_some_and(|code| code == "2" || code.to_ascii_uppercase().ends_with("ERROR"));
        let cause = field(status, &["message", "description", "status_message"])
            .or(self.get(&["otel.status_description"]))
            .or(error);
        is_flagged.then(|| cause.map(reply::error_text).unwrap_or_default())
    }

    /// `None` for a call that has not ended, or may not have been made.
    pub fn reply(&self) -> Option<Reply> {
        let (result, failure) = (self.get(&RESULTS).map(reply::text_of), self.failure());
        let is_open = self.node.get("ended_at").is_some_and(Node::is_null);
        // The Agents SDK also ends a span, with no output, when its call waits for approval.
        let may_be_paused = self.get(&["span_data.input"]).is_some();
        if result.is_none() && failure.is_none() && (is_open || may_be_paused) {
            return None;
        }
        let is_flagged = failure.is_some();
        let text = result.or(failure).unwrap_or_default();
        // LangChain's result is its tool's whole message.
        let inner = embedded(&text).and_then(|message| messages::reply_in(&message));
        let Reply { ok, text } = inner.unwrap_or_else(|| Reply {
            ok: !failure::is_told_in(&text),
            text,
        });
        Some(Reply {
            ok: ok && !is_flagged,
            text,
        })
    }

    /// A model's `"input"` or `"output"` messages. An error is an attribute that should hold them, and is no list.
    pub fn messages(&self, side: &str) -> Result<Vec<Node>, &Node> {
        let generated = self
            .get(&[&format!("span_data.{side}")])
            .filter(|_| self.text("span_data.type") == Some("generation"));
        let Some(written) = self
            .get(&[&format!("gen_ai.{side}.messages")])
            .or(generated)
        else {
            return Ok(attributes::unflatten(
                &self.attributes,
                &format!("llm.{side}_messages."),
                self.node.span,
            )
            .items()
            .to_vec());
        };
        let list = match written.as_text() {
            Some(text) => embedded(text).ok_or(written)?.placed_at(written.span),
            None => written.clone(),
        };
        match list.shape {
            Shape::List(messages) => Ok(messages),
            _ => Err(written),
        }
    }

    /// Whether an attribute that was not read may hold a call or a message, in a convention that is not known.
    pub fn may_hold_more(&self) -> bool {
        let is_content = |name: &Text| {
            [
                "prompt",
                "completion",
                "message",
                "tool.",
                "toolCall",
                "entity.",
                "retrieval.",
            ]
            .iter()
            .any(|word| name.contains(word))
                && !name.contains("token")
                && !name.starts_with("exception")
        };
        self.attributes.keys().any(is_content)
            || self.is_an_agents() && self.get(&["input.value"]).is_some()
    }
}
