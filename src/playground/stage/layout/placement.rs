//! Puts a plan's boxes in lines, with each level after the one before it.

use super::dag::{Dag, level_name};

const BOX_HEIGHT: f64 = 1.8;
const ICON_AND_PADDING: f64 = 2.3;
/// Between the boxes of one line.
const BOX_GAP: f64 = 0.45;
/// Room for edges that pass beside a line.
const MARGIN: f64 = 0.5;
/// Room for the edge that closes a cycle.
const LOOP_ROOM: f64 = 1.5;
const LABEL_WIDTH: f64 = 4.2;
const LABEL_HEIGHT: f64 = 1.0;

/// The direction in which the levels follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// A column for each level.
    Across,
    /// A row for each level, or several if it is wider than `wrap_at`.
    Down { wrap_at: Option<u32> },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

/// From where to where, on one axis.
pub(super) type Span = (f64, f64);

#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    pub flow: Flow,
    pub width: f64,
    pub height: f64,
    /// Each level's name, and the top left corner of that.
    pub labels: Vec<(String, f64, f64)>,
    pub(super) lines: Vec<Line>,
    /// For each node, its line and its span within that.
    pub(super) places: Vec<(usize, Span)>,
}

/// One row or column of boxes.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Line {
    /// In the direction of the flow.
    pub span: Span,
    pub nodes: Vec<usize>,
}

pub(super) fn middle((from, to): Span) -> f64 {
    (from + to) / 2.0
}

impl Placement {
    /// A plan with a cycle or a missing step always flows down.
    pub fn new(dag: &Dag, wanted: Flow) -> Self {
        let has_cycle = dag.levels.contains(&None);
        let is_broken = has_cycle || dag.nodes.iter().any(|node| node.is_ghost);
        let flow = if is_broken && wanted == Flow::Across {
            Flow::Down { wrap_at: None }
        } else {
            wanted
        };
        let box_width = |node: usize| dag.nodes[node].name_width + ICON_AND_PADDING;
        let is_across = flow == Flow::Across;
        let length = |node: usize| {
            if is_across {
                BOX_HEIGHT
            } else {
                box_width(node)
            }
        };
        let line_length = |nodes: &[usize]| {
            nodes
                .iter()
                .map(|&node| length(node) + BOX_GAP)
                .sum::<f64>()
                - BOX_GAP
        };
        let (label, level_gap) = if is_across {
            (LABEL_HEIGHT, 1.7)
        } else {
            (LABEL_WIDTH, 1.05)
        };
        let longest_allowed = match flow {
            Flow::Down {
                wrap_at: Some(width),
            } => f64::from(width) - label - 2.0 * MARGIN,
            _ => f64::INFINITY,
        };
        let levels = Vec::from_iter(
            (0..dag.levels.len()).map(|rank| lines_of(dag, rank, longest_allowed, length)),
        );
        let longest = levels
            .iter()
            .flatten()
            .map(|nodes| line_length(nodes))
            .fold(0.0, f64::max);

        let mut placed = Self {
            flow,
            width: 0.0,
            height: 0.0,
            labels: Vec::new(),
            lines: Vec::new(),
            places: vec![(usize::MAX, (0.0, 0.0)); dag.nodes.len()],
        };
        let (first, mut along) = (label + MARGIN, -level_gap);
        for (level, lines) in dag.levels.iter().zip(levels) {
            let (x, y) = if is_across {
                (along + level_gap, 0.0)
            } else {
                (0.0, along + level_gap + 0.2)
            };
            placed.labels.push((level_name(*level), x, y));
            for (number, mut nodes) in lines.into_iter().enumerate() {
                // Within a level, only a cycle's steps and missing steps have edges between their lines.
                let follows_ghosts = placed
                    .lines
                    .last()
                    .is_some_and(|line| dag.nodes[line.nodes[0]].is_ghost);
                along += if number == 0 || level.is_none() || follows_ghosts {
                    level_gap
                } else {
                    BOX_GAP
                };
                let thickness = if is_across {
                    nodes
                        .iter()
                        .map(|&node| box_width(node))
                        .fold(0.0, f64::max)
                } else {
                    BOX_HEIGHT
                };
                let wishes =
                    Vec::from_iter(nodes.iter().filter_map(|&node| placed.wish(dag, node)));
                nodes.sort_by_cached_key(|&node| {
                    (placed.wish(dag, node).unwrap_or(0.0) * 10.0) as usize
                });
                let spare = longest - line_length(&nodes);
                let offset = mean(&wishes).map_or(spare / 2.0, |wish| {
                    (wish - first - line_length(&nodes) / 2.0).clamp(0.0, spare.max(0.0))
                });
                let mut across = first + offset;
                for &node in &nodes {
                    placed.places[node] = (placed.lines.len(), (across, across + length(node)));
                    across += length(node) + BOX_GAP;
                }
                placed.lines.push(Line {
                    span: (along, along + thickness),
                    nodes,
                });
                along += thickness;
            }
        }
        let across = first + longest + if has_cycle { LOOP_ROOM } else { MARGIN };
        (placed.width, placed.height) = placed.point(along.max(0.0), across);
        placed
    }

