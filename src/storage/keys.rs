//! Every key in `localStorage`. They have been released, so none may change.

/// Sites on one host share their storage, so every key starts with this.
pub const PREFIX: &str = "replan:";
/// The name of the document that the bare address shows.
pub const CURRENT: &str = "replan:current";
/// The names and titles of the files and links that were opened here.
pub const OPENED: &str = "replan:opened";
pub const PROGRESS: &str = "replan:progress";
pub const LEARNER: &str = "replan:learner";
/// How often this computer has been cleared, so that other tabs can tell.
pub const CLEARED: &str = "replan:cleared";
pub const TALK: &str = "replan:talk";
pub const THEME: &str = "replan:theme";

// Each of these goes before a course's id.
pub const COURSE: &str = "replan:course:";
pub const DRAFT: &str = "replan:draft:";
pub const MARKS: &str = "replan:marks:";
pub const LAB_MARKS: &str = "replan:lab-marks:";

/// The name of a document that is only being tried out. Its keys never reach the browser's storage.
pub const PREVIEW: &str = "(preview)";

pub fn of_course(prefix: &str, id: &str) -> String {
    prefix.to_owned() + &form_urlencoded::byte_serialize(id.as_bytes()).collect::<String>()
}

/// A file or a link as it came.
pub fn original(name: &str) -> String {
    format!("replan:source:{name}")
}

/// A document as it has been edited.
pub fn edits(name: &str) -> String {
    format!("replan:work:{name}")
}

pub fn moment(name: &str) -> String {
    format!("replan:moment:{name}")
}

/// A scenario's JSON as it was typed, while it has a mistake.
pub fn json_draft(name: &str) -> String {
    format!("replan:json:{name}")
}

/// A hash of the scenario that the draft was typed over.
pub fn json_draft_base(name: &str) -> String {
    format!("replan:json-base:{name}")
}

pub fn of_document(name: &str) -> [String; 5] {
    [original, edits, moment, json_draft, json_draft_base].map(|key| key(name))
}
