//! Finds the plan in a reply: fenced blocks first, and steps with tools before plain lists.

use super::scan::is_fence;
use super::{Format, Reading, json, lines, lists, llmcompiler, rewoo, scan};
use crate::data::{Cursor, ParseError, Set, Span, closing_quotes, is_space, is_word_char, limits};
use crate::plan::reference::letters_of;

/// Each failure costs a pass over the text, so this bound keeps the search linear.
const MOST_FAILURES: usize = 16;

#[derive(Default)]
struct Search {
    /// At most two: the plan, and the proof of a second.
    plans: Vec<Reading>,
    list: Option<Reading>,
    /// The first block that looked like a plan and could not be read.
    broken: Option<ParseError>,
    failures: usize,
    ids: Set,
    /// Where the first plan stands.
    span: Span,
}

/// `strict` is why the text is not valid in our notations.
pub(super) fn search(text: &str, strict: ParseError) -> Result<Reading, ParseError> {
    let (regions, mut search) = (regions(text), Search::default());
    let in_turn = || {
        [true, false].into_iter().flat_map(|wanted| {
            regions
                .iter()
                .filter(move |(_, is_fenced)| *is_fenced == wanted)
        })
    };
    let cursor = |span: Span| Cursor {
        text: &text[..span.end],
        at: span.start,
        liberties: Vec::new(),
        allows_long_values: false,
        skips_marks: true,
    };
    in_turn().for_each(|(span, _)| search.region(cursor(*span)));
    if search.plans.is_empty() && search.broken.is_none() && search.failures < MOST_FAILURES {
        // A list may have code blocks between its items, or stand in one itself.
        let whole = Span::new(regions[0].0.start, text.len());
        let fenced = regions
            .iter()
            .filter(|(_, is_fenced)| *is_fenced)
            .map(|(span, _)| (*span, true));
        let candidates = [(whole, false)]
            .into_iter()
            .chain(fenced)
            .chain([(whole, true)]);
        let mut lists = candidates.filter_map(|(span, allows_bullets)| {
            Some((lists::read(cursor(span), allows_bullets).transpose()?, span))
        });
        match lists.next() {
            Some((list, span)) => (search.plans, search.span) = (vec![list?], span),
            None => search.plans.extend(search.list.take()),
        }
        search.plans.extend(
            lists
                .find(|(_, span)| *span != whole)
                .map(|_| Reading::default()),
        );
    }
    let has_second = search.plans.len() > 1;
    let Some(mut reading) = search.plans.into_iter().next() else {
        let start = text.len() - text.trim_start_matches(is_space).len();
        let is_prose = scan::is_prose(&text[start..])
            && !text[start..].starts_with(['[', '{'])
            && !text.contains('=')
            || regions.len() > 1;
        let nothing = || {
            ParseError::at(
                text,
                Span::new(start, start),
                "No plan was found in this text. Write steps such as E1 = tool('argument'), or paste a model's plan.",
            )
        };
        return Err(search
            .broken
            .unwrap_or_else(|| if is_prose { nothing() } else { strict }));
    };
    if text[..search.span.start].contains("```")
        || regions
            .iter()
            .any(|(span, is_fenced)| *is_fenced && span.range().contains(&search.span.start))
    {
        reading.note("Read from inside the code fence.");
    }
    let is_worded = |part: &str| {
        part.lines()
            .any(|line| !is_fence(line) && scan::has_words(line))
    };
    if is_worded(&text[..search.span.start]) || is_worded(&text[search.span.end..]) {
        reading.note(scan::IGNORED);
    }
    if has_second {
        reading.note(scan::SECOND_PLAN);
    }
    if let Some(error) = search.broken {
        reading.note(&format!("Skipped a block that cannot be read. {error}"));
    }
    Ok(reading)
}

/// The stretches between fence lines, and whether each is inside a fence. A model's thinking, drafts and all, is left out.
fn regions(text: &str) -> Vec<(Span, bool)> {
    let reply = text.find("</think>").map_or(0, |at| at + "</think>".len());
    let (mut found, mut start, mut at) = (Vec::new(), reply, reply);
    for line in text[reply..].split_inclusive(['\n', '\r']) {
        if is_fence(line) {
            found.push((Span::new(start, at), found.len() % 2 == 1));
            start = at + line.len();
        }
        at += line.len();
    }
    found.push((Span::new(start, text.len()), found.len() % 2 == 1));
    found
}

impl Search {
    fn is_over(&self) -> bool {
        self.plans.len() > 1 || self.failures >= MOST_FAILURES
    }

    fn keep(&mut self, result: Result<Reading, ParseError>, span: Span) {
        match result {
            // One plan may be spread over several blocks.
            Ok(reading)
                if self
                    .plans
                    .first()
                    .is_some_and(|first| continues(first, &reading, &self.ids)) =>
            {
                self.ids
                    .extend(reading.plan.steps.iter().map(|step| step.id.clone()));
                self.plans[0].plan.steps.extend(reading.plan.steps);
                self.plans[0].opening = None;
                self.plans[0].note("Joined blocks whose ids carry on from one another.");
            }
            Ok(reading) => {
                self.ids
                    .extend(reading.plan.steps.iter().map(|step| step.id.clone()));
                self.span = if self.plans.is_empty() {
                    span
                } else {
                    self.span
                };
                self.plans.push(reading);
            }
            Err(error) => {
                self.failures += 1;
                self.broken.get_or_insert(error);
            }
        }
    }

