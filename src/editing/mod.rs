//! Changing a scenario: the edits themselves, and what the editor and the forms need to offer them.

mod completion;
mod edit;
mod fault_form;
mod pieces;
mod plan_text;
mod step_form;
mod typed;
mod world;

pub use completion::{Completion, Suggestion, complete};
pub use edit::Edit;
pub use fault_form::{FaultForm, FaultKind, Successor};
pub use pieces::{Line, Piece, lines};
pub use plan_text::PlanText;
pub use step_form::{ArgField, ArgumentMemory, arg_fields, new_step};
pub use typed::{Refusal, whole_number};
pub use world::{NewTool, ToolKind, record_models, standings};
