//! Places a plan's steps in one column per level, and routes edges so that they cross no node.
//!
//! Units are abstract: a column is 100 wide and a row 100 high, and the page stretches both.

use super::lane::Lane;
use crate::data::{Table, Text};

use crate::world::Tool;

pub const CELL: i32 = 100;
/// A node's distance from its cell's left and right sides, and from its top and bottom.
pub const INSET: (i32, i32) = (11, 9);
const MOST_NODES: usize = 120;
const MOST_EDGES: usize = 600;

pub type Point = (i32, i32);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// Each column's level; `None` holds the steps on or behind a cycle.
    pub columns: Vec<Option<usize>>,
    pub rows: i32,
    /// The plan's steps in its own order, then the removed ones, then the ghosts.
    pub nodes: Vec<Node>,
    /// Each column's nodes from the top.
    pub stacks: Vec<Vec<usize>>,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// The id of a step that is needed and missing.
    pub ghost: Option<Text>,
    pub column: usize,
    /// The top of its cell.
    pub top: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub on_cycle: bool,
    pub start: Point,
    /// Cubic curves: two control points and an end.
    pub curves: Vec<[Point; 3]>,
}

impl Edge {
    pub fn path(&self, scale: &dyn Fn(Point) -> Point) -> String {
        let point = |point: Point| format!("{} {}", scale(point).0, scale(point).1);
        let curves: String = self
            .curves
            .iter()
            .map(|points| format!("C{}", points.map(point).join(" ")))
            .collect();
        format!("M{}{curves}", point(self.start))
    }

    /// Where the arrow's tip is, and whether it points left.
    pub fn tip(&self) -> (Point, bool) {
        self.curves
            .last()
            .map_or((self.start, false), |[_, control, end]| {
                (*end, control.0 > end.0)
            })
    }
}

impl Layout {
    /// Of one version of a lane's plan. `None` for a plan too large to draw.
    pub fn new(lane: &Lane, version: usize) -> Option<Self> {
        let (checked, scenario) = (&lane.trace.versions[version], &lane.scenario);
        let removed: Vec<usize> = lane
            .removed(version)
            .into_iter()
            .map(|(_, level)| level)
            .collect();
        let (steps, graph) = (&checked.plan.steps, &checked.graph);
        if steps.len() > MOST_NODES {
            return None;
        }
        let deepest = graph
            .levels
            .iter()
            .flatten()
            .chain(&removed)
            .copied()
            .max()
            .unwrap_or(0);
        let mut layout = Self {
            columns: (1..=deepest).map(Some).collect(),
            ..Self::default()
        };
        if graph.levels.contains(&None) {
            layout.columns.push(None);
        }
        let column = |level: &Option<usize>| level.map_or(deepest, |level| level - 1);
        layout.nodes = graph
            .levels
            .iter()
            .map(|level| Node {
                column: column(level),
                ..Node::default()
            })
            .collect();
        layout.nodes.extend(removed.iter().map(|level| Node {
            column: level - 1,
            ..Node::default()
        }));
        let mut needs = graph
            .needs
            .iter()
            .map(|needs| needs.iter().map(|need| need.index()).collect())
            .collect::<Vec<Vec<usize>>>();
        needs.resize(layout.nodes.len(), Vec::new());
        let mut ghosts: Table<usize> = Table::default();
        for (position, step) in steps.iter().enumerate() {
            let in_calculator = scenario.tool_is(step.tool_name(), Tool::is_calculator);
            for id in graph.missing(step, in_calculator) {
                let column = layout.nodes[position].column;
                let ghost = *ghosts.entry(id.clone()).or_insert(layout.nodes.len());
                match layout.nodes.get_mut(ghost) {
                    Some(known) => known.column = known.column.min(column),
                    None => layout.nodes.push(Node {
                        ghost: Some(id),
                        column,
                        top: 0,
                    }),
                }
                needs[position].push(ghost);
            }
        }
        if layout.nodes.len() > MOST_NODES || needs.iter().map(Vec::len).sum::<usize>() > MOST_EDGES
        {
            return None;
        }
        layout.stack(&needs);
        for (to, needs) in needs.iter().enumerate() {
            for &from in needs {
                let on_cycle = graph
                    .cycles
                    .iter()
                    .any(|cycle| cycle.contains(&from.into()) && cycle.contains(&to.into()));
                let (start, curves) = layout.route(from, to);
                layout.edges.push(Edge {
                    from,
                    to,
                    on_cycle,
                    start,
                    curves,
                });
            }
        }
        Some(layout)
    }

