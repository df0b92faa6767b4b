//! What could come next at the caret, in the line notation: a tool, a record's key or a reference.

use crate::playground::session::PlanText;
use engine::data::words::clip;
use engine::data::{Span, is_word_char};
use engine::plan::Step;
use engine::world::{Kind, REPLACED_BY, Tool, retirement};

const MOST_SUGGESTIONS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Completion {
    /// The word that a suggestion replaces.
    pub word: Span,
    pub suggestions: Vec<Suggestion>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub name: String,
    pub about: String,
    /// What is inserted after the name, before and after the caret.
    pub suffix: (&'static str, &'static str),
}

impl Completion {
    /// The new text, and where the caret goes in it.
    pub fn accept(&self, text: &str, suggestion: &Suggestion) -> (String, usize) {
        let head = [
            &text[..self.word.start],
            &suggestion.name,
            suggestion.suffix.0,
        ]
        .concat();
        (
            [&head, suggestion.suffix.1, &text[self.word.end..]].concat(),
            head.len(),
        )
    }
}

/// `caret` is a byte offset into the plan's text, which need not be readable.
pub fn complete(plan: &PlanText, caret: usize) -> Option<Completion> {
    let (before, after) = plan.text().split_at_checked(caret)?;
    let line = before.rsplit(['\n', '|']).next()?;
    let is_in_name = |c: char| is_word_char(c) || c == '-';
    let lead = line.trim_end_matches(is_in_name);
    let typed = &line[lead.len()..];
    // After a reference, a hyphen is a minus.
    let is_a_reference = lead.ends_with(['#', '.']);
    let rest = after.trim_start_matches(|c| is_word_char(c) || c == '-' && !is_a_reference);
    let (own_id, statement) = lead
        .split_once('=')
        .filter(|(id, _)| id.trim().chars().all(is_in_name))?;
    let is_quoted = statement.matches(['\'', '"']).count() % 2 == 1;
    let other_steps = plan
        .plan()
        .steps
        .iter()
        .filter(|step| *step.id != *own_id.trim());

    let mut suggestions: Vec<Suggestion> = if statement.trim().is_empty() {
        plan.scenario
            .tools
            .iter()
            .map(|(name, tool)| tool_call(name, tool, rest.starts_with('(')))
            .collect()
    } else if statement.ends_with('#') || !is_quoted && awaits_a_step(statement) {
        other_steps.map(|step| step_id(step)).collect()
    } else if let Some(id) = referred_step(statement) {
        result_fields(plan, id)
    } else if is_quoted && statement.ends_with(['\'', '"']) && takes_a_key(plan, statement) {
        record_keys(plan)
    } else {
        return None;
    };

    let wanted = typed.to_lowercase();
    suggestions.retain(|suggestion| suggestion.name.to_lowercase().contains(&wanted));
    suggestions.sort_by_cached_key(|suggestion| {
        usize::from(!suggestion.name.to_lowercase().starts_with(&wanted))
    });
    suggestions.truncate(MOST_SUGGESTIONS);
    let word = Span::new(caret - typed.len(), plan.text().len() - rest.len());
    // A finished word needs no help, and Enter after it must start a new line.
    let is_finished = suggestions
        .iter()
        .any(|suggestion| suggestion.name == plan.text()[word.range()]);
    (!suggestions.is_empty() && !is_finished).then_some(Completion { word, suggestions })
}

/// Whether typing this at the caret would only double a closing quote or bracket that is already there.
pub fn passes_over(text: &str, caret: usize, typed: &str) -> bool {
    let Some((before, after)) = text
        .split_at_checked(caret)
        .filter(|(_, after)| after.starts_with(typed))
    else {
        return false;
    };
    let (before, after) = (
        before.rsplit('\n').next().unwrap_or_default(),
        after.lines().next().unwrap_or_default(),
    );
    let count = |mark: &str| before.matches(mark).count() + after.matches(mark).count();
    let is_quoted = before.matches('\'').count() % 2 == 1;
    match typed {
        "'" => is_quoted && count("'") % 2 == 0 && !before.ends_with('\\'),
        ")" => !is_quoted && count("(") == count(")"),
        _ => false,
    }
}

fn plain(name: &str, about: String) -> Suggestion {
    Suggestion {
        name: name.into(),
        about: clip(&about, 80),
        suffix: ("", ""),
    }
}

fn tool_call(name: &str, tool: &Tool, has_brackets: bool) -> Suggestion {
    let suffix = match tool.parameters()[..] {
        _ if has_brackets => ("", ""),
        [] => ("()", ""),
        _ => ("('", "')"),
    };
    Suggestion {
        suffix,
        ..plain(name, tool.about.to_string())
    }
}

fn step_id(step: &Step) -> Suggestion {
    plain(
        &step.id,
        step.tool
            .as_deref()
            .or(step.purpose.as_deref())
            .unwrap_or_default()
            .into(),
    )
}

/// After `after`, or after a comma in its list.
fn awaits_a_step(statement: &str) -> bool {
    statement
        .rsplit_once(" after ")
        .is_some_and(|(_, listed)| listed.trim().is_empty() || listed.trim_end().ends_with(','))
}

/// The `E1` of a statement that ends in `#E1.`.
fn referred_step(statement: &str) -> Option<&str> {
    let (_, id) = statement.strip_suffix('.')?.rsplit_once('#')?;
    id.chars().all(is_word_char).then_some(id)
}

fn result_fields(plan: &PlanText, id: &str) -> Vec<Suggestion> {
    let step = plan
        .checked
        .graph
        .position(id)
        .map(|index| &plan.plan().steps[index]);
    let tool = step.and_then(|step| plan.scenario.tools.get(step.tool_name()));
    let fields = match tool.map(Tool::kind) {
        Some(Kind::Status) => vec!["status".into(), REPLACED_BY.into()],
        Some(Kind::Read(fields)) => fields.to_vec(),
        _ => Vec::new(),
    };
    fields
        .iter()
        .map(|field| plain(field, format!("a field of {id}")))
        .collect()
}

fn takes_a_key(plan: &PlanText, statement: &str) -> bool {
    let Some((name, arguments)) = statement.split_once('(') else {
        return false;
    };
    let kind = plan.scenario.tools.get(name.trim()).map(Tool::kind);
    matches!(kind, Some(Kind::Status | Kind::Read(_) | Kind::Write))
        && !arguments.contains([',', ')'])
}

fn record_keys(plan: &PlanText) -> Vec<Suggestion> {
    let (records, words) = (&plan.scenario.records, &plan.scenario.words);
    let state = |record| {
        if retirement(record).is_some() {
            &words.retired
        } else {
            &words.live
        }
    };
    records
        .iter()
        .map(|(key, record)| plain(key, state(record).to_string()))
        .collect()
}
