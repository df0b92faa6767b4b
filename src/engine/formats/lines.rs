//! The line notation: `E2 = get_price('SKU-1') after E1 confirm why '…' done '…'`.

use super::syntax::{KEYWORDS, is_name_char, name, read_arg};
use super::{Reading, convert, scan};
use crate::data::{Bracket, Cursor, ParseError, Set, Value, is_word_char};
use crate::plan::{Arg, Plan, Step};

/// `amid_prose` also allows sentences between the steps, and bullets before them.
pub(super) fn read(mut cursor: Cursor, amid_prose: bool) -> Result<Reading, ParseError> {
    let mut reading = Reading {
        opening: (!amid_prose).then_some(cursor.text.len()),
        ..Reading::default()
    };
    let mut is_after_prose = false;
    loop {
        let before = cursor.at;
        cursor.skip_space();
        if amid_prose {
            convert::note_comments(cursor.text, cursor.since(before), &mut reading);
        }
        if cursor.eat('|') {
            continue;
        }
        if cursor.peek().is_none() {
            if amid_prose {
                cursor
                    .json_deviations
                    .retain(|deviation| *deviation != "single quotes");
                reading.note_deviations(&cursor);
            }
            return Ok(reading);
        }
        if amid_prose && !skip_label(&mut cursor) && scan::is_prose(cursor.rest()) {
            cursor.skip_line();
            is_after_prose = true;
            continue;
        } else if amid_prose && scan::skip_bullet(&mut cursor) {
            cursor.note_deviation("bullets");
        }
        let start = cursor.at;
        let id = name(&mut cursor, "a step such as E1 = tool('argument')")?;
        let mut step = Step {
            id,
            ..Step::default()
        };
        step.source.id = cursor.since(start);
        cursor.skip_blanks();
        if std::mem::take(&mut is_after_prose) && scan::starts_again(&cursor, &mut reading, &step) {
            return Ok(reading);
        }
        if &*step.id == "reason" && cursor.at_quote() {
            reading.plan.reason = Some(cursor.quoted("the reason")?);
            reading.also_read.push(cursor.since(start));
            continue;
        }
        if step.id.trim().is_empty() {
            return Err(cursor.error(step.source.id, "A step's id cannot be blank."));
        }
        if !cursor.eat('=') {
            return Err(cursor.expected("= after the step's id, as in E1 = tool('argument')"));
        }
        read_call(&mut cursor, &mut step)?;
        step.source.whole = cursor.since(start);
        while read_clause(&mut cursor, &mut step)? {
            step.source.whole = cursor.since(start);
        }
        reading.push(cursor.text, step)?;
    }
}

/// Skips a few words and a colon, as in the essay's `plan: E1=…`, if a step follows them.
fn skip_label(cursor: &mut Cursor) -> bool {
    let mut ahead = cursor.clone();
    let label = ahead.take_while(|c| c.is_alphabetic() || c == ' ' || c == '*');
    let is_one = label.split(' ').count() <= 4 && ahead.eat(':') && starts_a_step(ahead.clone());
    if is_one {
        *cursor = ahead;
        cursor.skip_blanks();
    }
    is_one
}

/// Whether the line under the cursor starts like a step.
pub(super) fn starts(mut cursor: Cursor) -> bool {
    skip_label(&mut cursor);
    scan::skip_bullet(&mut cursor);
    starts_a_step(cursor)
}

fn starts_a_step(mut cursor: Cursor) -> bool {
    cursor.skip_blanks();
    let has_id = !cursor.take_while(is_name_char).is_empty();
    cursor.skip_blanks();
    let is_assigned = has_id && cursor.eat('=');
    cursor.skip_blanks();
    let has_tool = !cursor.take_while(is_name_char).is_empty();
    cursor.skip_blanks();
    is_assigned
        && if has_tool {
            cursor.eat('(')
        } else {
            cursor.at_quote()
        }
}

fn read_call(cursor: &mut Cursor, step: &mut Step) -> Result<(), ParseError> {
    cursor.skip_blanks();
    let (start, is_quoted) = (cursor.at, cursor.at_quote());
    let tool = name(cursor, "a tool's name")?;
    step.source.tool = cursor.since(start);
    cursor.skip_blanks();
    if cursor.peek() == Some('(') {
        step.tool = Some(tool);
        let mut bracket = Bracket::open(cursor, ')');
        while bracket.next_item(cursor)? {
            step.args.push(read_arg(cursor)?);
        }
        step.source.args = cursor.since(bracket.start);
        let names: Set = step
            .args
            .iter()
            .filter_map(|arg| arg.name.clone())
            .collect();
        if names.len() < step.args.iter().filter(|arg| arg.name.is_some()).count() {
            return Err(cursor.error(
                step.source.args,
                "Two arguments have the same name. Keep one of them.",
            ));
        }
    } else if is_quoted {
        cursor.at = step.source.tool.end;
        step.purpose = Some(tool);
    } else {
        return Err(cursor.expected("( after the tool's name"));
    }
    Ok(())
}

