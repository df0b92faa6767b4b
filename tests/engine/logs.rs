//! Reading logs.

use crate::support::*;
use engine::data::{Pace, Pause, Progress, at_once, to_json};
use replan::features::logs;
use replan::features::logs::{
    Entry, Log, Pair, Run, Speaker, is_private, log_in, refuse_as_a_plan,
};
use replan::playground::session::OpenedFile;
use serde_json::{Value, json};
use std::cell::RefCell;
use std::future::ready;

const FORMATS: [&str; 6] = [
    "openai-chat.jsonl",
    "openai-responses.json",
    "anthropic.json",
    "gemini.json",
    "langchain.json",
    "opentelemetry.json",
];

pub fn sample(file: &str) -> String {
    std::fs::read_to_string(format!("tests/fixtures/logs/{file}")).unwrap()
}

/// A turn for each `(tool, arguments, reply)`. A null reply is none.
pub fn chat(calls: &[(&str, Value, Value)]) -> Value {
    let turn = |(tool, args, reply): &(&str, Value, Value)| {
        let call = json!({"role": "assistant", "tool_calls": [{"id": "same", "function": {"name": tool, "arguments": args.to_string()}}]});
        [
            Some(call),
            (!reply.is_null())
                .then(|| json!({"role": "tool", "tool_call_id": "same", "content": reply})),
        ]
    };
    [json!({"role": "user", "content": "Go."})]
        .into_iter()
        .chain(calls.iter().flat_map(turn).flatten())
        .collect()
}

pub fn read(log: &Value) -> Log {
    logs::read(&log.to_string()).unwrap()
}

/// "stock order! pay?", with `!` after a failure and `?` for no reply.
pub fn calls_of(run: &Run) -> String {
    let call = |call: &logs::Call| {
        format!(
            "{}{}",
            call.tool,
            call.reply
                .as_ref()
                .map_or("?", |reply| if reply.ok { "" } else { "!" })
        )
    };
    run.calls.iter().map(call).collect::<Vec<_>>().join(" ")
}

pub fn observed(run: &Run) -> Vec<(&str, Vec<usize>)> {
    run.observations
        .iter()
        .map(|observation| (observation.rule, observation.calls.clone()))
        .collect()
}

#[test]
fn one_run_reads_alike_in_every_format_and_wrapping() {
    for file in FORMATS {
        let text = sample(file);
        let log = logs::read(&text).unwrap();
        assert_eq!(
            (log.format.names().0, &log.unread[..]),
            (file.split('.').next().unwrap(), &[][..])
        );
        let [run] = &log.runs[..] else {
            panic!("{file}")
        };
        assert_eq!(
            (calls_of(run).as_str(), &**run.request().unwrap()),
            ("stock order! order!", "Order two kilos of oats."),
            "{file}"
        );
        assert_eq!(&*run.calls[0].reply.as_ref().unwrap().text, "3", "{file}");
        assert_eq!(
            run.entries.last(),
            Some(&Entry::Message(Speaker::Agent, "Sold out.".into())),
            "{file}"
        );
        assert_eq!(
            observed(run),
            [
                ("repeated-failure", vec![2, 1]),
                ("ends-on-failure", vec![2])
            ],
            "{file}"
        );
        for saved in [
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
            format!("```json\n{text}```\n"),
        ] {
            assert_eq!(logs::read(&saved).unwrap(), log, "{file}");
        }
        let opened = OpenedFile::new(file, text.clone());
        assert!(
            is_private(&text)
                && matches!(at_once(|pace| log_in(&opened, pace)), Some(Ok(_)))
                && refuse_as_a_plan(&text).is_err(),
            "{file}"
        );
    }
}

