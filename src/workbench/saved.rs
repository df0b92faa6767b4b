//! The versioned form in which work is kept between visits.

use super::Setup;
use crate::data::{Mistake, Node, Problem, from_node, read_document};
use crate::present::Anchor;
use crate::run::Input;
use crate::scenario::{self, Scenario, VERSION};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize)]
struct Saved<'a> {
    version: u32,
    scenario: Held<'a>,
    answers: &'a [Vec<Input>],
}

/// Only an unedited built-in goes by its name, so edited work opens the same after the built-ins change.
#[derive(Serialize)]
#[serde(untagged)]
enum Held<'a> {
    Name(&'a str),
    Whole(&'a Scenario),
}

pub fn write(name: &str, setup: &Setup) -> String {
    let is_unedited = scenario::builtin(name).is_ok_and(|original| original == setup.scenario);
    let scenario = if is_unedited { Held::Name(name) } else { Held::Whole(&setup.scenario) };
    serde_json::to_string(&Saved { version: VERSION, scenario, answers: &setup.answers }).unwrap_or_default()
}

pub fn read(text: &str) -> Result<Setup, Problem> {
    Ok(from_document(&read_document(text)?)?)
}

fn from_document(document: &Node) -> Result<Setup, Mistake> {
    scenario::check_version(document)?;
    let scenario = document.get("scenario").ok_or_else(|| Mistake::new("“scenario” is missing"))?;
    let scenario = Arc::new(scenario::scenario_from(scenario).map_err(|mistake| mistake.within("scenario"))?);
    let mut answers = optional::<Vec<Vec<Input>>>(document, "answers")?.into_iter();
    let answers = [(); 2].map(|()| answers.next().unwrap_or_default());
    Ok(Setup { scenario, answers })
}

fn optional<'a, T: Deserialize<'a> + Default>(document: &'a Node, name: &str) -> Result<T, Mistake> {
    document.get(name).map_or(Ok(T::default()), from_node).map_err(|mistake| mistake.within(name))
}

/// The moment is kept apart, so that stepping does not write the whole scenario again.
pub fn write_moment(moment: Anchor) -> String {
    format!(r#"{{"version":{VERSION},"moment":{}}}"#, serde_json::to_string(&moment).unwrap_or_default())
}

pub fn read_moment(text: &str) -> Option<Anchor> {
    let document = read_document(text).ok()?;
    scenario::check_version(&document).and_then(|()| optional(&document, "moment")).ok()
}
