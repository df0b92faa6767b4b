//! Text inside the steps that seems to tie two steps together, and was not read as doing so.

use super::mentions::{self, Relation};
use super::names::{Names, after_step_word};
use super::placeholders::{CONTAINERS, RESULTS, without_result_words};
use super::reading::OtherKey;
use super::scan::{self, is_latin};
use super::{Format, Reading, keys, numerals, stated};
use crate::data::{Span, Text, Value};
use crate::plan::{Plan, Step, Unread, UnreadKind, reference};
use rustc_hash::FxHashSet;
use std::cell::OnceCell;

/// How much of a suspect is quoted, and how far into a step's text it is looked for, in bytes.
const LONGEST_QUOTE: usize = 80;
const LONGEST_SEARCH: usize = 4096;

pub(super) fn raise(text: &str, reading: &mut Reading, names: &Names) {
    let audit = Audit::new(&reading.plan, names);
    let mut found = Vec::new();
    for (position, step) in reading.plan.steps.iter().enumerate() {
        let mut suspect = None;
        step.visit_texts(&mut |argument| {
            suspect = suspect.or_else(|| audit.reference(position, argument))
        });
        let pointer = || {
            step.args
                .iter()
                .find_map(|arg| audit.pointer(position, arg.name.as_ref(), &arg.value))
        };
        if let Some(quote) = suspect.or_else(pointer) {
            found.push(within_step(text, step, quote, UnreadKind::Reference));
        }
        if reading.format == Format::LlmCompiler
            && let Some(call) = step.args.iter().find_map(|arg| inner_call(&arg.value))
        {
            found.push(within_step(text, step, call, UnreadKind::InnerSteps));
        }
        // In ReWOO's grammar, the sentence holds no references.
        if let Some(purpose) = step
            .purpose
            .as_deref()
            .filter(|_| reading.format != Format::Rewoo)
            && let Some(quote) = audit.statement(position, purpose)
        {
            found.push(within_step(text, step, quote, UnreadKind::Dependency));
        }
    }
    for key in reading
        .other_keys
        .iter()
        .filter(|key| audit.names_a_step(key, &key.key, &key.value))
    {
        let step = key.step.and_then(|position| names.at(position));
        found.push(Unread {
            kind: UnreadKind::Key,
            span: key.span,
            text: key.written(),
            step,
        });
    }
    reading.plan.unread.extend(found);
}

fn within_step(text: &str, step: &Step, quote: &str, kind: UnreadKind) -> Unread {
    let whole = step.source.whole;
    let start = if kind == UnreadKind::Reference {
        step.source.args.start.clamp(whole.start, whole.end)
    } else {
        whole.start
    };
    let searched = &text[start..text.floor_char_boundary(whole.end.min(start + LONGEST_SEARCH))];
    let span = searched.find(quote).map_or(step.source.id, |at| {
        Span::new(start + at, start + at + quote.len())
    });
    Unread {
        kind,
        span,
        text: quote.into(),
        step: Some(step.id.clone()),
    }
}

pub(super) struct Audit<'a> {
    plan: &'a Plan,
    names: &'a Names,
    /// Each step's id with each id that it needs. Most plans raise no doubt, and never need this.
    links: OnceCell<FxHashSet<(Text, Text)>>,
}

impl<'a> Audit<'a> {
    pub fn new(plan: &'a Plan, names: &'a Names) -> Self {
        Self {
            plan,
            names,
            links: OnceCell::new(),
        }
    }

    pub fn needs(&self, step: &Text, need: &Text) -> bool {
        let links = self.links.get_or_init(|| {
            let mut links = FxHashSet::default();
            for step in &self.plan.steps {
                links.extend(
                    step.after
                        .iter()
                        .map(|need| (step.id.clone(), need.clone())),
                );
                step.visit_texts(&mut |text| {
                    for mention in reference::mentions(text, &|id| self.names.has(id)) {
                        links.insert((step.id.clone(), mention.id.into()));
                    }
                });
            }
            links
        });
        links.contains(&(step.clone(), need.clone()))
    }

    /// Whether the plan says nothing about the order of this step and that one.
    fn is_apart(&self, position: usize, other: &Text) -> bool {
        let own = &self.plan.steps[position].id;
        own != other && !self.needs(own, other) && !self.needs(other, own)
    }

