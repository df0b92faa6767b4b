//! The two executors side by side: their graphs, traces, questions and verdicts.

mod agent_panes;
mod answer_forms;
mod column_graph;
mod graph;
mod lane;
mod picture;
mod question;
mod row_graph;
mod stage;
mod step_box;
mod trace;
mod verdict;

pub use answer_forms::{CallForm, RevisionForm};
pub use stage::Stage;