#[test]
fn many_runs_keep_their_names_and_scores() {
    let run = |trial: u32, reward: Value| json!({"task_id": 7, "trial": trial, "reward": reward, "info": {"actions": [{"name": "x"}]}, "traj": chat(&[("a", json!({}), json!("1"))])});
    let runs = [run(0, json!(0.5)), run(1, json!(null))];
    for text in [
        json!(runs).to_string(),
        json!({"results": runs, "score": 9}).to_string(),
        format!("{}\n\n{:#}", runs[0], runs[1]),
    ] {
        let log = logs::read(&text).unwrap();
        let found: Vec<_> = log
            .runs
            .iter()
            .map(|run| (run.name.as_deref().unwrap(), run.score))
            .collect();
        assert_eq!(
            (found, log.unread),
            (
                vec![("task 7, trial 0", Some(0.5)), ("task 7, trial 1", None)],
                vec![]
            )
        );
    }
    assert_eq!(
        read(&json!([runs[0]["traj"], runs[1]["traj"]])).runs.len(),
        2
    );
}

#[test]
fn a_subagent_is_a_run_of_its_own() {
    let line = |id: u32, parent: Value, is_side: bool| json!({"uuid": id, "parentUuid": parent, "isSidechain": is_side, "message": {"role": "user", "content": id.to_string()}});
    let log = read(&json!([
        line(1, json!(null), false),
        line(2, json!(null), true),
        line(3, json!(null), true),
        line(4, json!(2), true),
        line(5, json!(1), false)
    ]));
    assert_eq!(
        log.runs
            .iter()
            .map(|run| run.entries.len())
            .collect::<Vec<_>>(),
        [2, 2, 1]
    );
}

#[test]
fn a_reused_id_is_answered_in_its_latest_turn_and_there_in_order() {
    assert_eq!(
        calls_of(
            &read(&chat(&[
                ("a", json!({}), json!(null)),
                ("b", json!({}), json!("Error"))
            ]))
            .runs[0]
        ),
        "a? b!"
    );
    let (call, reply) = (
        |name| json!({"id": "0", "function": {"name": name}}),
        |text| json!({"role": "tool", "tool_call_id": "0", "content": text}),
    );
    let together = json!([{"role": "assistant", "tool_calls": [call("a"), call("b"), call("c")]}, reply("Error"), reply("ok")]);
    assert_eq!(calls_of(&read(&together).runs[0]), "a! b c?");
    let early = read(&json!([reply("Error"), {"role": "assistant", "tool_calls": [call("a")]}]));
    assert_eq!(
        (
            calls_of(&early.runs[0]).as_str(),
            early.runs[0].entries.len(),
            early.unread.len()
        ),
        ("a!", 1, 0)
    );
}