    /// The first part of an argument that looks like a reference, and is none.
    fn reference<'t>(&self, position: usize, argument: &'t str) -> Option<&'t str> {
        if let Some(placeholder) = open_placeholder(argument) {
            return Some(placeholder);
        }
        let mut at = 0;
        while let Some(offset) = argument[at..].find(is_latin) {
            let start = at + offset;
            at = argument[start..]
                .find(|c| !is_latin(c))
                .map_or(argument.len(), |length| start + length);
            if self.is_suspect(
                position,
                &argument[..start],
                &argument[start..at],
                &argument[at..],
            ) {
                return Some(phrase_around(argument, start, at));
            }
        }
        None
    }

    fn is_suspect(&self, position: usize, before: &str, word: &str, after: &str) -> bool {
        let step = &self.plan.steps[position];
        let other = |name: &str| self.names.find(name, position).filter(|id| *id != step.id);
        if let Some(before) = before.strip_suffix('#') {
            // Our own sign, before a name that is not the id.
            let is_read = self.names.has(word)
                || after.starts_with(['-', '.']) && self.is_read_reference(word, after);
            return !is_read
                && !before.ends_with('\\')
                && !word.starts_with(|c: char| c.is_ascii_digit())
                && other(word).is_some();
        }
        if before.ends_with("#{") || before.ends_with(['.', '-', '/']) {
            return false;
        }
        let has_sign = before.ends_with(['$', '{', '<', '@', '%'])
            && !before[..before.len() - 1].ends_with(is_latin)
            || before.ends_with("[[");
        let has_result = after
            .strip_prefix('.')
            .is_some_and(|field| RESULTS.iter().any(|word| field.starts_with(word)));
        if word.bytes().all(|byte| byte.is_ascii_digit()) {
            // "Under $2" and "x <3" are no references.
            let is_closed = after.starts_with(['}', '>', ']', '%']) || before.ends_with('@');
            let is_operand = before.strip_suffix('$').is_some_and(|before| {
                !before.trim_end().ends_with(is_latin)
                    && !scan::continues_a_number(after)
                    && !after.starts_with('-')
            });
            return (has_result || has_sign && (is_closed || is_operand)) && other(word).is_some();
        }
        // HuggingGPT's and TaskBench's signs, mistyped.
        if word.starts_with("GENERATED")
            || after
                .strip_prefix(">-")
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        {
            return true;
        }
        if CONTAINERS.contains(&word)
            && after
                .strip_prefix('[')
                .is_some_and(|index| index.starts_with(|c: char| c.is_ascii_digit()))
        {
            return position > 0;
        }
        let is_numbered = word.ends_with(|c: char| c.is_ascii_digit());
        if has_sign || has_result {
            let word = word.to_lowercase();
            let is_telling = ["prev", "result", "output", "step", "generated", "node"]
                .iter()
                .any(|part| word.contains(part));
            let is_a_path = before.ends_with('$')
                && (after.starts_with('$')
                    || after
                        .strip_prefix('.')
                        .is_some_and(|field| field.starts_with(char::is_alphabetic)));
            return is_telling
                || is_a_path
                || has_result
                || other(&word).is_some()
                || self.names.is_shaped_like_an_id(&word) && is_numbered;
        }
        let named = if is_numbered || word.contains('_') {
            other(word).or_else(|| other(without_result_words(word)))
        } else if after_step_word(word) == Some("") {
            numerals::digits(after.trim_start_matches([' ', '-']))
                .and_then(|(number, _)| self.names.numbered(&number))
        } else if word.eq_ignore_ascii_case("previous") {
            let is_about_a_step = ["step", "task"]
                .iter()
                .chain(&RESULTS)
                .any(|noun| after.trim_start().starts_with(noun));
            position
                .checked_sub(1)
                .and_then(|position| self.names.at(position))
                .filter(|_| is_about_a_step)
        } else if before.is_empty() && after.is_empty() && word.len() > 1
            || RESULTS
                .iter()
                .any(|noun| before.ends_with(&format!("{noun} of ")))
        {
            other(word)
        } else {
            None
        };
        named.is_some_and(|id| self.is_apart(position, &id))
    }

    fn is_read_reference(&self, word: &str, after: &str) -> bool {
        let written = format!(
            "#{word}{}",
            &after[..after.floor_char_boundary(LONGEST_QUOTE)]
        );
        reference::mentions(&written, &|id| self.names.has(id))
            .first()
            .is_some_and(|mention| self.names.has(mention.id))
    }

    /// The first part of a sentence that names a step to which this one has no link, or a dependency that is no step.
    fn statement<'t>(&self, position: usize, sentence: &'t str) -> Option<&'t str> {
        let found = mentions::find(sentence, self.names, position);
        let is_open = |mention: &&mentions::Mention| {
            let is_apart = |id: &Text| {
                (self.names.has(id) || mention.relation != Relation::Unknown)
                    && self.is_apart(position, id)
            };
            mention.relation != Relation::Beside
                && (mention.ids.is_empty() || mention.ids.iter().any(is_apart))
        };
        if let Some(mention) = found.iter().find(is_open) {
            return Some(&sentence[mention.span.range()]);
        }
        let titled = sentence
            .split_once("(after ")
            .and_then(|(_, rest)| rest.split(')').next());
        if let Some(title) = titled.filter(|title| {
            self.names
                .titled(title)
                .is_some_and(|id| self.is_apart(position, &id))
        }) {
            return Some(title);
        }
        let at = scan::dependency_cue(sentence)
            .filter(|_| found.is_empty() && !self.plan.steps[position].source.lists_dependencies)?;
        let rest = &sentence[at..sentence.floor_char_boundary(at + LONGEST_QUOTE)];
        rest.split([')', ';', '.']).next()
    }

    /// In text that is not an argument, even our own `#` is not read.
    fn has_open_reference(&self, position: usize, text: &str) -> bool {
        let ours = reference::mentions(text, &|id| self.names.has(id));
        self.reference(position, text).is_some()
            || ours.iter().any(|mention| {
                self.names.has(mention.id) && self.is_apart(position, &mention.id.into())
            })
    }

    /// A key inside an argument that says its value is a step, as in `{"from_step": 1}`.
    fn pointer<'v>(
        &self,
        position: usize,
        key: Option<&'v Text>,
        value: &'v Value,
    ) -> Option<&'v str> {
        match value {
            Value::List(items) => items
                .iter()
                .find_map(|item| self.pointer(position, key, item)),
            Value::Object(fields) => fields
                .iter()
                .find_map(|(key, field)| self.pointer(position, Some(key), field)),
            _ => {
                let key = key?;
                let spelling = keys::spelling(key);
                let says_so = keys::is_needs(&spelling)
                    || spelling != "step"
                        && ["ref", "step", "stepid", "node"]
                            .iter()
                            .any(|end| spelling.ends_with(end));
                if !says_so {
                    return None;
                }
                let other = self.names.find(&value.plain(), position)?;
                self.is_apart(position, &other).then_some(&**key)
            }
        }
    }

    /// `key` is the innermost key above `value`.
    fn names_a_step(&self, owner: &OtherKey, key: &str, value: &Value) -> bool {
        let from = owner.step.unwrap_or(self.plan.steps.len());
        let is_open = |id: &Text| {
            self.names.has(id)
                && owner
                    .step
                    .is_none_or(|position| self.is_apart(position, id))
        };
        match value {
            Value::Null | Value::Bool(_) => false,
            Value::List(items) => items.iter().any(|item| self.names_a_step(owner, key, item)),
            Value::Object(fields) => fields
                .iter()
                .any(|(key, field)| self.names_a_step(owner, key, field)),
            Value::Text(text)
                if text.len() <= LONGEST_QUOTE
                    && text.contains(['$', '{', '<', '#'])
                    && owner
                        .step
                        .is_some_and(|position| self.has_open_reference(position, text)) =>
            {
                true
            }
            _ if keys::is_about_the_step_itself(key) => false,
            Value::Number(_) => self
                .names
                .find(&value.plain(), from)
                .is_some_and(|id| is_open(&id)),
            Value::Text(text) => {
                let listed = stated::listed(text, self.names, from).unwrap_or_default();
                let is_mentioned = |position| {
                    mentions::find(text, self.names, position)
                        .iter()
                        .any(|mention| {
                            mention.relation != Relation::Beside && mention.ids.iter().any(is_open)
                        })
                };
                listed.iter().any(is_open)
                    || listed.is_empty() && owner.step.is_some_and(is_mentioned)
            }
        }
    }
}

