//! What a tool is, as a scenario describes it.

use super::{Output, Record, is_default};
use crate::data::{Table, Text, fill, words};
use crate::plan::Step;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// Exactly one of `read`, `search`, `write`, `calculate`, `collect` and `stand_in` gives a tool its kind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tool {
    #[serde(skip_serializing_if = "is_default")]
    pub about: Text,
    /// The fields returned. With none, the tool reports the status of any key.
    #[serde(skip_serializing_if = "is_default")]
    pub read: Option<Vec<Text>>,
    /// The field that holds a record's keywords.
    #[serde(skip_serializing_if = "is_default")]
    pub search: Option<Text>,
    /// The fields set. A value such as `"{course}"` is taken from that parameter.
    #[serde(skip_serializing_if = "is_default")]
    pub write: Option<Record>,
    #[serde(skip_serializing_if = "is_default")]
    pub calculate: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub collect: bool,
    /// It stands in for a real tool, and answers any call with a mock result.
    #[serde(skip_serializing_if = "is_default")]
    pub stand_in: bool,
    /// Which of a stand-in's `params` must be given. Without this list it takes any arguments.
    #[serde(skip_serializing_if = "is_default")]
    pub required: Option<Vec<Text>>,
    /// The name of the first parameter, and of the known fact that fills it.
    #[serde(skip_serializing_if = "is_default")]
    pub key: Option<Text>,
    /// Further parameters, all optional.
    #[serde(skip_serializing_if = "is_default")]
    pub params: Vec<Text>,
    /// A template for the result's text.
    #[serde(skip_serializing_if = "is_default")]
    pub show: Option<Text>,
    #[serde(skip_serializing_if = "is_default")]
    pub sensitive: bool,
    /// A successful call passes the task to a person and ends the run.
    #[serde(skip_serializing_if = "is_default")]
    pub handover: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub prerequisites: Vec<Text>,
    #[serde(skip_serializing_if = "is_default")]
    pub cost: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub rate_limit: Option<RateLimit>,
}

/// At most `calls` of the tool are answered within any `per` calls of the run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RateLimit {
    pub calls: usize,
    pub per: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind<'a> {
    Status,
    Read(&'a [Text]),
    Search(&'a str),
    Write(&'a Record),
    Calculate,
    Collect,
    /// What it does is not known.
    StandIn,
}

impl Tool {
    /// The tool that a step calls: the registry's, or else one that the step's format supplies.
    pub fn of<'a>(step: &Step, tools: &'a Table<Tool>) -> Option<&'a Tool> {
        static BUILT_IN: LazyLock<Tool> = LazyLock::new(|| Tool {
            collect: true,
            ..Tool::default()
        });
        tools
            .get(step.tool.as_ref()?)
            .or_else(|| step.source.is_built_in.then(|| &*BUILT_IN))
    }

    pub fn kind(&self) -> Kind<'_> {
        match self {
            Self {
                read: Some(fields), ..
            } if fields.is_empty() => Kind::Status,
            Self {
                read: Some(fields), ..
            } => Kind::Read(fields),
            Self {
                search: Some(field),
                ..
            } => Kind::Search(field),
            Self {
                write: Some(fields),
                ..
            } => Kind::Write(fields),
            Self {
                calculate: true, ..
            } => Kind::Calculate,
            Self { collect: true, .. } => Kind::Collect,
            _ => Kind::StandIn,
        }
    }

    pub fn is_action(&self) -> bool {
        self.write.is_some()
    }

    pub fn is_search(&self) -> bool {
        self.search.is_some()
    }

    pub fn is_calculator(&self) -> bool {
        self.calculate
    }

    /// The first is required, except for a stand-in. A tool with none takes any arguments, unless it has `required`.
    pub fn parameters(&self) -> Vec<&str> {
        let first = match self.kind() {
            Kind::Collect => return Vec::new(),
            Kind::StandIn => return self.params.iter().map(|name| &**name).collect(),
            Kind::Calculate => "expression",
            Kind::Search(_) => "query",
            Kind::Status | Kind::Read(_) | Kind::Write(_) => "key",
        };
        [self.key.as_deref().unwrap_or(first)]
            .into_iter()
            .chain(self.params.iter().map(|name| &**name))
            .collect()
    }

    /// For each parameter, the position of the argument that fills it.
    pub fn match_arguments(&self, names: &[Option<&str>]) -> Result<Vec<Option<usize>>, String> {
        let parameters = self.parameters();
        if self.required.is_none() && matches!(self.kind(), Kind::Collect | Kind::StandIn) {
            return Ok((0..names.len()).map(Some).collect());
        }
        let takes = || format!("takes {}", words::list(&parameters));
        if names.len() > parameters.len() {
            let most = words::count(parameters.len(), "argument");
            return Err(format!(
                "takes {most} ({}), not {}",
                parameters.join(", "),
                names.len()
            ));
        }
        let mut filled = vec![None; parameters.len()];
        for (position, name) in names.iter().enumerate() {
            let slot = match name {
                None => position,
                Some(name) => (parameters.iter().position(|parameter| parameter == name))
                    .ok_or_else(|| {
                        format!(
                            "has no parameter “{}”; it {}",
                            words::clip(name, 40),
                            takes()
                        )
                    })?,
            };
            if filled[slot].replace(position).is_some() {
                return Err(format!("is given {} twice", parameters[slot]));
            }
        }
        let is_required = |slot: usize| {
            self.required.as_ref().map_or(slot == 0, |required| {
                required.iter().any(|name| **name == *parameters[slot])
            })
        };
        match (0..filled.len())
            .filter(|&slot| filled[slot].is_none() && is_required(slot))
            .map(|slot| parameters[slot])
            .collect::<Vec<_>>()
        {
            lacking if lacking.is_empty() => Ok(filled),
            lacking => Err(format!("needs {}", words::list(lacking))),
        }
    }

    /// The text that a trace shows for a result.
    pub fn display(&self, output: &Output) -> String {
        match &self.show {
            Some(template) => fill(template, &|name| output.field(name).cloned()),
            None => output.value.plain().to_string(),
        }
    }
}