/// Reads one of `after`, `confirm`, `why` and `done`; false at the end of the step.
fn read_clause(cursor: &mut Cursor, step: &mut Step) -> Result<bool, ParseError> {
    cursor.skip_blanks();
    if matches!(cursor.peek(), None | Some('\n' | '\r' | '|')) || cursor.at_line_comment() {
        return Ok(false);
    }
    let start = cursor.at;
    let keyword = cursor.take_while(is_word_char);
    let slot = match keyword {
        "after" => return read_after(cursor, step).map(|()| true),
        "confirm" => {
            step.confirm = true;
            return Ok(true);
        }
        "why" => &mut step.purpose,
        "done" => &mut step.done_when,
        _ => {
            cursor.at = start;
            return Err(cursor.expected("a new line, or one of after, confirm, why and done"));
        }
    };
    if slot.is_some() {
        return Err(cursor.error(
            cursor.since(start),
            format!("This step already has its “{keyword}” text."),
        ));
    }
    cursor.skip_blanks();
    *slot = Some(cursor.quoted("text in quotes")?);
    Ok(true)
}

fn read_after(cursor: &mut Cursor, step: &mut Step) -> Result<(), ParseError> {
    loop {
        cursor.skip_blanks();
        let start = cursor.at;
        cursor.eat('#');
        let id = name(cursor, "the id of a step to wait for")?;
        step.source
            .mentions
            .entry(id.clone())
            .or_insert(cursor.since(start));
        step.after.push(id);
        let end = cursor.at;
        cursor.skip_blanks();
        if !cursor.eat(',') {
            cursor.at = end;
            return Ok(());
        }
    }
}

pub(super) fn write(plan: &Plan) -> String {
    let steps = plan.steps.iter().map(|step| write_step(step));
    let reason = plan.reason.iter().map(|reason| write_reason(reason));
    steps.chain(reason).collect::<Vec<_>>().join("\n")
}

pub(super) fn write_reason(reason: &str) -> String {
    format!("reason {}", quote(reason))
}

pub fn write_step(step: &Step) -> String {
    let purpose = step.purpose.as_deref();
    let body = match &step.tool {
        Some(tool) => write_call(tool, &step.args),
        None => quote(purpose.unwrap_or_default()),
    };
    let mut line = format!("{} = {body}", write_name(&step.id));
    if !step.after.is_empty() {
        let ids: Vec<String> = step.after.iter().map(|id| write_name(id)).collect();
        line += &format!(" after {}", ids.join(", "));
    }
    if step.confirm {
        line += " confirm";
    }
    if let Some(purpose) = purpose.filter(|_| step.tool.is_some()) {
        line += &format!(" why {}", quote(purpose));
    }
    if let Some(done_when) = &step.done_when {
        line += &format!(" done {}", quote(done_when));
    }
    line
}

pub fn write_call(tool: &str, args: &[Arg]) -> String {
    let write_arg = |arg: &Arg| match &arg.name {
        Some(name) => format!("{}={}", write_name(name), write_value(&arg.value)),
        None => write_value(&arg.value),
    };
    format!(
        "{}({})",
        write_name(tool),
        args.iter().map(write_arg).collect::<Vec<_>>().join(", ")
    )
}

pub fn write_value(value: &Value) -> String {
    value
        .as_text()
        .map_or_else(|| value.json(), |text| quote(text))
}

fn write_name(name: &str) -> String {
    let is_bare = !name.is_empty() && name.chars().all(is_name_char) && !KEYWORDS.contains(&name);
    if is_bare {
        name.to_owned()
    } else {
        quote(name)
    }
}

pub fn quote(text: &str) -> String {
    let mut quoted = String::from('\'');
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\\' if chars.peek() == Some(&'#') => quoted.push(c),
            '\'' | '\\' => quoted.extend(['\\', c]),
            '\n' => quoted.push_str("\\n"),
            '\r' => quoted.push_str("\\r"),
            _ => quoted.push(c),
        }
    }
    quoted + "'"
}
