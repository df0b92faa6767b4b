//! What each kind of tool does.

use super::{
    Failure, FailureKind, Kind, Output, REPLACED_BY, Record, Retirement, Tool, World, calculator,
    retirement,
};
use crate::data::{Text, Value, fill, is_word_char, limits, words::clip};

impl World<'_> {
    pub fn perform(&mut self, tool: &Tool, args: &[Value]) -> Result<Output, Failure> {
        let first = args.first().map(Value::plain).unwrap_or_default();
        match tool.kind() {
            Kind::Status | Kind::Read(_) => self.look_up(tool, &first),
            Kind::Search(field) => self.look_up(tool, &self.best_match(field, &first)?),
            Kind::Write(fields) => self.write(tool, first, fields, args),
            Kind::Calculate => calculate(&first),
            Kind::Collect => collect(args),
            Kind::StandIn => Ok(Output {
                value: Value::text(format!("mock result {}", self.calls)),
                is_mock: true,
                ..Output::default()
            }),
        }
    }

    /// What a lookup about `key` would return now. It is no call, so the judge may use it.
    pub fn look_up(&self, tool: &Tool, key: &Text) -> Result<Output, Failure> {
        let fields: Vec<(Text, Value)> = match tool.kind() {
            Kind::Status => return Ok(self.status(tool, key)),
            Kind::Read(names) => {
                let record = self.live_record(key)?;
                let found: Vec<_> = names
                    .iter()
                    .filter_map(|name| Some((name.clone(), record.get(name)?.clone())))
                    .collect();
                if found.iter().all(|(_, value)| *value == Value::Null) {
                    return Err(Failure::new(
                        FailureKind::Empty,
                        format!("{} has no {}", clip(key, 80), names[0]),
                    ));
                }
                found
            }
            _ => {
                let shown = self
                    .live_record(key)?
                    .iter()
                    .filter(|(name, _)| Some(*name) != tool.search.as_ref());
                shown
                    .map(|(name, value)| (name.clone(), value.clone()))
                    .collect()
            }
        };
        let is_single = tool.read.as_ref().map_or(fields.len(), Vec::len) == 1;
        Ok(output(tool, key, fields, is_single))
    }

    fn live_record(&self, key: &Text) -> Result<&Record, Failure> {
        let name = || clip(key, 80);
        let Some(record) = self.records.get(key) else {
            return Err(Failure::new(
                FailureKind::Permanent,
                format!("{} is not a known {}", name(), self.words.record),
            ));
        };
        let Some(successor) = retirement(record) else {
            return Ok(record);
        };
        let replacement = successor.map_or("no replacement".into(), |successor| {
            format!("replaced by {successor}")
        });
        Err(Failure {
            kind: FailureKind::Permanent,
            message: format!("{} is {} ({replacement})", name(), self.words.retired),
            retirement: Some(Retirement {
                key: key.clone(),
                successor: successor.cloned(),
            }),
        })
    }

    fn status(&self, tool: &Tool, key: &Text) -> Output {
        let state = self.records.get(key).map(retirement);
        let (status, detail) = match state {
            None => ("unknown".into(), String::new()),
            Some(None) => (self.words.live.clone(), String::new()),
            Some(Some(None)) => (self.words.retired.clone(), ", no replacement".into()),
            Some(Some(Some(successor))) => (
                self.words.retired.clone(),
                format!(", replaced by {successor}"),
            ),
        };
        let value = Value::text(format!("{key}: {status}{detail}"));
        let retirement = state.flatten().map(|successor| Retirement {
            key: key.clone(),
            successor: successor.cloned(),
        });
        let mut fields = vec![("status".into(), Value::Text(status)), key_field(tool, key)];
        fields.extend(
            state
                .flatten()
                .flatten()
                .map(|successor| (REPLACED_BY.into(), Value::Text(successor.clone()))),
        );
        Output {
            value,
            fields,
            subject: Some(key.clone()),
            retirement,
            is_mock: false,
        }
    }

    /// The live record that shares the most keywords with the query; the first of equals.
    fn best_match(&self, field: &str, query: &str) -> Result<Text, Failure> {
        let words = |text: &str| -> Vec<String> {
            text.split(|c| !is_word_char(c))
                .filter(|word| !word.is_empty())
                .map(str::to_ascii_lowercase)
                .collect()
        };
        let asked = words(query);
        let mut best = (0, None);
        for (key, record) in self
            .records
            .iter()
            .filter(|(_, record)| retirement(record).is_none())
        {
            let Some(keywords) = record.get(field) else {
                continue;
            };
            let score = words(&keywords.plain())
                .iter()
                .filter(|keyword| asked.contains(keyword))
                .count();
            if score > best.0 {
                best = (score, Some(key.clone()));
            }
        }
        best.1.ok_or_else(|| {
            Failure::new(
                FailureKind::Empty,
                format!("nothing matches “{}”", clip(query, 80)),
            )
        })
    }

    fn write(
        &mut self,
        tool: &Tool,
        key: Text,
        written: &Record,
        args: &[Value],
    ) -> Result<Output, Failure> {
        self.live_record(&key)?;
        let parameters = tool.parameters();
        let argument =
            |name: &str| args.get(parameters.iter().position(|parameter| *parameter == name)?);
        let mut fields = Vec::new();
        for (field, value) in written {
            let parameter = value
                .as_text()
                .and_then(|text| text.strip_prefix('{')?.strip_suffix('}'));
            let value = parameter.and_then(argument).unwrap_or(value);
            self.set(&key, field.clone(), value.clone());
            fields.push((field.clone(), value.clone()));
        }
        if tool.show.is_some() {
            let others = self.records[&key]
                .iter()
                .filter(|(field, _)| !written.contains_key(*field));
            fields.extend(others.map(|(field, value)| (field.clone(), value.clone())));
        }
        Ok(output(tool, &key, fields, false))
    }
}

