//! How each framework records a call that was refused, cut short or never made.

use crate::logs::{calls_of, observed, read};
use crate::support::assert_says;
use replan::features::logs::{Entry, Log};
use serde_json::{Value, json};

fn calls(log: &Value) -> String {
    calls_of(&read(log).runs[0])
}

fn replies(log: &Log) -> Vec<&str> {
    let replies = log.runs[0].calls.iter().flat_map(|call| &call.reply);
    replies.map(|reply| &*reply.text).collect()
}

fn said(log: &Log) -> String {
    let text = |entry: &Entry| match entry {
        Entry::Message(speaker, text) => Some(format!("{}: {text}", speaker.title())),
        Entry::Call(_) => None,
    };
    Vec::from_iter(log.runs[0].entries.iter().filter_map(text)).join(" | ")
}

fn unread(log: &Log) -> String {
    Vec::from_iter(log.unread.iter().map(|unread| &*unread.message)).join(" ")
}

fn span(id: u8, kind: &str, mut attributes: Value) -> Value {
    attributes["openinference.span.kind"] = kind.into();
    json!({"name": "step", "spanId": id, "attributes": attributes})
}

#[test]
fn an_approval_in_vercels_messages_is_no_reply() {
    let log = |output: Value| {
        read(&json!([
            {"role": "assistant", "content": [{"type": "tool-call", "toolCallId": "a", "toolName": "pay", "input": {}}]},
            {"role": "tool", "content": [{"type": "tool-approval-response", "approvalId": "p", "approved": true}]},
            {"role": "tool", "content": [{"type": "tool-result", "toolCallId": "a", "output": output}]}
        ]))
    };
    let failed = log(json!({"type": "text", "value": "Error: no funds", "providerOptions": {}}));
    assert_eq!(
        (replies(&failed), &*unread(&failed)),
        (vec!["Error: no funds"], "")
    );
    for log in [failed, log(json!({"type": "execution-denied"}))] {
        assert_eq!(calls_of(&log.runs[0]), "pay!");
    }
}

#[test]
fn a_tools_name_in_vercels_ui_messages_is_only_a_name() {
    let part = |tool: &str, state: &str| json!({"type": format!("tool-{tool}"), "toolCallId": tool, "state": state, "rawInput": {"n": 1}});
    let mut parts = Vec::from(
        [
            "report_error",
            "place_call",
            "get_tool_result",
            "call",
            "slow",
        ]
        .map(|tool| part(tool, "output-available")),
    );
    parts[4]["preliminary"] = true.into();
    parts.push(part("pay", "approval-responded"));
    parts[5]["approval"] = json!({"approved": false});
    parts.push(json!({"type": "data-profile", "data": {}}));
    let log = read(&json!([{"role": "assistant", "parts": parts}]));
    assert_eq!(
        calls_of(&log.runs[0]),
        "report_error place_call get_tool_result call slow? pay!"
    );
    assert_eq!(
        log.runs[0].calls[0].args.as_ref().unwrap().json(),
        r#"{"n":1}"#
    );
    assert_says(&unread(&log), "“data-profile” was not read");
}

#[test]
fn atif_keeps_its_flags_in_extra_and_a_stray_result_replaces_no_reply() {
    let log = |results: Value| {
        let call = |id| json!({"tool_call_id": id, "function_name": id, "arguments": {}});
        json!({"schema_version": "ATIF-v1.7", "steps": [{"step_id": 1, "source": "agent",
            "tool_calls": [call("pay"), call("mail")], "observation": {"results": results}}]})
    };
    let result = |id, extra: Value| json!({"source_call_id": id, "content": "so", "extra": extra});
    for flag in [
        json!({"is_error": true}),
        json!({"tool_result_is_error": true}),
        json!({"tool_metadata": {"exit_code": 2}}),
    ] {
        let results = json!([result("pay", json!({"is_error": false})), result("mail", flag), {"content": "80% full"}]);
        assert_eq!(calls(&log(results.clone())), "pay mail!");
        assert_eq!(said(&read(&log(results))), "Observation: 80% full");
    }
    let mut cut = log(json!([result("mail", json!({})), {"content": "paid"}]));
    cut["continued_trajectory_ref"] = "more.json".into();
    assert_eq!(replies(&read(&cut)), ["paid", "so"]);
    assert_says(&unread(&read(&cut)), "rest of the run is in another file");
}

#[test]
fn the_agents_sdk_pauses_rejects_and_aborts_calls() {
    let span = |input: Option<&str>, output: Option<&str>| json!({"trace_id": "t", "ended_at": "2026", "span_data": {"type": "function", "name": "wire", "input": input, "output": output}});
    let (paused, done, redacted) = (
        span(Some("{}"), None),
        span(Some("{}"), Some("sent")),
        span(None, None),
    );
    assert_eq!(calls(&json!([paused, done, redacted])), "wire? wire wire");

    let call = |id| json!({"type": "function_call", "call_id": id, "name": id, "arguments": "{}"});
    let reply = |id, status| json!({"type": "function_call_result", "call_id": id, "output": "Over the limit.", "status": status});
    let items = json!([call("a"), reply("a", "completed"), call("b"), reply("b", "completed"), call("c"), reply("c", "incomplete"),
        call("d"), reply("d", "completed"), {"type": "hosted_tool_call", "id": "e", "name": "e", "status": "failed"}]);
    let context = json!({"approvals": {"a": {"rejected": ["a"]}}, "function_tool_approvals": [{"decision": {"rejected": ["b"]}}]});
    assert_eq!(
        calls(&json!({"$schemaVersion": "1", "generated_items": items, "context": context})),
        "a! b! c! d e!"
    );
}

