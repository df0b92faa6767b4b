//! Collects one run's entries, and pairs each reply with its call.

use super::notes::Notes;
use super::run::{Call, Entry, Reply, Run, Speaker};
use super::todos;
use engine::data::{Set, Text, Value};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// The stage of reading in which a recorder is filled.
pub const FINDING: &str = "Finding the calls";

/// An id and a tool's name. `None` stands for any.
type Key = (Option<Text>, Option<Text>);

pub struct Recorder<'n> {
    pub notes: &'n mut Notes,
    /// Where spans record the calls, messages only repeat them.
    pub ignores_calls: bool,
    /// The tools of the calls that were ignored so.
    pub ignored: Vec<Text>,
    /// What is being read is the conversation before this run, and may repeat calls that an earlier run has.
    pub is_history: bool,
    /// The ids of calls that were not approved, whatever their replies say.
    pub refused: Set,
    /// What the log calls the run, and how it scored it.
    pub name: Option<Text>,
    pub score: Option<f64>,
    run: Run,
    call_ids: Vec<Text>,
    /// Calls of one turn went out together.
    turn: usize,
    /// The turn and position of each call, under every key that a reply could ask for it by.
    waiting: FxHashMap<Key, VecDeque<(usize, usize)>>,
    /// Replies that came before any call of theirs, with their ids, places and positions among the entries.
    early: Vec<(Option<Text>, usize, usize, Reply)>,
}

impl<'n> Recorder<'n> {
    pub fn new(notes: &'n mut Notes) -> Self {
        Self {
            notes,
            ignores_calls: false,
            ignored: Vec::new(),
            is_history: false,
            refused: Set::default(),
            name: None,
            score: None,
            run: Run::default(),
            call_ids: Vec::new(),
            turn: 0,
            waiting: FxHashMap::default(),
            early: Vec::new(),
        }
    }

    pub fn begin_turn(&mut self) {
        self.turn += 1;
    }

    pub fn say(&mut self, speaker: Speaker, text: Text) {
        if !text.trim().is_empty() {
            self.run.entries.push(Entry::Message(speaker, text));
        }
    }

    /// Returns the position of what it adds.
    pub fn call(&mut self, id: Option<&Text>, tool: Text, args: Option<Value>) -> Option<usize> {
        if self.is_told_again(id) {
            return None;
        }
        self.call_ids.extend(id.cloned());
        if self.ignores_calls {
            self.ignored.push(tool);
            return None;
        }
        let (position, id) = (self.run.calls.len(), id.cloned().unwrap_or_default());
        for id in [Some(id), None] {
            for name in [Some(tool.clone()), None] {
                self.waiting
                    .entry((id.clone(), name))
                    .or_default()
                    .push_back((self.turn, position));
            }
        }
        self.run.entries.push(Entry::Call(position));
        let todos = todos::written_by(&tool, args.as_ref());
        self.run.calls.push(Call {
            tool,
            args,
            reply: None,
            todos,
        });
        Some(position)
    }

    fn is_told_again(&self, id: Option<&Text>) -> bool {
        self.is_history && id.is_some_and(|id| self.notes.earlier_call_ids.contains(id))
    }

    pub fn has_call(&self, id: Option<&Text>) -> bool {
        self.waiting.contains_key(&(id.cloned(), None))
    }

    pub fn answer(&mut self, position: usize, reply: Reply) {
        self.run.calls[position].reply = Some(reply);
    }

    /// `offset` is its place in the text.
    pub fn reply(
        &mut self,
        id: Option<&Text>,
        tool: Option<&Text>,
        mut reply: Reply,
        offset: usize,
    ) {
        self.begin_turn();
        reply.ok &= id.is_none_or(|id| !self.refused.contains(id));
        let (id, tool) = (id.cloned().filter(|id| !id.is_empty()), tool.cloned());
        // A reply may have an id where its call has none.
        let keys = [
            (id.clone(), tool.clone()),
            (id.clone(), tool.clone().filter(|_| id.is_none())),
            (Some(Text::default()), tool),
        ];
        match keys.iter().find_map(|key| self.take_waiting(key)) {
            Some(position) => self.answer(position, reply),
            None if self.ignores_calls || self.is_told_again(id.as_ref()) => {}
            None => {
                self.early
                    .push((id, offset, self.run.entries.len(), reply.clone()));
                self.run
                    .entries
                    .push(Entry::Message(Speaker::Tool, reply.text));
            }
        }
    }

    /// Ids are reused, so a reply is for the latest turn that waits for one, and there for the first such call.
    fn take_waiting(&mut self, key: &Key) -> Option<usize> {
        let waiting = self.waiting.get_mut(key)?;
        loop {
            let (latest, _) = *waiting.back()?;
            let (_, position) =
                waiting.remove(waiting.partition_point(|&(turn, _)| turn < latest))?;
            if self.run.calls[position].reply.is_none() {
                return Some(position);
            }
        }
    }

    /// `None` if nothing was said or done.
    pub fn finish(mut self) -> Option<Run> {
        self.notes.earlier_call_ids.extend(self.call_ids.drain(..));
        let mut is_paired = vec![false; self.run.entries.len()];
        for (id, offset, entry, reply) in std::mem::take(&mut self.early) {
            match id.and_then(|id| self.take_waiting(&(Some(id), None))) {
                Some(position) => {
                    self.answer(position, reply);
                    is_paired[entry] = true;
                }
                None => self.notes.unread_at(
                    offset,
                    "This reply answers no call that the log holds.".into(),
                ),
            }
        }
        let mut is_paired = is_paired.into_iter();
        self.run.entries.retain(|_| is_paired.next() == Some(false));
        if let Some((last, list)) = todos::built_by(&self.run.calls) {
            self.run.calls[last].todos = Some(list);
        }
        let mut accepted = self
            .run
            .calls
            .iter()
            .rev()
            .filter(|call| !call.has_failed());
        self.run.todos = accepted
            .find_map(|call| call.todos.clone())
            .unwrap_or_default();
        (!self.run.entries.is_empty()).then_some(Run {
            name: self.name,
            score: self.score,
            ..self.run
        })
    }
}
