use crate::support::{analyse, assert_says};
use serde_json::json;

/// `expected` lists each finding as `rule:steps«underlined text»`.
#[track_caller]
fn check(plan: &str, expected: &[&str]) {
    let analysis = analyse(json!({ "plan": plan }));
    let checked = &analysis.text.checked;
    let found = checked.findings.iter().map(|finding| {
        let steps: Vec<&str> = checked.plan.ids(&finding.steps).map(|id| &**id).collect();
        let spans: Vec<&str> = finding
            .spans
            .iter()
            .map(|span| &plan[span.range()])
            .collect();
        format!(
            "{}:{}«{}»",
            finding.rule().info().name,
            steps.join(","),
            spans.join(" ")
        )
    });
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

/// The text after the first finding's fix, if it has one.
fn fixed(plan: &str) -> Option<String> {
    let analysis = analyse(json!({ "plan": plan }));
    analysis.text.text_with(
        &analysis
            .text
            .checked
            .fix(
                &analysis.text.checked.findings[0],
                analysis.text.scenario.critic_context(),
            )?
            .edits,
    )
}

#[test]
fn unknown_tool() {
    check(
        "A = get_prise('x') | B = ''() | C = 'Think'",
        &["unknown-tool:A«get_prise»", "unknown-tool:B«''»"],
    );
    assert_says(
        &analyse(json!({"plan": "A = get_prise('x')"}))
            .text
            .checked
            .findings[0]
            .to_string(),
        "Did you mean get_price?",
    );
    assert_eq!(fixed("A = get_prise('x')").unwrap(), "A = get_price('x')");
    assert_eq!(fixed("A = teleport('x') | B = calculator('#A')"), None);
}

#[test]
fn missing_dependency() {
    check(
        "E1 = calculator('#E7 + #tax + #E7') after E7",
        &["missing-dependency:E1«E7»", "missing-dependency:E1«#tax»"],
    );
    check(
        "E1 = get_price('order #42 #sale #E9')",
        &["missing-dependency:E1«#E9»"],
    );
    check("1 = get_price('order #42')", &[]);
    assert_eq!(
        fixed("A = get_price('x') after Z").unwrap(),
        "A = get_price('x')"
    );
}

#[test]
fn cycle() {
    check(
        "A = get_price() after B | B = get_price() after A | C = get_price() after A",
        &["cycle:A,B«B A»"],
    );
    check("A = calculator('#A')", &["cycle:A«#A»"]);
    assert_eq!(
        fixed("A = calculator('#B') | B = get_price() after A").unwrap(),
        "A = calculator('#B') | B = get_price()"
    );
    assert_eq!(fixed("A = calculator('#B') | B = calculator('#A')"), None);
}

#[test]
fn redundant_step() {
    check(
        "A = get_price('x') | B = get_price(sku='x')",
        &["redundant-step:B,A«B = get_price(sku='x')»"],
    );
    check(
        "A = get_price('x') | B = get_price('x') after A | C = get_price() | D = get_price()",
        &[],
    );
    assert_eq!(
        fixed("A = get_price('x') | B = get_price('x') | C = calculator('#B * 2')").unwrap(),
        "A = get_price('x') | C = calculator('#A * 2')"
    );
}

#[test]
fn duplicate_id() {
    check(
        "E1 = get_price() | E1 = get_warranty()",
        &["duplicate-id:E1,E1«E1»"],
    );
    assert_eq!(
        fixed("E1 = get_price() | E1 = get_warranty()").unwrap(),
        "E1 = get_price() | E2 = get_warranty()"
    );
}

#[test]
fn bad_arguments() {
    check(
        "A = get_price('x', 'y') | B = get_price(id='x')",
        &["bad-arguments:A«('x', 'y')»", "bad-arguments:B«(id='x')»"],
    );
    check(
        "A = get_price() | B = calculator('2 #A') | C = calculator('1 / 0')",
        &["bad-arguments:B«('2 #A')»"],
    );
}

#[test]
fn undeclared_dependency() {
    let plan = r##"[{"id": 1, "tool": "get_price"}, {"id": 2, "tool": "calculator", "args": "#1", "depends_on": [], "mine": 1}]"##;
    check(plan, &["undeclared-dependency:2«#1»"]);
    assert_says(&fixed(plan).unwrap(), r#""depends_on": [1], "mine": 1}"#);
}

#[test]
fn empty_plan() {
    check(" \n", &["empty-plan:«»"]);
    let declined = analyse(json!({"plan": r#"{"steps": [], "reason": "No such tool."}"#}));
    assert_says(
        &declined.text.checked.findings[0].to_string(),
        "No such tool.",
    );
}
