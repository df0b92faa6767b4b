//! Sorts the text that no reader took into chat around the plan, dependencies in words, and what was not read.

use super::doubts::Audit;
use super::markdown::{Marker, is_a_steps_field};
use super::names::{Names, after_step_word};
use super::reading::lines_in;
use super::scan::{is_tag, line_breaks};
use super::stated::Links;
use super::{Format, Reading, keys, mentions, scan};
use crate::data::{Span, Text, is_space};
use crate::plan::{UnreadKind, reference::letters_of};

const ORDER_WORDS: [&str; 11] = [
    "before", "after", "depend", "block", "requir", "wait", "→", "->", "依赖", "依存", "后",
];

pub(super) fn account(text: &str, reading: &mut Reading, names: &Names) {
    let lines: Vec<Span> = reading
        .gaps(text.len())
        .into_iter()
        .flat_map(|gap| lines_in(text, gap))
        .collect();
    let audit = Audit::new(&reading.plan, names);
    let sorter = Sorter {
        text,
        reading,
        names,
        audit,
        extent: reading.extent(),
    };
    let sorted: Vec<(Span, Sort)> = lines
        .into_iter()
        .map(|line| (line, sorter.sort(line)))
        .collect();
    let (mut links, mut passages) = (Links::default(), Vec::<(Span, UnreadKind)>::new());
    for (line, sort) in sorted {
        match sort {
            Sort::Markup => reading.frame(line),
            Sort::Comment => reading.comments.push(line),
            Sort::Chat => reading.note(scan::IGNORED),
            Sort::Links(more) => {
                links.extend(more);
                reading.also_read.push(line);
            }
            Sort::Unread(kind) => match passages.last_mut() {
                Some((last, same))
                    if *same == kind && !scan::has_words(&text[last.end..line.start]) =>
                {
                    last.end = line.end
                }
                _ => passages.push((line, kind)),
            },
        }
    }
    links.add_where(reading, |_| true);
    for (span, kind) in passages {
        reading.leave_unread(text, span, kind, None);
    }
}

enum Sort {
    /// Fences, bullets and the like, which say nothing.
    Markup,
    Comment,
    Chat,
    Links(Links),
    Unread(UnreadKind),
}

struct Sorter<'a> {
    text: &'a str,
    reading: &'a Reading,
    names: &'a Names,
    audit: Audit<'a>,
    extent: Span,
}