fn key_field(tool: &Tool, key: &Text) -> (Text, Value) {
    let name = tool.key.clone().filter(|_| tool.search.is_none());
    (
        name.unwrap_or_else(|| "key".into()),
        Value::Text(key.clone()),
    )
}

/// A result of one field has that field's value, and any other has its text.
fn output(tool: &Tool, key: &Text, fields: Vec<(Text, Value)>, is_single: bool) -> Output {
    let listed = || {
        fields
            .iter()
            .map(|(name, value)| format!("{name}={}", value.plain()))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let value = if is_single {
        fields[0].1.clone()
    } else {
        Value::text(listed())
    };
    let mut output = Output {
        value,
        fields,
        subject: Some(key.clone()),
        ..Output::default()
    };
    output.fields.push(key_field(tool, key));
    if let Some(template) = tool.show.as_ref().filter(|_| !is_single) {
        output.value = Value::text(fill(template, &|name| output.field(name).cloned()));
    }
    output
}

fn calculate(expression: &str) -> Result<Output, Failure> {
    match calculator::evaluate(expression) {
        Ok(number) => Ok(Output {
            value: Value::number(number),
            ..Output::default()
        }),
        Err(calculator::Error::Syntax(message)) => {
            Err(Failure::new(FailureKind::Malformed, message))
        }
        Err(calculator::Error::Arithmetic(message)) => {
            Err(Failure::new(FailureKind::Permanent, message.into()))
        }
    }
}

fn collect(args: &[Value]) -> Result<Output, Failure> {
    let parts: Vec<Text> = args.iter().map(Value::plain).collect();
    if parts.is_empty() {
        return Err(Failure::new(
            FailureKind::Empty,
            "there is nothing to collect".into(),
        ));
    }
    if parts.iter().map(|part| part.len()).sum::<usize>() > limits::VALUE_BYTES {
        return Err(Failure::new(
            FailureKind::Malformed,
            "the result is longer than the limit of 64 KB".into(),
        ));
    }
    Ok(Output {
        value: Value::text(parts.join("; ")),
        ..Output::default()
    })
}
