//! Finds steps that are named in a sentence, and what the words around them say of their order.

use super::names::{Names, after_step_word, after_word};
use super::numerals::{cardinal, digits, enclosed, numeral, ordinal_step};
use super::scan::{has_words, is_latin};
use crate::data::{Span, Text, is_space};

/// So that 10,000 steps that each name a range of the others stay quick to read.
const LONGEST_RANGE: usize = 100;
/// How far back a cue may start, in bytes.
const REACH: usize = 64;

/// After these, even a bare number or word is a step.
const DEPENDS: &[&str] = &[
    "depends on",
    "depend on",
    "dependent on",
    "depends upon",
    "depends",
    "depends_on",
    "dependson",
    "dependency",
    "dependencies",
    "deps",
    "blocked by",
    "blocked on",
    "prerequisite",
    "prerequisites",
    "requires",
    "needs",
    "waits for",
    "wait for",
    "after",
    "←",
    "<-",
    "依赖",
    "依赖于",
    "依賴",
    "依存",
    "前置",
];
const USES: &[&str] = &[
    "once",
    "following",
    "follows",
    "from",
    "using",
    "use",
    "uses",
    "based on",
    "builds on",
    "result of",
    "results of",
    "output of",
    "outputs of",
    "found in",
    "identified in",
    "obtained in",
    "created in",
    "gathered in",
    "retrieved in",
    "需要",
    "根据",
    "基于",
    "使用",
    "利用",
];
const USES_BEHIND: &[&str] = &[
    "之后",
    "后",
    "完成后",
    "完成之后",
    "的结果",
    "的输出",
    "の後",
    "のあと",
    "の結果",
    "の出力",
    "に依存",
    "が完了",
    "の完了後",
    "完了後",
    "が終わ",
    "'s result",
    "'s output",
    " result",
    " output",
];
const PRECEDES: &[&str] = &[
    "before", "blocks", "prior to", "unblocks", "enables", "then", "→", "->", "-->", "=>",
];
const BESIDE: &[&str] = &[
    "parallel with",
    "parallel to",
    "alongside",
    "independent of",
    "independently of",
    "concurrently with",
    "same time as",
];
const FILLERS: &[&str] = &["the", "both", "completion of", "completing", "finishing"];
const DOUBTS: &[&str] = &[
    "not", "no", "never", "without", "unless", "cannot", "t", "if",
];
const JOINERS: &[&str] = &[
    ",", ";", "、", "，", "&", "+", "/", "and ", "和", "及", "与", "と",
];
const RANGES: &[&str] = &["..", "-", "–", "—", "~", "〜", "to ", "through "];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    /// The sentence's subject needs these steps.
    Needs,
    /// These steps need the sentence's subject.
    Precedes,
    /// It is said that there is no order.
    Beside,
    Unknown,
}

#[derive(Debug)]
pub(super) struct Mention {
    /// Within the sentence.
    pub span: Span,
    /// An id that is made like the others counts, even if no step has it.
    pub ids: Vec<Text>,
    pub relation: Relation,
}

/// `from` is the position of the step whose words these are.
pub(super) fn find(text: &str, names: &Names, from: usize) -> Vec<Mention> {
    let (mut found, mut at, mut previous) = (Vec::new(), 0, ' ');
    while let Some(first) = text[at..].chars().next() {
        let starts_a_word = first.is_alphanumeric() && !(is_latin(previous) && is_latin(first));
        let mention = starts_a_word
            .then(|| mention_at(text, at, names, from))
            .flatten();
        previous = first;
        at = mention
            .as_ref()
            .map_or(at + first.len_utf8(), |mention| mention.span.end);
        found.extend(mention);
    }
    found
}

fn mention_at(text: &str, at: usize, names: &Names, from: usize) -> Option<Mention> {
    let (ids, length, is_bare) = List { names, from }.read(&text[at..])?;
    let (before, after) = (cue_before(text, at), &text[at + length..]);
    let follows = |cues: &[&str]| cues.iter().any(|cue| ends_with_words(&before, cue));
    // "After 5 minutes" and "needs 2 eggs" name no step.
    let ends_a_phrase = !after
        .trim_start_matches(' ')
        .starts_with(|c: char| c.is_alphanumeric() || c == '%')
        && !after
            .strip_prefix([':', '.'])
            .is_some_and(|rest| rest.starts_with(char::is_numeric));
    let has_cue_behind = USES_BEHIND.iter().any(|cue| after.starts_with(cue));
    let is_bracketed = text[..at].ends_with(['(', '（']);
    if is_bare && !(follows(DEPENDS) && ends_a_phrase || is_bracketed && has_cue_behind) {
        return None;
    }
    let clause = before
        .rsplit(['.', ',', ';', '('])
        .next()
        .unwrap_or_default();
    let is_in_doubt = clause
        .split(|c: char| !c.is_alphanumeric())
        .any(|word| DOUBTS.contains(&word))
        || clause.contains(['不', '无']);
    let is_only_allowed = follows(PRECEDES)
        && clause
            .split(' ')
            .any(|word| matches!(word, "can" | "may" | "could"));
    let relation = if follows(BESIDE) || is_only_allowed {
        Relation::Beside
    } else if is_in_doubt || is_qualified(after) || ids.is_empty() {
        Relation::Unknown
    } else if follows(DEPENDS) || follows(USES) || has_cue_behind {
        Relation::Needs
    } else if follows(PRECEDES) {
        Relation::Precedes
    } else {
        Relation::Unknown
    };
    Some(Mention {
        span: Span::new(at, at + length),
        ids,
        relation,
    })
}

