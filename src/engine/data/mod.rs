//! Values, the one reader of JSON-like text, and errors that point into text.

mod brackets;
mod content;
mod cursor;
mod deserialize;
mod embedded;
mod json;
pub mod limits;
mod literal;
mod node;
mod pace;
mod parse_error;
mod sheet;
mod value;
pub mod words;

pub use brackets::Bracket;
pub use content::{ContentFile, ContentFolder};
pub use cursor::{Cursor, closing_quotes, is_space, is_word_char, length_while};
pub use deserialize::{SchemaError, from_node, from_node_except};
pub use embedded::{literals, object_with, without_thinking};
pub use json::{is_default, to_json, to_node, to_pretty_json};
pub use literal::{
    check_document_size, count_values, inside_fence, is_json_number, read_document,
    read_paced_document,
};
pub use node::{Node, Shape, discard};
pub use pace::{Pace, Pause, Progress, at_once};
pub use parse_error::{ParseError, Span};
pub use sheet::too_large as table_too_large;
pub use sheet::{BYTE_ORDER_MARK, Sheet, SheetRow, replace_column, write_csv};
pub use value::{Value, fill, plain_decimal, round_half_up, without_zero_point};

/// Text that is cheap to clone.
pub type Text = std::sync::Arc<str>;
/// A map that iterates in the order written.
pub type Table<V> = indexmap::IndexMap<Text, V, rustc_hash::FxBuildHasher>;
/// A set that iterates in the order written.
pub type Set = indexmap::IndexSet<Text, rustc_hash::FxBuildHasher>;
