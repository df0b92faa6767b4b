//! Finds the runs in a value: bare, wrapped in a request, or in a list of runs.

use super::fields::{field, is_true, items, score, word};
use super::messages::{self, is_entry};
use super::notes::Notes;
use super::recorder::{FINDING, Recorder};
use super::run::{Format, Run, Speaker};
use super::{frameworks, reply, span, todos, traces};
use engine::data::{Node, Pace, Shape, Table, Text, words::clip};

const DEEPEST: usize = 10;
/// What stands under one of these continues the request beside it.
const RESPONSE_KEYS: [&str; 7] = [
    "response",
    "output",
    "outputs",
    "choices",
    "candidates",
    "completion",
    "result",
];
const INSTRUCTION_KEYS: [&str; 4] = [
    "system",
    "instructions",
    "systemInstruction",
    "system_instruction",
];
const NAME_KEYS: [&str; 10] = [
    "title",
    "task_id",
    "instance_id",
    "trial",
    "episode",
    "thread_id",
    "session_id",
    "sessionId",
    "run_id",
    "id",
];

struct Reader<'a> {
    notes: &'a mut Notes,
    pace: Pace<'a>,
    /// Of the text, in bytes.
    length: usize,
    /// One trace may be spread over the whole log.
    spans: Vec<&'a Node>,
}

/// A run's entries, and the objects around them, innermost first.
struct Found<'a> {
    entries: Vec<&'a Node>,
    wrappers: Vec<&'a Node>,
    name: Option<Text>,
    /// It has been put together from several lines.
    is_stream: bool,
}

pub async fn runs_in(documents: &[Node], notes: &mut Notes, pace: Pace<'_>) -> Vec<Run> {
    let mut reader = Reader {
        notes,
        pace,
        length: documents.last().map_or(0, |last| last.span.end),
        spans: Vec::new(),
    };
    let found = reader.find_in_list(documents, 0);
    let mut runs = Vec::new();
    for found in found {
        runs.extend(reader.read(found).await);
    }
    runs.extend(traces::read(&reader.spans, reader.notes, pace).await);
    runs
}

impl<'a> Reader<'a> {
    fn find(&mut self, node: &'a Node, depth: usize) -> Vec<Found<'a>> {
        match &node.shape {
            _ if depth > DEEPEST => Vec::new(),
            Shape::Object(_) if span::is_span(node) => {
                self.spans.push(node);
                Vec::new()
            }
            Shape::Object(_) if frameworks::is_run(node) => {
                let subagents =
                    self.find_in_list(items(node, &["subagent_trajectories"]), depth + 1);
                [Found::of(vec![node])]
                    .into_iter()
                    .chain(subagents)
                    .collect()
            }
            Shape::Object(fields) => self.find_in_wrapper(node, fields, depth),
            Shape::List(items) => self.find_in_list(items, depth + 1),
            Shape::Scalar(_) => Vec::new(),
        }
    }

    /// Entries that stand side by side are one run. Any other item may hold runs of its own.
    fn find_in_list(&mut self, items: &'a [Node], depth: usize) -> Vec<Found<'a>> {
        let (mut entries, mut strays, mut inner) = (Vec::new(), Vec::new(), Vec::<Found>::new());
        let spans_before = self.spans.len();
        for item in items {
            if is_entry(item) && !frameworks::is_run(item) {
                entries.push(item);
                continue;
            }
            let (spans, found) = (self.spans.len(), self.find(item, depth));
            if found.is_empty() && spans == self.spans.len() {
                if messages::has_another_role(item) {
                    entries.push(item);
                } else {
                    strays.push(item);
                }
            }
            for run in found {
                match inner.last_mut() {
                    Some(last) if run.continues(last) => last.append(run),
                    _ => inner.push(run),
                }
            }
        }
        let mut found = if entries.iter().any(|entry| is_entry(entry)) {
            threads(entries)
        } else {
            strays.extend(entries);
            Vec::new()
        };
        found.extend(inner);
        // A list with nothing of a run in it is some other field of its wrapper.
        if !found.is_empty() || self.spans.len() > spans_before {
            strays
                .into_iter()
                .for_each(|stray| self.notes.not_understood(stray, "An entry"));
        }
        found
    }

    fn find_in_wrapper(
        &mut self,
        node: &'a Node,
        fields: &'a Table<Node>,
        depth: usize,
    ) -> Vec<Found<'a>> {
        let (mut found, mut responses, mut strays) = (Vec::new(), Vec::new(), Vec::new());
        for (key, inner) in fields {
            if !RESPONSE_KEYS.contains(&&**key) {
                let runs = self.find(inner, depth + 1);
                found.extend(runs.into_iter().map(|run| (key, run)));
            } else if is_entry(inner) {
                responses.push(Found::of(vec![inner]));
            } else if let [first, others @ ..] = inner.items()
                && matches!(&**key, "choices" | "candidates")
                && is_entry(first)
            {
                responses.push(Found::of(vec![first]));
                others.iter().for_each(|other| {
                    self.notes.unread_at(
                        other.span.start,
                        "Only the first of a response's alternatives was read.".into(),
                    )
                });
            } else {
                let runs = self.find(inner, depth + 1);
                let is_text = inner.as_text().is_some() && **key != *"output";
                if runs.is_empty() && (is_text || matches!(inner.shape, Shape::Object(_))) {
                    strays.push(inner);
                }
                responses.extend(runs);
            }
        }
        if !found.is_empty() {
            strays
                .into_iter()
                .for_each(|stray| self.notes.not_understood(stray, "A response"));
        }
        let are_named_by_key =
            found.first().map(|(key, _)| key) != found.last().map(|(key, _)| key);
        let name = |(key, run): (&Text, Found<'a>)| Found {
            name: run.name.or_else(|| are_named_by_key.then(|| key.clone())),
            ..run
        };
        let mut found: Vec<Found> = found.into_iter().map(name).collect();
        match &mut found[..] {
            [request] => responses
                .into_iter()
                .for_each(|response| request.continue_with(response)),
            _ => found.extend(responses),
        }
        if let [only] = &mut found[..] {
            only.wrappers.push(node);
        }
        found
    }

    async fn read(&mut self, found: Found<'_>) -> Option<Run> {
        let Found {
            entries,
            wrappers,
            name,
            ..
        } = found;
        let mut recorder = Recorder::new(self.notes);
        let around = |names: &[&str]| {
            let requests = wrappers
                .iter()
                .filter_map(|wrapper| field(wrapper, &["request"]));
            wrappers
                .iter()
                .copied()
                .chain(requests)
                .find_map(|wrapper| field(wrapper, names))
        };
        if let Some(instructions) = around(&INSTRUCTION_KEYS) {
            recorder.say(
                Speaker::System,
                reply::text_of(field(instructions, &["parts"]).unwrap_or(instructions)),
            );
        }
        if let Some(request) = around(&["input"]).and_then(Node::as_text) {
            recorder.say(Speaker::User, request.clone());
        }
        for entry in entries {
            self.pace
                .reach(FINDING, entry.span.start, self.length)
                .await;
            if !frameworks::read(entry, &mut recorder) {
                messages::read(entry, &mut recorder);
            }
        }
        if let Some(answer) = around(&["output"]).and_then(Node::as_text) {
            recorder.say(Speaker::Agent, answer.clone());
        }
        if around(&["suite_name"]).is_some() {
            recorder.notes.saw(Format::AgentDojo);
            recorder.say(
                Speaker::System,
                around(&["error"])
                    .map(reply::error_text)
                    .unwrap_or_default(),
            );
        }
        let mut run = recorder.finish()?;
        if let Some(list) = around(&["todos"]).and_then(|list| todos::read(&list.value())) {
            run.todos = list;
        }
        let reward = around(&["reward", "score", "utility"])
            .or_else(|| around(&["reward_info"])?.get("reward"));
        run.score = run.score.or_else(|| score(reward?));
        run.name = run
            .name
            .or(name)
            .or_else(|| wrappers.iter().find_map(|wrapper| name_in(wrapper)));
        Some(run)
    }
}

impl<'a> Found<'a> {
    fn of(entries: Vec<&'a Node>) -> Self {
        Self {
            entries,
            wrappers: Vec::new(),
            name: None,
            is_stream: false,
        }
    }