/// Whether what follows a mention takes it back, or makes it a step of something else.
fn is_qualified(after: &str) -> bool {
    let after = &after[..after.floor_char_boundary(REACH / 2)];
    let words = after.trim_start_matches([',', ' ']);
    ["except", "but not", "excluding", "of the ", "of your "]
        .iter()
        .any(|start| words.starts_with(start))
        && !words.starts_with("of the plan")
        || after.contains("しない")
}

/// Whether some words say that what follows them is needed, and nothing else: "(depends on", "Runs after".
pub(super) fn is_only_a_cue(words: &str) -> bool {
    const LEAD_INS: [&str; 9] = [
        "it", "this", "step", "run", "runs", "must", "only", "note", "which",
    ];
    let words = if words.len() <= REACH {
        cue_before(words, words.len())
    } else {
        return false;
    };
    let mut leads = DEPENDS
        .iter()
        .chain(USES)
        .filter_map(|cue| words.strip_suffix(cue));
    leads.any(|lead| {
        lead.split(|c: char| !c.is_alphanumeric())
            .all(|word| word.is_empty() || LEAD_INS.contains(&word))
    })
}

/// The last few words before a place, in lower case and without marks or filler.
fn cue_before(text: &str, at: usize) -> String {
    let is_mark = |c: char| is_space(c) || ":：(（[*`#_\"'".contains(c);
    let before = text[text.ceil_char_boundary(at.saturating_sub(REACH))..at].to_lowercase();
    let mut cue = before.trim_end_matches(is_mark);
    while let Some(filler) = FILLERS.iter().find(|filler| ends_with_words(cue, filler)) {
        cue = cue[..cue.len() - filler.len()].trim_end_matches(is_mark);
    }
    cue.into()
}

fn ends_with_words(text: &str, words: &str) -> bool {
    text.strip_suffix(words).is_some_and(|before| {
        !(before.ends_with(char::is_alphanumeric) && words.starts_with(is_latin))
    })
}

/// The steps in text that is nothing but a list of them, such as "Steps 1 and 2 (the lookups)".
pub(super) fn whole_list(text: &str, names: &Names, from: usize) -> Option<Vec<Text>> {
    let text = text.trim_matches(|c: char| is_space(c) || "[].。".contains(c));
    let (ids, length, _) = List { names, from }.read(text)?;
    (!ids.is_empty() && !has_words(skip_aside(&text[length..]))).then_some(ids)
}

fn after<'t>(marks: &[&str], text: &'t str) -> Option<&'t str> {
    marks
        .iter()
        .find_map(|mark| after_word(text, mark))
        .map(str::trim_start)
}

/// Skips space, marks, and a remark in brackets.
fn skip_aside(text: &str) -> &str {
    let text = text.trim_start_matches(|c: char| c == ' ' || "`*\"']".contains(c));
    let inside = text
        .strip_prefix(['(', '（'])
        .map(|rest| &rest[..rest.floor_char_boundary(2 * REACH)]);
    let is_closed = inside.is_some_and(|inside| inside.contains([')', '）']));
    let rest = is_closed.then(|| text.split_once([')', '）'])).flatten();
    rest.map_or(text, |(_, rest)| rest.trim_start_matches(' '))
}

struct List<'a> {
    names: &'a Names,
    from: usize,
}

struct Named<'t> {
    id: Text,
    rest: &'t str,
    /// A plain number or word, which is a step only where one is expected.
    is_bare: bool,
}