/// The tool's name, if an argument is itself a call such as `cook("rice")`.
fn inner_call(argument: &Value) -> Option<&str> {
    let (name, rest) = argument.as_text()?.split_once("(\"")?;
    (!name.is_empty() && name.chars().all(is_latin) && rest.ends_with(')')).then_some(name)
}

/// A `{{…}}` that named no step.
fn open_placeholder(argument: &str) -> Option<&str> {
    let rest = &argument[argument.find("{{")?..];
    let end = rest[..rest.floor_char_boundary(LONGEST_QUOTE)].find("}}")?;
    Some(&rest[..end + 2])
}

/// A word with the signs around it, and what they enclose.
fn phrase_around(text: &str, start: usize, end: usize) -> &str {
    let first = text[..start]
        .trim_end_matches(['$', '{', '<', '@', '%', '[', '#'])
        .len();
    let rest = &text[end..text.floor_char_boundary(end + LONGEST_QUOTE)];
    let length = match rest
        .find(['}', '>'])
        .filter(|_| text[first..start].contains(['{', '<']))
    {
        Some(close) => close + 1,
        None if first == start
            && rest.starts_with(' ')
            && !text[start..end].ends_with(|c: char| c.is_ascii_digit()) =>
        {
            1 + rest[1..].find(|c| !is_latin(c)).unwrap_or(rest.len() - 1)
        }
        None => rest
            .find(|c| !is_latin(c) && c != '.')
            .unwrap_or(rest.len()),
    };
    &text[first..end + length]
}