    /// A stream of updates, or a chain of requests, gives a run a piece at a time.
    fn continues(&self, earlier: &Self) -> bool {
        let is_agents = messages::speaker_of(self.entries[0]) == Some(Speaker::Agent);
        let awaits_the_agent = earlier.is_stream
            && earlier
                .entries
                .last()
                .is_some_and(|last| messages::is_reply(last));
        messages::is_reply(self.entries[0]) || is_agents && awaits_the_agent
    }

    fn append(&mut self, piece: Self) {
        self.entries.extend(piece.entries);
        self.is_stream = true;
    }

    /// Some frameworks repeat the request at the start of what they return.
    fn continue_with(&mut self, response: Self) {
        let content = |entry: &Node| messages::content(entry).map(Node::value);
        let repeats = response.entries.len() >= self.entries.len()
            && self
                .entries
                .iter()
                .zip(&response.entries)
                .all(|(one, other)| content(one) == content(other));
        if repeats && content(self.entries[0]).is_some() {
            self.entries.clear();
        }
        self.entries.extend(response.entries);
        self.wrappers.extend(response.wrappers);
    }
}

fn name_in(wrapper: &Node) -> Option<Text> {
    let part = |key: &&str| {
        let value = clip(word(wrapper, &[key])?, 60);
        Some(match key.trim_end_matches("_id").trim_end_matches("Id") {
            "title" | "id" => value,
            label => format!("{label} {value}"),
        })
    };
    let parts: Vec<String> = NAME_KEYS.iter().filter_map(part).take(2).collect();
    (!parts.is_empty()).then(|| parts.join(", ").into())
}

/// A coding agent's file mixes its subagents' entries in with its own. Each of them is a run.
fn threads(entries: Vec<&Node>) -> Vec<Found<'_>> {
    let mut threads = vec![Found::of(Vec::new())];
    let mut thread_of: Table<usize> = Table::default();
    for entry in entries {
        let mut thread = 0;
        if is_true(entry, &["isSidechain"]) {
            let parents = word(entry, &["parentUuid"]).and_then(|parent| thread_of.get(parent));
            thread = parents.copied().unwrap_or(threads.len());
            thread_of.extend(word(entry, &["uuid"]).map(|id| (id.clone(), thread)));
        }
        if thread == threads.len() {
            threads.push(Found {
                name: Some(format!("subagent {thread}").into()),
                ..Found::of(Vec::new())
            });
        }
        threads[thread].entries.push(entry);
    }
    threads.retain(|thread| !thread.entries.is_empty());
    threads
}
