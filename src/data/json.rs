//! Writing JSON, for types whose serialization cannot fail: their keys are all text.

use serde::Serialize;

pub fn to_json<T: Serialize + ?Sized>(value: &T) -> String {
    serde_json::to_string(value).expect("wire types have text keys")
}

/// For a file that a person may open.
pub fn to_pretty_json<T: Serialize + ?Sized>(value: &T) -> String {
    serde_json::to_string_pretty(value).expect("wire types have text keys") + "\n"
}

/// For serde: fields at their default are left out of what is saved.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