#[test]
fn spans_from_jaeger_are_read() {
    let span = |id: &str, start: u32, key: &str, value: &str| {
        let tags = json!([{"key": "gen_ai.tool.args", "value": r#"{"kilos": 2}"#}, {"key": key, "value": value}]);
        json!({"traceID": "t", "spanID": id, "operationName": format!("execute_tool {id}"), "startTime": start, "tags": tags})
    };
    let spans = [
        span("order", 20, "otel.status_code", "ERROR"),
        span("stock", 10, "gen_ai.output", "plenty"),
    ];
    let log = read(&json!({"data": [{"traceID": "t", "spans": spans}]}));
    let first = &log.runs[0].calls[0];
    assert_eq!(calls_of(&log.runs[0]), "stock order!");
    assert_eq!(first.args.as_ref().unwrap().json(), r#"{"kilos":2}"#);
    assert_eq!(&*first.reply.as_ref().unwrap().text, "plenty");
}

#[test]
fn the_request_is_what_the_user_typed() {
    let log = read(&json!([
        {"isMeta": true, "message": {"role": "user", "content": "A caveat."}},
        {"role": "user", "content": "<context>A kitchen</context>"},
        {"role": "user", "content": "Order oats."},
        {"role": "user", "content": "And rice."},
    ]));
    assert_eq!(&**log.runs[0].request().unwrap(), "Order oats.");
}

#[test]
fn what_is_not_understood_is_named_with_its_place() {
    let text = sample("openai-chat.jsonl").replacen('\n', "\nstarting…\n{\"type\": \"ping\"}\n{\"role\": }\n{\"role\": \"user\", \"content\": [{\"type\": \"odd\"}]}\n{\"role\": \"tool\", \"tool_call_id\": \"z\", \"content\": \"?\"}\n", 1);
    let log = logs::read(&text[..text.len() - 8]).unwrap();
    let unread: Vec<String> = log
        .unread
        .iter()
        .map(|unread| format!("{} {}", unread.place.0, unread.message))
        .collect();
    assert_eq!(
        unread,
        [
            "2 This line is not JSON.",
            "3 An entry of the type “ping” was not read.",
            "4 This entry is not JSON. Expected a value, but found “}”.",
            "5 A part of a message of the type “odd” was not read.",
            "6 This reply answers no call that the log holds.",
            "12 The last entry is cut off.",
        ]
    );
    assert_eq!(calls_of(&log.runs[0]), "stock order! order!");
}

#[test]
fn what_is_no_log_is_refused_with_the_cause() {
    let why = |text: &str| logs::read(text).unwrap_err().to_string();
    assert_says(&why(r#"[{"id": 1, "tool": "order"}]"#), "no messages");
    assert_says(&why(&sample("anthropic.json")[..300]), "Line ");
    assert_says(&why(&" ".repeat(50 * 1024 * 1024 + 1)), "limit of 50 MB");
    assert!(is_private(&sample("anthropic.json")[..900]));
    let lone_reply = json!({"role": "assistant", "content": [{"type": "tool_use", "id": "a", "name": "write_todos", "input": {"todos": [{"content": "Pack", "status": "pending"}]}}]});
    assert!(!is_private(&lone_reply.to_string()) && !is_private("A = get_price('x')"));
}

#[test]
fn replans_own_traces_read_back() {
    for (name, world) in engine::scenario::builtins() {
        for lane in world.lanes.map(|policy| lane(world, policy)) {
            let made: Vec<String> = lane
                .trace
                .calls()
                .map(|(_, call)| {
                    format!("{}{}", call.tool, if call.reply.is_ok() { "" } else { "!" })
                })
                .collect();
            let ended_by = |end| lane.text().replace('\n', end);
            let report = to_json(&engine::api::report(&lane));
            for text in [lane.text(), ended_by("\r\n"), ended_by("\r"), report]
                .iter()
                .filter(|_| !made.is_empty())
            {
                let log = logs::read(text).unwrap();
                assert_eq!(
                    (log.format.names().0, calls_of(&log.runs[0])),
                    ("replan", made.join(" ")),
                    "{name}\n{text}"
                );
            }
        }
    }
}

#[test]
fn two_runs_differ_at_their_first_different_call() {
    let run = |reply: &str| {
        chat(&[
            ("a", json!({"x": 1, "y": 2}), json!("1")),
            ("b", json!({}), json!(reply)),
        ])
    };
    let log = read(&json!([run("1"), run("2"), run("1")]));
    assert_eq!(
        [[0, 1], [0, 2]].map(|shown| Pair {
            log: &log,
            shown: &shown
        }
        .first_difference()),
        [Some(2), None]
    );
    assert_says(
        &Pair {
            log: &log,
            shown: &[0],
        }
        .caption(3)
        .body,
        "cannot show whether",
    );
}

#[test]
fn pieces_of_a_stream_are_one_run() {
    let call =
        |id: &str| json!({"type": "function_call", "call_id": id, "name": id, "arguments": "{}"});
    let chained = format!(
        "{}\n{}",
        json!({"request": {"input": "Go."}, "response": {"output": [call("a")]}}),
        json!({"request": {"input": [{"type": "function_call_output", "call_id": "a", "output": "1"}]}, "response": {"output": [call("b")]}})
    );
    let update = |node: &str, message: Value| json!({node: {"messages": [message]}}).to_string();
    let asks = |id: &str| {
        update(
            "agent",
            json!({"type": "ai", "content": "", "tool_calls": [{"id": id, "name": id, "args": {}}]}),
        )
    };
    let updates = [
        asks("a"),
        update(
            "tools",
            json!({"type": "tool", "tool_call_id": "a", "content": "1"}),
        ),
        asks("b"),
    ]
    .join("\n");
    for text in [chained, updates] {
        let log = logs::read(&text).unwrap();
        assert_eq!(
            (
                log.runs.iter().map(calls_of).collect::<Vec<_>>(),
                log.unread
            ),
            (vec!["a b?".into()], vec![])
        );
        assert!(is_private(&text) && refuse_as_a_plan(&text).is_err());
    }
}

#[test]
fn no_call_is_dropped_in_silence() {
    let user = json!({"role": "user", "content": "Go."});
    let inline = json!([user, {"role": "assistant", "toolInvocations": [{"toolCallId": "1", "toolName": "a", "args": {}, "result": 1}], "parts": [{"type": "tool-b", "toolCallId": "2", "input": {}, "errorText": "no"}]}]);
    assert_eq!(calls_of(&read(&inline).runs[0]), "b! a");
    let choice = json!({"message": {"role": "assistant", "content": "Yes."}});
    for response in [
        json!("{\"choices\": []}"),
        json!({"error": {"message": "busy"}}),
        json!({"choices": [choice, choice]}),
    ] {
        assert_eq!(
            read(&json!({"request": {"messages": [user]}, "response": response}))
                .unread
                .len(),
            1,
            "{response}"
        );
    }
    let span = json!([{"span_id": 1, "name": "chat", "attributes": {"gen_ai.input.messages": [user], "gen_ai.output.messages": "[{\"role\": \"assi"}}]);
    assert_says(&read(&span).unread[0].message, "not a whole list");
}

#[test]
fn what_python_writes_is_read_or_explained() {
    assert_eq!(
        logs::read(
            "{'score': NaN, 'messages': [{'role': 'user', 'content': 'Go.', 'name': None}]}"
        )
        .unwrap()
        .runs[0]
            .score,
        None
    );
    for printed in [
        "{'messages': [HumanMessage(content='Go.')]}",
        "==== Human Message ====\n\n1. Pack\n2. Go",
    ] {
        assert!(is_private(printed));
        assert_says(&file_refusal(printed), "messages_to_dict");
    }
}

#[test]
fn a_long_log_can_be_paused_all_the_way_through_and_reads_the_same() {
    let calls = vec![("stock", json!({"shelf": 1}), json!("oats ".repeat(200))); 600];
    let messages = chat(&calls);
    let lines = messages
        .as_array()
        .unwrap()
        .iter()
        .map(|message| format!("{message}\n"));
    let nested = json!({"request": {"body": {"messages": messages}}}).to_string();
    for text in [nested, lines.collect::<String>() + "{\"role\": "] {
        let reports = RefCell::new(Vec::new());
        let note = |progress: Progress| {
            reports.borrow_mut().push(progress);
            Some(Box::pin(ready(())) as Pause)
        };
        let paced = at_once(|_| logs::read_paced(&text, Pace(&note))).unwrap();
        assert_eq!(paced.runs[0].calls.len(), 600);
        assert_eq!(paced, logs::read(&text).unwrap());
        for stage in ["Reading", "Finding the calls"] {
            let reports = reports.borrow();
            let of_the_stage = reports.iter().filter(|report| report.stage == stage);
            let mut places = vec![0];
            places.extend(of_the_stage.map(|report| report.done).chain([text.len()]));
            assert!(places.is_sorted(), "{stage}");
            assert!(
                places.windows(2).all(|two| two[1] - two[0] < 20_000),
                "{stage}"
            );
        }
    }
}
