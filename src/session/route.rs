//! The address: what its fragment opens, and the fragment for a document.

use super::document::Document;
use super::notice::LinkError;
use crate::course;
use crate::data::{Text, words::clip};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

/// What the names of built-in lessons start with.
pub const LESSON: &str = "lesson-";
/// The version of the packing. What is packed has a version of its own.
const PACKED: &str = "v1.";
const MOST_UNPACKED_BYTES: usize = 16 * 1024 * 1024;

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    /// No fragment: whatever the visitor was last working on.
    OwnWork,
    /// A built-in lesson, by the name that its work is kept under.
    Lesson(Text),
    Link(Box<Document>),
}

impl Route {
    /// `fragment` has no `#`.
    pub fn parse(fragment: &str) -> Result<Self, LinkError> {
        if fragment.is_empty() {
            Ok(Self::OwnWork)
        } else if let Some(packed) = fragment.strip_prefix(PACKED) {
            let text = unpack(packed).ok_or(LinkError::Damaged)?;
            Ok(Self::Link(Box::new(
                Document::read(&text).map_err(LinkError::Unreadable)?,
            )))
        } else if let Some(name) = fragment.strip_prefix("scenario=") {
            let document = Document::shipped(name)
                .ok_or_else(|| LinkError::UnknownScenario(clip(name, 40).into()))?;
            Ok(Self::Link(Box::new(document)))
        } else if let Some(name) = fragment.strip_prefix("lesson=") {
            if course::lessons().iter().all(|(known, _)| *known != name) {
                return Err(LinkError::UnknownLesson(clip(name, 40).into()));
            }
            Ok(Self::Lesson(format!("{LESSON}{name}").into()))
        } else if packing_version(fragment) > Some(1) {
            Err(LinkError::Newer)
        } else {
            Err(LinkError::Damaged)
        }
    }

    /// The fragment that opens a document.
    pub fn pack(document: &Document) -> String {
        const BEST_COMPRESSION: u8 = 9;
        let bytes = compress_to_vec_zlib(document.write().as_bytes(), BEST_COMPRESSION);
        format!("{PACKED}{}", BASE64_URL_SAFE_NO_PAD.encode(bytes))
    }
}

/// The fragment of a built-in lesson, given the name that its work is kept under.
pub fn lesson_fragment(name: &str) -> Option<String> {
    name.strip_prefix(LESSON)
        .map(|lesson| format!("lesson={lesson}"))
}

/// `query` is the part of the address from the `?`.
pub fn is_embedded(query: &str) -> bool {
    let mut options = query.trim_start_matches('?').split('&');
    options.any(|option| option.split('=').next() == Some("embed"))
}

fn unpack(packed: &str) -> Option<String> {
    let bytes = BASE64_URL_SAFE_NO_PAD
        .decode(packed.trim_end_matches('='))
        .ok()?;
    String::from_utf8(decompress_to_vec_zlib_with_limit(&bytes, MOST_UNPACKED_BYTES).ok()?).ok()
}

fn packing_version(fragment: &str) -> Option<u32> {
    fragment.strip_prefix('v')?.split_once('.')?.0.parse().ok()
}