    /// Centres each column, with a step near the ones that it needs and a ghost above its user.
    fn stack(&mut self, needs: &[Vec<usize>]) {
        let height = |column: usize| {
            self.nodes
                .iter()
                .filter(|node| node.column == column)
                .count() as i32
        };
        self.rows = (0..self.columns.len()).map(height).max().unwrap_or(0);
        for column in 0..self.columns.len() {
            let mut ranked: Vec<(i32, usize)> = Vec::new();
            for step in (0..needs.len()).filter(|&step| self.nodes[step].column == column) {
                let earlier = needs[step]
                    .iter()
                    .map(|&need| &self.nodes[need])
                    .filter(|need| need.column < column);
                let (sum, count) =
                    earlier.fold((0, 0), |(sum, count), need| (sum + need.top, count + 1));
                let rank = if self.columns[column].is_some() {
                    sum / count.max(1)
                } else {
                    0
                };
                ranked.insert(
                    ranked.partition_point(|(other, _)| *other <= rank),
                    (rank, step),
                );
            }
            let mut stack = Vec::new();
            for (_, step) in ranked {
                for &ghost in needs[step].iter().filter(|&&need| need >= needs.len()) {
                    if self.nodes[ghost].column == column && !stack.contains(&ghost) {
                        stack.push(ghost);
                    }
                }
                stack.push(step);
            }
            for (row, &node) in stack.iter().enumerate() {
                self.nodes[node].top =
                    (self.rows - stack.len() as i32) * CELL / 2 + row as i32 * CELL;
            }
            self.stacks.push(stack);
        }
    }

    fn route(&self, from: usize, to: usize) -> (Point, Vec<[Point; 3]>) {
        let (source, target) = (&self.nodes[from], &self.nodes[to]);
        let left = |column: usize| column as i32 * CELL + INSET.0;
        let right = |column: usize| (column as i32 + 1) * CELL - INSET.0;
        let (from_y, to_y) = (source.top + CELL / 2, target.top + CELL / 2);
        if source.column == target.column {
            // Down on the right and up on the left, so that a cycle reads as a ring.
            let (x, bulge) = if to_y >= from_y {
                (right(source.column), 13)
            } else {
                (left(source.column), -13)
            };
            let (from_y, to_y) = if from == to {
                (from_y - 22, to_y + 22)
            } else {
                (from_y, to_y)
            };
            return (
                (x, from_y),
                vec![[(x + bulge, from_y), (x + bulge, to_y), (x, to_y)]],
            );
        }
        let start = (right(source.column), from_y);
        let mut waypoints = Vec::new();
        for column in source.column + 1..target.column {
            let share = |y: i32| {
                y * (column - source.column) as i32 / (target.column - source.column) as i32
            };
            let y =
                self.free_height(column, from_y + share(to_y - from_y)) + (from as i32 % 3 - 1) * 4;
            waypoints.extend([(left(column), y), (right(column), y)]);
        }
        waypoints.push((left(target.column), to_y));
        let curve = |at: &mut Point, end: Point| {
            let (before, middle) = (*at, (at.0 + end.0) / 2);
            *at = end;
            Some([(middle, before.1), (middle, end.1), end])
        };
        (start, waypoints.into_iter().scan(start, curve).collect())
    }

    /// The height nearest to `wanted` at which a line passes between or around a column's nodes.
    fn free_height(&self, column: usize, wanted: i32) -> i32 {
        let top = self.stacks[column]
            .first()
            .map_or(0, |&node| self.nodes[node].top);
        let bottom = top + self.stacks[column].len() as i32 * CELL;
        if (top..=bottom).contains(&wanted) {
            top + (wanted - top + CELL / 2) / CELL * CELL
        } else {
            wanted
        }
    }
}
