//! What each step needs, and the levels, order and cycles that follow. Nothing here recurses.

use super::{Plan, Step, reference};
use crate::data::{Set, Table, Text};
use petgraph::{
    algo::kosaraju_scc,
    graph::{DiGraph, NodeIndex},
    visit::DfsPostOrder,
};

/// Steps are named by their position in the plan.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    /// The first step with each id.
    positions: Table<usize>,
    /// The letters that the plan's ids start with.
    shapes: Set,
    /// The existing steps that each step needs: declared ones first, as written.
    pub needs: Vec<Vec<usize>>,
    /// The steps that need each step.
    pub users: Vec<Vec<usize>>,
    /// `None` on or behind a cycle.
    pub levels: Vec<Option<usize>>,
    pub order: Vec<usize>,
    /// Each group of steps that need one another, as listed.
    pub cycles: Vec<Vec<usize>>,
}

impl Graph {
    pub fn new(plan: &Plan) -> Self {
        let mut graph = Self::default();
        for (position, step) in plan.steps.iter().enumerate() {
            graph.positions.entry(step.id.clone()).or_insert(position);
            let letters = reference::letters_of(&step.id);
            if !graph.shapes.contains(letters) && letters.contains(char::is_alphabetic) {
                graph.shapes.insert(letters.into());
            }
        }
        let edges = graph.link(plan);
        graph.find_levels_and_cycles(&edges);
        let mut walk = DfsPostOrder::empty(&edges);
        for start in edges
            .node_indices()
            .filter(|start| graph.levels[start.index()].is_some())
        {
            walk.move_to(start);
            while let Some(step) = walk.next(&edges) {
                graph.order.push(step.index());
            }
        }
        graph
    }

    fn link(&mut self, plan: &Plan) -> DiGraph<(), ()> {
        let mut edges = DiGraph::with_capacity(plan.steps.len(), plan.steps.len());
        for _ in &plan.steps {
            edges.add_node(());
            self.users.push(Vec::new());
        }
        for (position, step) in plan.steps.iter().enumerate() {
            let mut named: Vec<usize> = step
                .after
                .iter()
                .filter_map(|id| self.position(id))
                .collect();
            named.extend(self.referred(step));
            named.retain(|&need| {
                let is_new = self.users[need].last() != Some(&position);
                if is_new {
                    self.users[need].push(position);
                    edges.add_edge(NodeIndex::new(position), NodeIndex::new(need), ());
                }
                is_new
            });
            self.needs.push(named);
        }
        edges
    }

    fn find_levels_and_cycles(&mut self, edges: &DiGraph<(), ()>) {
        self.levels = vec![None; self.needs.len()];
        let mut group_of = vec![None; self.needs.len()];
        // Groups arrive after everything that they need.
        for (number, group) in kosaraju_scc(edges).iter().enumerate() {
            let step = group[0].index();
            if group.len() > 1 || self.needs[step].contains(&step) {
                group
                    .iter()
                    .for_each(|member| group_of[member.index()] = Some(number));
            } else {
                let deepest = self.needs[step]
                    .iter()
                    .try_fold(0, |most, &need| Some(self.levels[need]?.max(most)));
                self.levels[step] = deepest.map(|level| level + 1);
            }
        }
        let mut cycle_of = vec![None; self.needs.len()];
        for (step, group) in group_of.into_iter().enumerate() {
            let Some(group) = group else { continue };
            let cycle = *cycle_of[group].get_or_insert_with(|| {
                self.cycles.push(Vec::new());
                self.cycles.len() - 1
            });
            self.cycles[cycle].push(step);
        }
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.positions.get(id).copied()
    }

    pub fn has(&self, id: &str) -> bool {
        self.positions.contains_key(id)
    }

    /// The ids after each `#` in a step's arguments, whether or not a step has them.
    pub fn mentioned<'a>(&self, step: &'a Step) -> Vec<&'a str> {
        let mut ids = Vec::new();
        step.visit_texts(&mut |text| {
            ids.extend(
                reference::mentions(text, &|id| self.has(id))
                    .iter()
                    .map(|mention| mention.id),
            );
        });
        ids
    }

    /// The existing steps that a step's arguments refer to.
    pub fn referred(&self, step: &Step) -> Vec<usize> {
        self.mentioned(step)
            .into_iter()
            .filter_map(|id| self.position(id))
            .collect()
    }

    /// Whether `#word` is meant as a reference, although no step may have that id.
    pub fn is_reference(&self, word: &str, in_calculator: bool) -> bool {
        let letters = reference::letters_of(word);
        in_calculator
            || self.has(word)
            || letters.len() < word.len() && self.shapes.contains(letters)
    }

    /// The ids that a step needs and no step has, once each.
    pub fn missing(&self, step: &Step, in_calculator: bool) -> Vec<Text> {
        let referred = self
            .mentioned(step)
            .into_iter()
            .filter(|id| self.is_reference(id, in_calculator));
        let named = step.after.iter().map(|id| &**id).chain(referred);
        let missing: Set = named
            .filter(|id| !self.has(id))
            .map(|id| id.into())
            .collect();
        missing.into_iter().collect()
    }

    /// Marks `starts` and every step that needs one of them, directly or not.
    pub fn downstream(&self, starts: impl IntoIterator<Item = usize>) -> Vec<bool> {
        reach(&self.users, starts.into_iter().collect())
    }

    /// Marks `starts` and every step that one of them needs, directly or not.
    pub fn upstream(&self, starts: impl IntoIterator<Item = usize>) -> Vec<bool> {
        reach(&self.needs, starts.into_iter().collect())
    }
}

fn reach(neighbours: &[Vec<usize>], mut pending: Vec<usize>) -> Vec<bool> {
    let mut reached = vec![false; neighbours.len()];
    while let Some(step) = pending.pop() {
        if !std::mem::replace(&mut reached[step], true) {
            pending.extend(&neighbours[step]);
        }
    }
    reached
}
