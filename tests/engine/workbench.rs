use crate::support::*;
use replan::plan::Edit;
use replan::workbench::{Document, Workbench, saved};
use serde_json::json;

fn type_plan(bench: &mut Workbench, text: &str, burst: Option<u32>) {
    let mut setup = bench.setup().clone();
    setup.scenario_mut().plan = text.into();
    bench.commit(setup, burst);
}

#[test]
fn unreadable_text_keeps_the_last_picture() {
    let mut bench = bench(json!("discontinued-sku"));
    type_plan(&mut bench, "E1 = get_price('", None);
    assert_eq!(
        (
            bench.error.as_ref().unwrap().place,
            bench.checked().plan.steps.len()
        ),
        (Some((1, 16)), 4)
    );
    assert_eq!(bench.text_with(&[Edit::Remove(3.into())]), None);
}

#[test]
fn a_burst_of_typing_is_undone_as_one() {
    let mut bench = bench(json!("discontinued-sku"));
    for (text, burst) in [("A", 1), ("A =", 1), ("A = get_price()", 2)] {
        type_plan(&mut bench, text, Some(burst));
    }
    bench.undo();
    assert_eq!(&*bench.scenario().plan, "A =");
    bench.undo();
    assert!(!bench.is_edited() && !bench.can_undo());
    bench.redo();
    assert_eq!(&*bench.scenario().plan, "A =");
}

#[test]
fn a_new_step_is_ready_to_run() {
    let bench = bench(json!({"plan": "E1 = get_price('x') after E2"}));
    let added = |tool: &str| {
        bench
            .text_with(&[Edit::Append(bench.new_step(&tool.into()))])
            .unwrap()
    };
    assert_says(&added("get_warranty"), "\nE3 = get_warranty('SKU-ACME-EB')");
    assert_says(&added("calculator"), "\nE3 = calculator('#E1 * 1')");
}

#[test]
fn only_an_unedited_scenario_is_saved_by_name() {
    let mut bench = bench(json!("discontinued-sku"));
    assert_says(
        &Document::of(bench.setup().clone()).write(),
        r#""scenario":"discontinued-sku""#,
    );
    type_plan(&mut bench, "half ('typed\n\u{0}😀", None);
    let text = Document::of(bench.setup().clone()).write();
    assert_says(&text, r#""price":79.0"#);
    assert_eq!(&Document::read(&text).unwrap().setup, bench.setup());
}

#[test]
fn a_moment_is_saved_by_its_call() {
    let comparison = bench(json!("discontinued-sku")).comparison;
    assert_eq!(
        saved::write_moment(comparison.anchor(3)),
        r#"{"version":1,"moment":{"lane":1,"call":2,"after":1}}"#
    );
    for moment in 0..=comparison.last_moment() {
        assert_eq!(
            comparison.moment_of(
                saved::read_moment(&saved::write_moment(comparison.anchor(moment))).unwrap()
            ),
            moment
        );
    }
}