impl Sorter<'_> {
    fn sort(&self, span: Span) -> Sort {
        let line = &self.text[span.range()];
        let marker = Marker::read(line, line.starts_with('#'));
        let steps = &self.reading.plan.steps.raw;
        let next = steps.partition_point(|step| step.source.whole.start < span.end);
        let breaks_to_next = steps
            .get(next)
            .map(|step| line_breaks(self.text, span.end, step.source.whole.start));
        let breaks_from_last = next
            .checked_sub(1)
            .map(|last| line_breaks(self.text, steps[last].source.whole.end, span.start));
        let is_a_label = breaks_to_next == Some(0)
            && (!scan::has_words(marker.rest) || span.end <= self.extent.start || is_label(line));
        if !scan::has_words(line) || scan::is_fence(line) || is_tag(line) {
            return Sort::Markup;
        } else if line.starts_with("<!--") && line.ends_with("-->") {
            return Sort::Comment;
        } else if is_a_label {
            return if scan::has_words(marker.rest) {
                Sort::Chat
            } else {
                Sort::Markup
            };
        }
        let is_among = self.extent.start < span.start && span.start < self.extent.end;
        let owner = next
            .checked_sub(1)
            .filter(|_| is_among || breaks_from_last <= Some(1));
        if let Some(sort) = owner.and_then(|owner| self.clause(marker.rest, owner)) {
            return sort;
        }
        let touches = [breaks_to_next, breaks_from_last]
            .iter()
            .flatten()
            .any(|&breaks| breaks <= 1);
        let is_a_field = is_a_steps_field(marker.rest) && !marker.rest.ends_with(':');
        if is_a_field || self.resembles_a_step(line, &marker, touches) {
            return Sort::Unread(UnreadKind::Lines);
        }
        match self.statement(line, &marker) {
            Some(sort) => sort,
            None if is_among
                && !is_label(line)
                && marker.number.is_none() | scan::has_words(marker.rest) =>
            {
                Sort::Unread(UnreadKind::Lines)
            }
            None if breaks_from_last == Some(0) && !self.is_a_document() => {
                Sort::Unread(UnreadKind::Lines)
            }
            None if touches
                && (!self.is_a_document() || self.reading.format == Format::Yaml)
                && !self.is_chat(line, span) =>
            {
                Sort::Unread(UnreadKind::Lines)
            }
            None => Sort::Chat,
        }
    }

    /// For a line that touches the first or the last step: a label, a sentence or, above the steps, a title.
    fn is_chat(&self, line: &str, span: Span) -> bool {
        let first = &self.reading.plan.steps.raw[0].id;
        let has_lost_its_first = first[letters_of(first).len()..].parse() == Ok(2);
        let is_a_title = span.end <= self.extent.start
            && !has_lost_its_first
            && line.starts_with(char::is_alphabetic)
            && !line.contains(|c: char| c.is_ascii_digit());
        is_label(line)
            || is_a_title
            || line
                .trim_end_matches(['*', '"'])
                .ends_with(['.', '!', '?', ':', '。', '！', '？', '：'])
    }

    /// Its brackets or its indentation show where it ends.
    fn is_a_document(&self) -> bool {
        matches!(
            self.reading.format,
            Format::Json | Format::Yaml | Format::HuggingGpt | Format::TaskBench | Format::Nestful
        ) || self
            .reading
            .frames
            .iter()
            .take(1)
            .any(|frame| frame.start < self.extent.start && frame.end > self.extent.end)
    }

    /// Words right after a step that say what it waits for, and no more: "(depends on 1)", "After: step 2".
    fn clause(&self, line: &str, owner: usize) -> Option<Sort> {
        let mut links = Links::default();
        let found = mentions::find(line, self.names, owner);
        let (Some(first), Some(last)) = (found.first(), found.last()) else {
            let (key, value) = line.split_once([':', '：'])?;
            return (keys::is_needs(&keys::spelling(key)) && keys::means_none(value))
                .then_some(Sort::Markup);
        };
        let is_all = mentions::is_only_a_cue(&line[..first.span.start])
            && !scan::has_words(&line[last.span.end..]);
        let is_understood = links
            .read(line, self.names, owner, self.names.at(owner))
            .is_empty();
        (is_all && is_understood && !links.is_empty()).then_some(Sort::Links(links))
    }

    /// A sentence anywhere that relates steps to each other: "T008 blocks T009".
    fn statement(&self, line: &str, marker: &Marker) -> Option<Sort> {
        let mut links = Links::default();
        let unknown = links.read(line, self.names, 0, None);
        let lower = line.to_lowercase();
        let is_new = |(step, need): &(Text, Text)| !self.audit.needs(step, need);
        let can_add = |(step, _): &(Text, Text)| self.names.has(step) && !self.is_a_document();
        if !unknown.is_empty() && ORDER_WORDS.iter().any(|word| lower.contains(word))
            || links
                .pairs()
                .iter()
                .any(|pair| is_new(pair) && !can_add(pair))
        {
            Some(Sort::Unread(UnreadKind::Dependency))
        } else if links.pairs().iter().any(is_new) {
            Some(Sort::Links(links))
        } else {
            let is_about_steps = marker.is_any()
                || ["step", "task", "phase"]
                    .iter()
                    .any(|word| lower.contains(word));
            (links.is_empty() && is_about_steps && scan::dependency_cue(line).is_some())
                .then_some(Sort::Unread(UnreadKind::Dependency))
        }
    }

    /// A step that was mistyped, or written in another way than the rest.
    fn resembles_a_step(&self, line: &str, marker: &Marker, touches: bool) -> bool {
        let start = marker.rest.trim_start_matches(['#', '$', '*', '`', '\\']);
        let word = &start[..start.find(|c| !scan::is_latin(c)).unwrap_or(start.len())];
        let is_next = |number: &str| {
            number
                .parse()
                .is_ok_and(|number: usize| number <= self.reading.plan.steps.len() + 2)
        };
        let has_new_id = self.names.is_shaped_like_an_id(word)
            && !self.names.has(word)
            && (word.parse::<u64>().is_err() || is_next(word) && !marker.is_any());
        let has_new_number = marker.number.as_ref().is_some_and(|number| {
            self.names
                .find(number, 0)
                .or(self.names.numbered(number))
                .is_none()
                && marker.word.is_some()
        });
        let has_call = line.contains('=')
            || line
                .match_indices(['(', '['])
                .any(|(at, _)| line[..at].ends_with(scan::is_latin));
        let is_like_its_neighbours = touches
            && !self.is_a_document()
            && !is_label(line)
            && (marker.is_any()
                || has_call && line.split(' ').count() < 8
                || !line.starts_with(char::is_alphabetic) && line.contains(['[', ']']));
        has_new_id
            || has_new_number
            || is_like_its_neighbours
            || carries_on(line)
            || self.is_a_sibling_heading(line)
            || line.contains("\"tool\"")
    }

    /// Where the steps are headings, another of their level with a number in it.
    fn is_a_sibling_heading(&self, line: &str) -> bool {
        let level = |text: &str| text.bytes().take_while(|&byte| byte == b'#').count();
        let first = &self.text[self.extent.start..];
        level(first) > 0
            && first[level(first)..].starts_with(' ')
            && level(line) == level(first)
            && (line.contains(|c: char| c.is_ascii_digit())
                || after_step_word(line.trim_start_matches(['#', ' ']))
                    .is_some_and(|rest| rest.starts_with(' ')))
    }
}

/// "Finally, serve it." is one more step. "Finally, let me know" is not.
fn carries_on(line: &str) -> bool {
    let rest = [
        "First, ",
        "Then, ",
        "Next, ",
        "Finally, ",
        "Lastly, ",
        "Afterwards, ",
        "After that, ",
    ]
    .iter()
    .find_map(|word| line.strip_prefix(word));
    rest.is_some_and(|rest| {
        !rest.ends_with(':')
            && ![
                "let ", "I ", "I'", "we ", "it ", "the ", "note ", "please ", "a ",
            ]
            .iter()
            .any(|start| rest.starts_with(start))
    })
}

/// A heading, a line in bold, or a few words that lead in to what follows.
fn is_label(line: &str) -> bool {
    let is_heading = line.trim_start_matches('#').starts_with(' ') && line.starts_with('#');
    let is_bold = line.starts_with("**")
        && line.trim_end_matches(':').ends_with("**")
        && line.matches("**").count() == 2;
    let leads_in =
        line.trim_end_matches('*').ends_with([':', '：']) && line.split(is_space).count() <= 4;
    is_heading || is_bold || leads_in
}