#[test]
fn inspect_keeps_an_error_beside_partial_output_and_names_calls_that_only_events_hold() {
    let call = json!({"role": "assistant", "content": "", "tool_calls": [{"id": "a", "function": "pay", "arguments": {}}]});
    let reply = json!({"role": "tool", "tool_call_id": "a", "content": "sending", "error": {"message": "It timed out."}});
    let event = |id, tool| json!({"event": "tool", "id": id, "function": tool});
    let log = read(
        &json!({"id": 1, "epoch": 1, "input": "", "messages": [call, reply, call],
        "events": [event("a", "pay"), event("b", "mail")], "limit": {"type": "token"}}),
    );
    assert_eq!(replies(&log), ["It timed out.\nsending"]);
    assert!(observed(&log.runs[0]).contains(&("repeated-after-timeout", vec![1, 0])));
    assert_eq!(
        unread(&log),
        "A call to “mail” is among the events, and in no message."
    );
    assert_says(&said(&log), "reached its token limit");
}

#[test]
fn a_smolagents_error_belongs_to_the_call_that_it_names() {
    let step = |tools: &[&str], error: &str, output: Value| {
        let calls = Vec::from_iter(
            tools
                .iter()
                .map(|tool| json!({"id": tool, "function": {"name": tool, "arguments": {}}})),
        );
        json!([{"tool_calls": calls, "observations": null, "action_output": output, "error": {"message": error}}])
    };
    let named = "Error executing tool 'mail' with arguments {}: timed out";
    assert_eq!(
        calls(&step(&["pay", "mail"], named, Value::Null)),
        "pay? mail!"
    );
    let unclear = read(&step(&["mail", "mail"], named, Value::Null));
    assert_eq!(
        (&*calls_of(&unclear.runs[0]), said(&unclear)),
        ("mail? mail?", format!("System: {named}"))
    );
    assert_eq!(
        said(&read(&step(&[], "Reached max steps.", "42".into()))),
        "System: Reached max steps. | Agent: 42"
    );
}

#[test]
fn a_trace_names_the_calls_that_have_no_span_and_the_steps_that_failed() {
    let asks = |id, tool: &str| {
        span(
            id,
            "LLM",
            json!({"llm.output_messages.0.message.role": "assistant",
        "llm.output_messages.0.message.function_call_name": tool, "llm.output_messages.0.message.function_call_arguments_json": "{}"}),
        )
    };
    assert_eq!(calls(&json!([asks(1, "pay")])), "pay?");
    let message = json!({"type": "tool", "data": {"content": "declined", "status": "error"}});
    let look = span(
        3,
        "TOOL",
        json!({"tool.name": "look", "output.value": message.to_string()}),
    );
    assert_eq!(unread(&read(&json!([asks(2, "look"), look]))), "");

    let mut step = span(4, "CHAIN", json!({}));
    step["status"] = json!({"status_code": "ERROR", "description": "No such tool."});
    let log = read(&json!([asks(1, "pay"), step, asks(2, "look"), look]));
    assert_eq!(
        (&*calls_of(&log.runs[0]), replies(&log)),
        ("look!", vec!["declined"])
    );
    assert_eq!(
        unread(&log),
        "The model asked for “pay” more often than spans record it."
    );
    assert_eq!(said(&log), "System: The span “step” failed. No such tool.");
}

#[test]
fn pydantic_ai_shows_its_instructions_and_no_pictures_bytes() {
    let prompt = json!({"part_kind": "user-prompt", "content": ["Weigh it", {"kind": "binary", "data": "AAAA"}]});
    let log = read(&json!([{"instructions": "Be exact.", "parts": [prompt]}]));
    assert_eq!(
        said(&log),
        "System: Be exact. | User: Weigh it\n[file, not shown]"
    );
}

#[test]
fn a_later_turns_trace_does_not_take_the_earlier_turns_calls_for_its_own() {
    let call = |id| json!({"role": "assistant", "parts": [{"type": "tool_call", "id": id, "name": "look", "arguments": {}}]});
    let reply = |id| json!({"role": "tool", "parts": [{"type": "tool_call_response", "id": id, "response": "sun"}]});
    let words = |role| json!({"role": role, "parts": [{"type": "text", "content": "So."}]});
    let chat = |trace, input: Value, output: Value| {
        json!({"name": "chat", "trace_id": trace, "span_id": "c",
        "attributes": {"gen_ai.input.messages": input, "gen_ai.output.messages": [output]}})
    };
    let tool = |trace| json!({"name": "execute_tool look", "trace_id": trace, "span_id": "t", "attributes": {}});
    let log = read(&json!([
        chat("1", json!([words("user")]), call("a")),
        tool("1"),
        chat(
            "2",
            json!([call("a"), reply("a"), words("user")]),
            call("b")
        ),
        tool("2"),
        chat(
            "3",
            json!([call("a"), reply("a"), call("b"), reply("b"), words("user")]),
            words("assistant")
        ),
        chat(
            "4",
            json!([call("elsewhere"), reply("elsewhere")]),
            words("assistant")
        ),
    ]));
    assert_eq!(
        Vec::from_iter(log.runs.iter().map(calls_of)),
        ["look", "look", "", "look"]
    );
    assert_eq!(unread(&log), "");
}