    /// Where a node would like to be in its line: level with the steps that it needs.
    fn wish(&self, dag: &Dag, node: usize) -> Option<f64> {
        let needs = dag.nodes[node].needs.iter().map(|&need| self.places[need]);
        let placed = needs.filter(|(line, _)| *line < self.lines.len());
        mean(&Vec::from_iter(placed.map(|(_, span)| middle(span))))
    }

    /// Turns a distance along the flow, and one across it, into x and y.
    pub(super) fn point(&self, along: f64, across: f64) -> (f64, f64) {
        if self.flow == Flow::Across {
            (along, across)
        } else {
            (across, along)
        }
    }

    pub fn rect(&self, node: usize) -> Option<Rect> {
        let &(line, (from, to)) = self.places.get(node)?;
        let (start, end) = self.lines[line].span;
        let ((x, y), (width, height)) =
            (self.point(start, from), self.point(end - start, to - from));
        Some(Rect {
            x,
            y,
            width,
            height,
        })
    }
}

fn mean(numbers: &[f64]) -> Option<f64> {
    (!numbers.is_empty()).then(|| numbers.iter().sum::<f64>() / numbers.len() as f64)
}

/// One level's nodes in lines: its missing steps first, and each step with no level by itself.
fn lines_of(
    dag: &Dag,
    rank: usize,
    longest: f64,
    length: impl Fn(usize) -> f64,
) -> Vec<Vec<usize>> {
    let of_rank = |are_ghosts| {
        (0..dag.nodes.len()).filter(move |&node| {
            (dag.nodes[node].rank, dag.nodes[node].is_ghost) == (rank, are_ghosts)
        })
    };
    let mut steps = Vec::from_iter(of_rank(false));
    if dag.levels[rank].is_some()
        && steps
            .iter()
            .map(|&node| length(node) + BOX_GAP)
            .sum::<f64>()
            > longest
    {
        // In a level that wraps, steps that need others go first and those that are needed last, so that edges pass no line.
        steps.sort_by_cached_key(|step| {
            let is_needed = dag.nodes.iter().any(|node| node.needs.contains(step));
            2 * usize::from(is_needed) + usize::from(dag.nodes[*step].needs.is_empty())
        });
    }
    let mut lines: Vec<Vec<usize>> = Vec::new();
    for nodes in [of_rank(true).collect(), steps] {
        let mut used = None;
        for node in nodes {
            match (lines.last_mut(), used) {
                (Some(line), Some(so_far))
                    if so_far + length(node) <= longest && dag.levels[rank].is_some() =>
                {
                    line.push(node)
                }
                _ => {
                    lines.push(vec![node]);
                    used = None;
                }
            }
            used = Some(used.unwrap_or(0.0) + length(node) + BOX_GAP);
        }
    }
    lines
}
