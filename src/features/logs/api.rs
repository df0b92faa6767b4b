//! `replan.inspect`.

use super::Observation;
use super::reading::read;
use super::run::{Call, Run, Unread};
use engine::data::{ParseError, Text, Value};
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
    let log = read(text)?;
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

/// A framework's state may hold a todo list, which reads as a plan, beside the calls that were made.
pub fn refuse_as_a_plan(text: &str) -> Result<(), ParseError> {
    // A plan in the line notation is no JSON, and need not be read twice.
    if text.contains("\":") && read(text).is_ok_and(|log| log.runs.iter().any(Run::has_replies)) {
        return Err(ParseError::new(
            "This is the log of a run, and not a plan. replan.inspect reads it.",
        ));
    }
    Ok(())
}
