//! Writes JSON in which numbers keep the digits that they were written with.

use serde::Serialize;
use serde_json::ser::Formatter;
use std::io;

/// A number is serialized as its digits in bytes, which this writes as they are.
/// serde_json's own way, `RawValue`, would bring its whole parser into the download.
struct Digits;

impl Formatter for Digits {
    fn write_byte_array<W: ?Sized + io::Write>(
        &mut self,
        writer: &mut W,
        digits: &[u8],
    ) -> io::Result<()> {
        writer.write_all(digits)
    }
}

pub fn to_json<T: Serialize + ?Sized>(value: &T) -> String {
    let mut json = Vec::new();
    let _ = value.serialize(&mut serde_json::Serializer::with_formatter(
        &mut json, Digits,
    ));
    String::from_utf8(json).unwrap_or_default()
}