impl List<'_> {
    /// The ids at the start of some text, their length there, and whether the first is bare.
    /// A range that cannot be followed gives no ids.
    fn read(&self, text: &str) -> Option<(Vec<Text>, usize, bool)> {
        let Named {
            id,
            mut rest,
            is_bare,
        } = self.one(text, false)?;
        let is_worded = after_step_word(text).is_some();
        let mut ids = vec![id];
        while ids.len() <= LONGEST_RANGE {
            let ahead = skip_aside(rest);

            if let Some(last) = after(RANGES, ahead).and_then(|text| self.one(text, is_worded)) {
                let first = ids.pop()?;
                match self
                    .names
                    .span(&first, &last.id)
                    .filter(|range| range.len() <= LONGEST_RANGE)
                {
                    Some(range) => ids.extend(range.cloned()),
                    None => return Some((Vec::new(), text.len() - last.rest.len(), is_bare)),
                }
                rest = last.rest;
                continue;
            }
            let next = after(JOINERS, ahead).map(|text| after(JOINERS, text).unwrap_or(text));
            // In "after step 1, 2 eggs go in", the list ends at the comma.
            let is_followed = |named: &Named| {
                let ahead = named.rest.trim_start_matches(' ');
                named.is_bare
                    && ahead.starts_with(is_latin)
                    && after(JOINERS, ahead).or(after(RANGES, ahead)).is_none()
                    && !text.get(..5).is_some_and(|word| word.ends_with(['s', 'S']))
            };
            let Some(next) = next
                .and_then(|text| self.one(text, is_worded))
                .filter(|next| !is_followed(next))
            else {
                break;
            };
            ids.push(next.id);
            rest = next.rest;
        }
        Some((ids, text.len() - rest.len(), is_bare))
    }

    fn one<'t>(&self, text: &'t str, after_worded: bool) -> Option<Named<'t>> {
        let text = text.trim_start_matches(['#', '`', '*', '"', '\'', '[', '$']);
        if let Some(rest) = [
            "previous step",
            "the previous step",
            "上一步",
            "前のステップ",
        ]
        .iter()
        .find_map(|words| after_word(text, words))
        {
            let id = self
                .names
                .at(self.from.checked_sub(1)?)
                .filter(|_| !rest.starts_with(is_latin))?;
            return Some(Named {
                id,
                rest,
                is_bare: false,
            });
        }
        if let Some((number, rest)) = enclosed(text).or_else(|| ordinal_step(text)) {
            let id = self
                .names
                .numbered(&number)
                .unwrap_or_else(|| number.into());
            return Some(Named {
                id,
                rest,
                is_bare: false,
            });
        }
        let word = word_at(text);
        if !word.starts_with(|c: char| c.is_ascii_digit())
            && let Some(id) = self.names.find(word, self.from)
        {
            let is_bare = !word.ends_with(|c: char| c.is_ascii_digit());
            return Some(Named {
                id,
                rest: &text[word.len()..],
                is_bare,
            });
        }
        let worded = after_step_word(text)
            .map(|rest| rest.trim_start_matches([' ', '\u{a0}', '_', '-', '#']));
        let number = match worded {
            Some(rest) => numeral(rest).or_else(|| cardinal(rest)),
            None => digits(text),
        };
        if let Some((number, rest)) = number.filter(|(_, rest)| !rest.starts_with(is_latin)) {
            let is_bare = worded.is_none();
            // "1.2" is part of step 1, unless it is a step itself.
            let whole = || self.names.find(number.split_once('.')?.0, self.from);
            let id = self
                .names
                .find(&number, self.from)
                .or_else(whole)
                .or_else(|| {
                    self.names
                        .numbered(&number)
                        .filter(|_| !is_bare || after_worded)
                });
            let could_be_missing =
                !is_bare || after_worded || self.names.is_shaped_like_an_id(&number);
            let id = id.or_else(|| could_be_missing.then(|| number.into()))?;
            return Some(Named { id, rest, is_bare });
        }
        let text = worded.unwrap_or(text);
        let word = word_at(text);
        let id = self
            .names
            .find(word, self.from)
            .filter(|_| worded.is_some() && word.len() > 1)
            .or_else(|| self.names.is_shaped_like_an_id(word).then(|| word.into()))?;
        Some(Named {
            id,
            rest: &text[word.len()..],
            is_bare: false,
        })
    }
}

/// A word such as `shop_task`, `T-01` or `E1.2`, but only the first of `T01-T04`.
fn word_at(text: &str) -> &str {
    let mut end = 0;
    for (at, c) in text.char_indices().take(REACH) {
        let (is_after_digit, rest) = (
            text[..at].ends_with(|c: char| c.is_ascii_digit()),
            &text[at + c.len_utf8()..],
        );
        let joins = match c {
            '-' => !is_after_digit && rest.starts_with(is_latin),
            '.' => is_after_digit && rest.starts_with(|c: char| c.is_ascii_digit()),
            _ => is_latin(c),
        };
        if !joins {
            break;
        }
        end = at + c.len_utf8();
    }
    &text[..end]
}
