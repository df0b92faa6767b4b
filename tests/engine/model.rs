//! Prompts, replies and wire formats, with no network.

use crate::support::*;
use replan::model::{self, Endpoint, Prompt, Protocol, ProviderError};
use replan::run::{Answer, Outcome::*};
use replan::scenario::Side;
use replan::session::{Command, Document, Session};
use serde_json::{Value, json};

fn reply(session: &mut Session, text: &str) {
    let question = session.comparison().lanes[1].trace.question().unwrap();
    session.send(Command::Answer(
        Side::Right,
        model::read_answer(question, text).unwrap(),
    ));
}

fn draft(session: &mut Session, reply: &str) {
    session.send(Command::ReceiveDraft {
        reply: reply.into(),
        asked_over: session.plan_text().clone(),
    });
}

fn led(name: &str, preset: &str) -> Session {
    visit(json!({"extends": name, "lanes": [{}, {"preset": preset, "decider": "model"}]}))
}

fn endpoint(protocol: Protocol, address: &str) -> Endpoint {
    let mut endpoint = Endpoint::default();
    endpoint.set_protocol(protocol);
    endpoint.set_address(address.into());
    (endpoint.model, endpoint.key) = ("m".into(), "sk-very-secret".into());
    endpoint
}

#[test]
fn prompts() {
    let mut shop = led("discontinued-sku", "replanning");
    reply(&mut shop, "Continue.");
    let planning =
        model::planning_prompt(&scenario(json!("refund")), &["1 = issue_refund()".into()]);
    insta::assert_snapshot!(format!(
        "{}\n\n====\n\n{}",
        planning.text(true),
        model::lane_prompt(&shop.comparison().lanes[1])
            .unwrap()
            .text(true)
    ));
}

#[test]
fn only_a_cleared_draft_becomes_the_plan_and_three_failures_end_the_attempts() {
    let mut shop = visit(json!({}));
    let original = shop.setup().scenario.plan.clone();
    for (text, awaits) in [
        ("I cannot say.", true),
        ("1. Get the price\n2. Add the tax", true),
        ("A = get_prise()", false),
    ] {
        draft(&mut shop, text);
        assert_eq!(
            (
                model::awaits_correction(&shop.setup().scenario, &shop.setup().drafts),
                &shop.setup().scenario.plan
            ),
            (awaits, &original)
        );
    }
    draft(
        &mut shop,
        "<think>[{\"tool\": \"x\"}]</think>\n```\n[{\"id\": \"P\", \"tool\": \"get_price\"}]\n```",
    );
    assert_eq!(
        (&*shop.setup().scenario.plan, shop.setup().drafts.len()),
        ("P = get_price()", 1)
    );
    assert_eq!(
        &Document::read(&Document::of(shop.setup().clone()).write())
            .unwrap()
            .setup,
        shop.setup()
    );
}

#[test]
fn a_draft_that_arrives_after_an_edit_is_offered_and_goes_with_the_tools() {
    let mut shop = visit(json!({}));
    let asked_over = shop.plan_text().clone();
    shop.write_plan("Mine = get_price()");
    shop.send(Command::ReceiveDraft {
        reply: "P = get_warranty()".into(),
        asked_over,
    });
    assert_eq!(&**shop.plan_text(), "Mine = get_price()");
    assert_says(&notice(&shop), "has not been replaced");
    shop.send(Command::UseDraft(0));
    assert_eq!(&**shop.plan_text(), "P = get_warranty()");
    shop.send(Command::Edit(replan::editing::Edit::RemoveTool(
        "get_price".into(),
    )));
    assert!(shop.setup().drafts.is_empty());
}

#[test]
fn a_revision_passes_the_critic_spends_budget_and_keeps_finished_steps() {
    let mut shop = led("discontinued-sku", "replanning");
    let steps = json!([{"id": "E1", "tool": "lookup_status", "args": OLD, "purpose": "again"}, {"id": "E2", "tool": "get_price", "args": NEW},
        {"id": "E3", "tool": "get_warranty", "args": NEW}, {"id": "E4", "tool": "calculator", "args": "#E2 * 1.18"}]);
    reply(
        &mut shop,
        &format!(
            "Here: {{a}} {}",
            json!({"decision": "Revise", "revised_steps": steps})
        ),
    );
    [
        "continue",
        "{'decision': 'continue'}",
        "{\"decision\": \"done\"}",
    ]
    .iter()
    .for_each(|text| reply(&mut shop, text));
    let lane = &shop.comparison().lanes[1];
    assert_eq!(
        (outcome(lane), calls(lane).as_str(), lane.trace.replans()),
        (Complete, "E1 E2 E3 E4", 1)
    );

    shop.write_plan(&shop.plan_text().replace("1.18", "1.2"));
    assert_eq!(
        shop.comparison().lanes[1].trace.inputs_used,
        0,
        "the recording was about another plan"
    );
}

