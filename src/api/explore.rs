//! `replan.explore`.

use super::{load, unattended};
use crate::data::{Node, ParseError, SchemaError, Shape, Value, from_node, to_json};
use crate::explore::Sweep;
use crate::scenario::{Policy, Preset};
use serde::Deserialize;

const MOST_POLICIES: usize = 16;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    /// Read apart, because a policy is a name or an object.
    #[serde(rename = "policies")]
    _policies: Option<Value>,
    faults: Option<usize>,
}

fn policies(options: Option<&Node>) -> Result<Vec<Policy>, SchemaError> {
    match options
        .and_then(|options| options.get("policies"))
        .filter(|node| !node.is_null())
        .map(|node| &node.shape)
    {
        None => Ok(vec![Preset::Blind.policy(), Preset::Replanning.policy()]),
        Some(Shape::List(nodes)) if (1..=MOST_POLICIES).contains(&nodes.len()) => {
            let read =
                |(position, node)| unattended(Some(node)).map_err(|error| error.within(position));
            nodes.iter().enumerate().map(read).collect()
        }
        _ => Err(SchemaError::new("expected a list of 1 to 16 policies")),
    }
}

/// The report, as JSON.
pub fn explore(scenario: Option<&Node>, options: Option<&Node>) -> Result<String, ParseError> {
    let (scenario, plan) = load(scenario)?;
    let in_options = |error: SchemaError| error.within("options");
    let faults = options
        .map(from_node::<Options>)
        .transpose()
        .map_err(in_options)?
        .unwrap_or_default()
        .faults
        .unwrap_or(1);
    if !(1..=2).contains(&faults) {
        return Err(in_options(SchemaError::new("expected 1 or 2").within("faults")).into());
    }
    let policies = policies(options).map_err(|error| in_options(error.within("policies")))?;
    let mut sweep = Sweep::new(scenario, plan, &policies, usize::MAX);
    let (mut first, mut is_capped) = (0, sweep.singles() < sweep.uncapped);
    if faults == 2 {
        sweep.add_pairs();
        first = sweep.singles();
        is_capped |= ((sweep.cases.len() - first) as u64) < sweep.possible_pairs();
    }
    while sweep.advance() {}
    let json = |change: &crate::world::Change| to_json(change);
    let own: String = sweep
        .scenario
        .changes
        .iter()
        .map(|change| json(change) + ",")
        .collect();
    let singles: Vec<String> = (0..sweep.singles())
        .map(|single| json(&sweep.fault(single)))
        .collect();
    let world = |number: usize| {
        let case = sweep.cases[number];
        let second = case
            .second
            .map(|second| format!(",{}", singles[second]))
            .unwrap_or_default();
        let outcomes: Vec<_> = sweep
            .endings(number)
            .unwrap_or_default()
            .iter()
            .map(|ending| ending.outcome)
            .collect();
        let outcomes = to_json(&outcomes);
        format!(
            r#"{{"changes":[{own}{}{second}],"outcomes":{outcomes}}}"#,
            singles[case.first]
        )
    };
    let worlds: Vec<String> = (first..sweep.cases.len()).map(world).collect();
    Ok(format!(
        r#"{{"worlds":[{}],"capped":{is_capped}}}"#,
        worlds.join(",")
    ))
}
