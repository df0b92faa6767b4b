//! `replan.inspect`.

use crate::data::{ParseError, Text, Value};
use crate::logs::{self, Call, Observation, Run, Unread};
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct LogReport {
    format: &'static str,
    runs: Vec<RunReport>,
    unread: Vec<UnreadReport>,
}

#[derive(Debug, Serialize)]
struct RunReport {
    calls: Vec<CallReport>,
    findings: Vec<FindingReport>,
    score: Option<f64>,
}

#[derive(Debug, Serialize)]
struct CallReport {
    tool: Text,
    args: Option<Value>,
    ok: Option<bool>,
    result: Option<Text>,
}

#[derive(Debug, Serialize)]
struct FindingReport {
    rule: &'static str,
    calls: Vec<usize>,
    message: String,
}

#[derive(Debug, Serialize)]
struct UnreadReport {
    r#where: String,
    message: String,
}

pub fn inspect(text: &str) -> Result<LogReport, ParseError> {
    let log = logs::read(text)?;
    let call = |Call {
                    tool, args, reply, ..
                }| {
        let (ok, result) = reply.map(|reply| (reply.ok, reply.text)).unzip();
        CallReport {
            tool,
            args,
            ok,
            result,
        }
    };
    let finding = |Observation {
                       rule,
                       calls,
                       message,
                       ..
                   }| FindingReport {
        rule,
        calls,
        message,
    };
    let run = |run: Run| RunReport {
        calls: run.calls.into_iter().map(call).collect(),
        findings: run.observations.into_iter().map(finding).collect(),
        score: run.score,
    };
    let unread = |Unread {
                      place: (line, column),
                      message,
                  }| UnreadReport {
        r#where: format!("line {line}, column {column}"),
        message,
    };
    Ok(LogReport {
        format: log.format.names().0,
        runs: log.runs.into_iter().map(run).collect(),
        unread: log.unread.into_iter().map(unread).collect(),
    })
}
