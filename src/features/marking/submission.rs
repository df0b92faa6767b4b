//! A file that was given for marking, in the form that is stored until the marks are cleared.

use crate::features::lessons::{Course, HandIn};
use engine::data::{Pace, ParseError, Text, discard, read_paced_document, to_json};
use serde::{Deserialize, Serialize};

const LARGEST_SPARE_ANSWER: usize = 1_000_000;

/// A class is stored as one of these on each line, so that it can be read back one at a time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Submission {
    pub path: String,
    /// The file's text, or why it could not be read.
    pub content: Result<String, String>,
}

impl Submission {
    /// Of a hand-in, keeps only what can affect a mark.
    pub async fn read(path: String, text: String, course: &Course, pace: Pace<'_>) -> Self {
        let document = read_paced_document(&text, pace).await.ok();
        let hand_in = document
            .as_ref()
            .and_then(|document| HandIn::from_node(document).ok());
        discard(Vec::from_iter(document), pace).await;
        let content = hand_in.map_or(text, |hand_in| to_json(&markable_part(hand_in, course)));
        Self {
            path,
            content: Ok(content),
        }
    }

    pub fn refused(path: String, error: &ParseError) -> Self {
        Self {
            path,
            content: Err(error.to_string()),
        }
    }

    pub fn to_line(&self) -> String {
        to_json(self) + "\n"
    }

    pub fn from_line(line: &str) -> Self {
        serde_json::from_str(line).unwrap_or_else(|error| Self {
            path: "A file that was marked earlier".into(),
            content: Err(format!(
                "Its copy in this browser is damaged ({error}). Drop it again."
            )),
        })
    }
}

fn markable_part(mut hand_in: HandIn, course: &Course) -> HandIn {
    hand_in.packed_course = Text::default();
    for (id, work) in &mut hand_in.work {
        // Another revision of the lesson may have offered more, so that work stays whole unless it is huge.
        let is_huge = to_json(&work.answer).len() > LARGEST_SPARE_ANSWER;
        if let Some(entry) = course
            .entry(id)
            .filter(|entry| is_huge || entry.lesson.revision() == work.revision)
        {
            work.answer.keep_offered(&entry.lesson);
        }
    }
    hand_in
}
