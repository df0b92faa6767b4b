//! Spans, from OpenTelemetry, OpenInference or the OpenAI Agents SDK. Each trace is a run.

use super::notes::Notes;
use super::recorder::{FINDING, Recorder};
use super::run::{Run, Speaker};
use super::span::Span;
use super::{messages, parts};
use engine::data::{Node, Pace, Table, Text, words::clip};
use rustc_hash::FxHashMap;

pub async fn read(nodes: &[&Node], notes: &mut Notes, pace: Pace<'_>) -> Vec<Run> {
    let mut spans = Vec::new();
    for node in nodes {
        pace.reach("Reading the spans", spans.len(), nodes.len())
            .await;
        spans.push(Span::new(node));
    }
    spans.sort_by_cached_key(Span::start);
    let mut traces: Table<Vec<Span>> = Table::default();
    for span in spans {
        notes.saw(span.format());
        traces.entry(span.trace()).or_default().push(span);
    }
    let (mut runs, all) = (Vec::new(), traces.len());
    for (done, (id, spans)) in traces.into_iter().enumerate() {
        let short = clip(id.trim_start_matches("0x").trim_start_matches("trace_"), 8);
        let name = (!id.is_empty()).then(|| format!("trace {short}").into());
        let run = read_trace(&spans, notes, async || pace.reach(FINDING, done, all).await).await;
        runs.extend(run.map(|run| Run { name, ..run }));
    }
    runs
}

async fn read_trace(
    spans: &[Span<'_>],
    notes: &mut Notes,
    between_spans: impl AsyncFn(),
) -> Option<Run> {
    let tools: Table<&str> = spans
        .iter()
        .filter_map(|span| Some((span.id()?.clone(), span.tool()?)))
        .collect();
    let has_tool_spans = spans.iter().any(|span| span.tool().is_some());
    let has_chats = spans.iter().any(|span| {
        !span.is_an_agents() && span.messages("output").is_ok_and(|said| !said.is_empty())
    });

    let (mut recorder, mut has_begun, mut asked_for) = (Recorder::new(notes), false, Vec::new());
    for span in spans {
        between_spans().await;
        // An MCP server records the call that its client has recorded, and an agent's span sums up its chats.
        let parents_tool = span.parent().and_then(|parent| tools.get(parent).copied());
        if span.is_a_summary()
            || has_chats && span.is_an_agents()
            || parents_tool.is_some() && parents_tool == span.tool()
        {
            recorder.notes.bookkeeping += 1;
        } else if let Some(tool) = span.tool() {
            recorder.ignores_calls = false;
            let position = recorder.call(None, tool.into(), span.arguments().map(parts::arguments));
            if let Some((position, reply)) = position.zip(span.reply()) {
                recorder.answer(position, reply);
            }
        } else if let Some(agent) = span.text("span_data.to_agent") {
            recorder.say(Speaker::System, format!("Handed over to {agent}.").into());
        } else {
            recorder.ignores_calls = has_tool_spans;
            has_begun |= read_chat(span, has_begun, &mut recorder);
            if let Some(cause) = span.failure().filter(|_| has_tool_spans || has_chats) {
                let message = format!("The span “{}” failed. {cause}", clip(span.name(), 60));
                recorder.say(Speaker::System, message.into());
            }
            let ignored = recorder.ignored.drain(..);
            asked_for.extend(ignored.map(|tool| (tool, span.node.span.start)));
        }
    }
    note_calls_without_spans(asked_for, spans, recorder.notes);
    recorder.finish()
}

/// A call that is refused before its tool runs has no span. Each call is with the place of the chat that asked for it.
fn note_calls_without_spans(asked_for: Vec<(Text, usize)>, spans: &[Span], notes: &mut Notes) {
    let mut made: FxHashMap<&str, usize> = FxHashMap::default();
    for tool in spans.iter().filter_map(Span::tool) {
        *made.entry(tool).or_default() += 1;
    }
    // Otherwise a span only names its tool in another way.
    if asked_for.len() <= made.values().sum::<usize>() {
        return;
    }
    for (tool, offset) in &asked_for {
        match made.get_mut(&**tool) {
            Some(left @ 1..) => *left -= 1,
            _ => notes.unread_at(
                *offset,
                format!(
                    "The model asked for “{}” more often than spans record it.",
                    clip(tool, 60)
                ),
            ),
        }
    }
}

/// False if the span holds no messages.
fn read_chat(span: &Span, has_begun: bool, recorder: &mut Recorder) -> bool {
    let [input, output] = ["input", "output"].map(|side| {
        span.messages(side).unwrap_or_else(|written| {
            let message = format!("A span's {side} messages are not a whole list.");
            recorder.notes.unread_at(written.span.start, message);
            Vec::new()
        })
    });
    if input.is_empty() && output.is_empty() {
        if span.may_hold_more() {
            let message = format!(
                "The span “{}” has attributes that were not read.",
                clip(span.name(), 60)
            );
            recorder.notes.unread_at(span.node.span.start, message);
        } else {
            recorder.notes.bookkeeping += 1;
        }
        return false;
    }
    // Each request repeats the conversation so far.
    let is_answer = |message: &Node| messages::speaker_of(message) == Some(Speaker::Agent);
    let last_answer = input.iter().rposition(is_answer).filter(|_| has_begun);
    recorder.is_history = !has_begun;
    for message in &input[last_answer.map_or(0, |last| last + 1)..] {
        messages::read(message, recorder);
    }
    recorder.is_history = false;
    for message in &output {
        messages::read(message, recorder);
    }
    true
}