#[test]
fn a_model_that_keeps_failing_the_critic_is_stopped_and_nonsense_is_no_answer() {
    let mut shop = led("discontinued-sku", "replanning");
    let question = shop.comparison().lanes[1].trace.question().unwrap().clone();
    for text in [
        "",
        "I would not continue.",
        r#"{"decision": "revise"}"#,
        r#"{"decision": "maybe"}"#,
    ] {
        assert!(
            matches!(
                model::read_answer(&question, text),
                Err(ProviderError::Nonsense(_))
            ),
            "{text}"
        );
    }
    assert_eq!(
        model::read_answer(&question, r#"{"decision": "stop"}"#)
            .unwrap()
            .answer,
        Answer::Stop
    );
    (0..3).for_each(|_| {
        reply(
            &mut shop,
            r#"{"decision": "revise", "revised_steps": [{"id": "X", "tool": "zap"}]}"#,
        )
    });
    assert_eq!(
        (
            outcome(&shop.comparison().lanes[1]),
            shop.comparison().lanes[1].trace.replans()
        ),
        (Stopped, 0)
    );
}

#[test]
fn each_protocol_pairs_calls_with_their_replies() {
    let mut research = led("research-ev", "plan_then_act");
    reply(
        &mut research,
        r#"{"calls": [{"tool": "write_todos", "args": ["Read"]}, {"tool": "web_fetch", "args": {"url": "nowhere"}}]}"#,
    );
    let prompt = model::lane_prompt(&research.comparison().lanes[1]).unwrap();
    let body = |protocol| {
        serde_json::from_str::<Value>(
            &endpoint(protocol, "https://example.test")
                .request(&prompt)
                .unwrap()
                .body,
        )
        .unwrap()
    };
    let (openai, anthropic) = (body(Protocol::OpenAi), body(Protocol::Anthropic));
    assert_eq!(
        openai["messages"][2]["tool_calls"][1]["id"],
        openai["messages"][4]["tool_call_id"]
    );
    assert_eq!(
        openai["messages"][2]["tool_calls"][0]["function"]["arguments"],
        r#"{"todo_list":["Read"]}"#
    );
    let [_, said, heard] = &anthropic["messages"].as_array().unwrap()[..] else {
        panic!("{anthropic}")
    };
    assert_eq!(
        (
            &said["content"][1]["id"],
            &heard["content"][1]["is_error"],
            &heard["content"][2]["type"]
        ),
        (
            &heard["content"][1]["tool_use_id"],
            &json!(true),
            &json!("text")
        )
    );
    assert_eq!(
        anthropic["tools"][2]["input_schema"]["required"],
        json!(["url"])
    );
}

#[test]
fn addresses_are_completed_or_refused_and_a_new_one_forgets_the_key() {
    let url = |protocol, address: &str| {
        endpoint(protocol, address)
            .request(&Prompt::default())
            .map(|request| request.url)
    };
    for address in [
        "http://h:1",
        "http://h:1/v1/",
        " http://h:1/v1/chat/completions",
    ] {
        assert_eq!(
            url(Protocol::OpenAi, address).unwrap(),
            "http://h:1/v1/chat/completions"
        );
    }
    assert_eq!(
        url(Protocol::Anthropic, "https://h/proxy").unwrap(),
        "https://h/proxy/v1/messages"
    );
    assert!(
        [
            "h/v1",
            "https://",
            "https://me@h",
            "https://h?key=1",
            "file:///x"
        ]
        .iter()
        .all(|address| url(Protocol::OpenAi, address).is_err())
    );
    let mut moved = endpoint(Protocol::OpenAi, "https://h");
    assert_eq!(
        moved.read(400, r#"{"error": "bad sk-very-secret"}"#),
        Err(ProviderError::Rejected(400, "bad [key]".into()))
    );
    moved.set_address("https://other".into());
    assert_eq!(moved.key, "");
}

#[test]
fn retries_are_few_and_only_where_they_can_help() {
    assert_eq!(
        [1, 2, 3].map(|failures| ProviderError::Overloaded.pause_ms(failures, None)),
        [Some(2000), Some(4000), None]
    );
    assert_eq!(
        [
            ProviderError::RateLimited.pause_ms(1, Some(600)),
            ProviderError::QuotaSpent.pause_ms(1, Some(1))
        ],
        [None, None]
    );
}
