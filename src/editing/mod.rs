//! Changing a scenario: the edits themselves, and what the editor and the forms need to offer them.

mod completion;
mod edit;
mod fault_form;
mod offered;
mod pieces;
mod plan_text;
mod remedy_form;
mod rename;
mod step_form;
mod table;
mod typed;
mod world;

pub use completion::{Completion, Suggestion, complete};
pub use edit::Edit;
pub use fault_form::{FaultForm, FaultKind, Successor};
pub use offered::Offered;
pub use pieces::{Line, Piece, lines};
pub use plan_text::PlanText;
pub use remedy_form::{Response, new_remedy};
pub use rename::Named;
pub use step_form::{ArgField, ArgumentMemory, arg_fields, new_step};
pub use table::RecordTable;
pub use typed::{Refusal, expression, names, value, whole_number};
pub use world::{NewTool, ToolKind, record_models, standings};