    fn region(&mut self, mut cursor: Cursor) {
        let (whole, mut numbering) = (cursor.clone(), cursor.clone());
        while cursor.peek().is_some() && !self.is_over() {
            cursor.take_while(is_space);
            cursor.skip_blanks();
            let mut end = cursor.clone();
            if !end
                .take_while(|c| !matches!(c, '\n' | '\r'))
                .bytes()
                .any(|byte| b"01=([{".contains(&byte))
            {
                cursor = end;
                continue;
            }
            if matches!(scan::skip_number(&mut cursor.clone()), Some("0" | "1")) {
                numbering = cursor.clone();
            }
            let from_here = |start: &Cursor| Span::new(start.at, whole.text.len());
            if llmcompiler::starts(cursor.clone()) {
                return self.keep(llmcompiler::read(numbering.clone()), from_here(&numbering));
            } else if lines::starts(cursor.clone()) {
                return self.keep(lines::read(whole.clone(), true), from_here(&whole));
            } else if json_start(&cursor.text[cursor.at..end.at]).is_none_or(|at| at > 0)
                && rewoo::starts(Cursor {
                    text: &cursor.text[..end.at],
                    ..cursor.clone()
                })
            {
                return self.keep(rewoo::read(whole.clone()), from_here(&whole));
            }
            while let Some(offset) = cursor
                .text
                .get(cursor.at..end.at)
                .and_then(json_start)
                .filter(|_| !self.is_over())
            {
                cursor.at += offset;
                self.json(&mut cursor);
            }
            if cursor.at <= end.at {
                scan::next_line(&mut cursor);
            }
        }
    }

    fn json(&mut self, cursor: &mut Cursor) {
        let (start, mut inner) = (
            cursor.at,
            Cursor {
                liberties: Vec::new(),
                ..cursor.clone()
            },
        );
        if !looks_like_json(cursor.rest()) {
            cursor.at += 1;
            return;
        }
        let document = match json::values(&mut inner) {
            Ok(document) => document,
            Err(error) => {
                cursor.at = start + broken_length(cursor.rest());
                let block = cursor.text[start..cursor.at].to_ascii_lowercase();
                let is_plan = ["tool", "task", "step", "plan", "content", "name", "\"id\""]
                    .iter()
                    .any(|key| block.contains(key));
                return if is_plan || cursor.peek().is_none() {
                    self.keep(Err(error), Span::default())
                } else {
                    self.failures += 1
                };
            }
        };
        cursor.at = inner.at;
        // After a broken block, a lone step may be a piece of it.
        if !json::holds_steps(&document) || self.broken.is_some() && json::is_lone_step(&document) {
            return;
        }
        match json::read(&inner, &document) {
            Ok(list) if list.format == Format::StepList && document.get("0").is_some() => {
                self.span = if self.plans.is_empty() && self.list.is_none() {
                    document.span
                } else {
                    self.span
                };
                self.list.get_or_insert(list);
            }
            result => self.keep(result, document.span),
        }
    }
}

/// Whether `next` is the rest of `first`: the same format, and new ids of the same kind.
fn continues(first: &Reading, next: &Reading, ids: &Set) -> bool {
    let (steps, more) = (&first.plan.steps, &next.plan.steps);
    let is_alike = steps
        .last()
        .zip(more.first())
        .is_some_and(|(last, new)| letters_of(&last.id) == letters_of(&new.id));
    first.format == next.format
        && is_alike
        && steps.len() + more.len() <= limits::STEPS
        && more.iter().all(|step| !ids.contains(&step.id))
}

/// The first opening bracket in a line, or the quote before it if the line is JSON in a string.
fn json_start(line: &str) -> Option<usize> {
    if line.starts_with("\"[") || line.starts_with("\"{") {
        Some(0)
    } else {
        line.find(['[', '{'])
    }
}

fn looks_like_json(text: &str) -> bool {
    let inside = text[1..].trim_start_matches(|c| is_space(c) || c == '*');
    let is_key = || inside.trim_start_matches(is_word_char).starts_with(':');
    inside.starts_with(|c| closing_quotes(c).is_some() || matches!(c, '{' | '/'))
        || text.starts_with('"')
        || text.starts_with('{') && is_key()
}

/// A broken block runs to its closing bracket, or to a bracket that starts a line after prose.
fn broken_length(text: &str) -> usize {
    let end = scan::closing(text, true)
        .filter(|_| !text.starts_with('"'))
        .map_or(text.len(), |end| end + 1);
    let (mut at, mut is_after_prose) = (0, false);
    for line in text[..end].split_inclusive('\n') {
        if is_after_prose && line.starts_with(['[', '{']) {
            return at;
        }
        if !line.trim().is_empty() {
            is_after_prose = line.starts_with(char::is_alphabetic)
                && !line.trim_end().ends_with([',', '[', '{']);
        }
        at += line.len();
    }
    end
}
