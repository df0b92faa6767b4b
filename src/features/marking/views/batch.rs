//! Turns the files of one drop into the lines that will be stored.

use crate::browser::files;
use crate::features::lessons::Course;
use crate::features::marking::{
    Archive, Submission, check_class_size, check_hand_in_size, check_kept_size,
};
use engine::data::{Pace, ParseError, Progress};
use gloo::file::{File, futures::read_as_bytes};
use std::sync::Arc;

pub struct Batch {
    pub course: Arc<Course>,
    pub lines: String,
    /// The length of what is stored already.
    stored: usize,
}

impl Batch {
    pub fn new(course: Arc<Course>, stored: usize) -> Self {
        Self {
            course,
            lines: String::new(),
            stored,
        }
    }

    pub async fn read(&mut self, files: Vec<File>, pace: Pace<'_>) {
        let all = files.len();
        if let Err(error) = check_class_size(all, files.iter().map(|file| file.size()).sum()) {
            let name = if all == 1 {
                files[0].name()
            } else {
                "All that was dropped".into()
            };
            return self.add(Submission::refused(name, &error));
        }
        for (done, file) in files.into_iter().enumerate() {
            if !files::has_ending(&file.name(), &["zip"]) {
                let progress = Progress {
                    stage: "Reading",
                    done,
                    all,
                };
                self.add_file(file.name(), Ok(file), progress, pace).await;
            } else if let Err(error) = self.unpack(&file, pace).await {
                self.add(Submission::refused(file.name(), &error));
            }
        }
    }

    async fn unpack(&mut self, zip: &File, pace: Pace<'_>) -> Result<(), ParseError> {
        let bytes = read_as_bytes(zip)
            .await
            .map_err(|error| ParseError::new(error.to_string()))?;
        let archive = Archive::open(bytes)?;
        let all = archive.len();
        check_class_size(self.lines.lines().count() + all, 0)?;
        for (done, (path, bytes)) in archive.enumerate() {
            let file = bytes.map(|bytes| File::new(&path, &*bytes));
            let progress = Progress {
                stage: "Unpacking",
                done,
                all,
            };
            self.add_file(path, file, progress, pace).await;
        }
        Ok(())
    }

    fn add(&mut self, submission: Submission) {
        let line = submission.to_line();
        self.lines += &match check_kept_size(self.stored + self.lines.len() + line.len()) {
            Ok(()) => line,
            Err(error) => Submission::refused(submission.path, &error).to_line(),
        };
    }

    /// `progress` is that of the whole drop.
    async fn add_file(
        &mut self,
        path: String,
        file: Result<File, ParseError>,
        progress: Progress,
        pace: Pace<'_>,
    ) {
        let as_a_whole = |_| pace.0(progress);
        self.add(match read_hand_in(file).await {
            Ok(text) => Submission::read(path, text, &self.course, Pace(&as_a_whole)).await,
            Err(error) => Submission::refused(path, &error),
        });
    }
}

async fn read_hand_in(file: Result<File, ParseError>) -> Result<String, ParseError> {
    let file = file?;
    if files::has_ending(&file.name(), &["zip"]) {
        return Err(ParseError::new(
            "It is a zip inside the zip. Unpack it, and drop what it holds.",
        ));
    } else if files::has_ending(
        &file.name(),
        &["pdf", "doc", "docx", "png", "jpg", "jpeg", "csv", "xlsx"],
    ) {
        return Err(ParseError::new(
            "It is not a hand-in, but another kind of file.",
        ));
    }
    check_hand_in_size(file.size())?;
    files::read_text(&file).await
}
