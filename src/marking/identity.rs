//! Whose work a file is: as its path in a platform's zip says, or else as the file does.

use crate::course::Learner;
use crate::data::words::clip;

const LONGEST_NAME: usize = 200;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Identity {
    pub name: String,
    /// Canvas's user id, or Moodle's participant id.
    pub id: Option<String>,
    /// The name in the file, unless the platform hides who it is.
    pub signature: Option<String>,
    pub is_late: bool,
    since: u64,
}

impl Identity {
    /// Only a released progress file has no learner.
    pub(super) fn of(path: &str, learner: Option<&Learner>) -> Self {
        let signature = learner
            .map(|learner| clip(learner.name.trim(), LONGEST_NAME))
            .filter(|name| !name.is_empty());
        let file = path.rsplit('/').next().unwrap_or(path);
        let own = Self {
            name: signature.clone().unwrap_or_else(|| path.into()),
            since: learner.map_or(0, |learner| learner.since),
            signature,
            ..Self::default()
        };
        match path
            .split('/')
            .find_map(from_moodle)
            .or_else(|| from_canvas(file))
        {
            Some(Submitter {
                name: "",
                id,
                is_late,
            }) => Self {
                name: format!("Anonymous {id}"),
                id: Some(id.into()),
                signature: None,
                is_late,
                ..own
            },
            Some(Submitter { name, id, is_late }) => Self {
                name: if is_squeezed(&own.name, name) {
                    own.name.clone()
                } else {
                    name.into()
                },
                id: Some(id.into()),
                is_late,
                ..own
            },
            None => own,
        }
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        match (&self.id, &other.id) {
            (Some(one), Some(other)) => one == other,
            _ => self.since == other.since && self.signed_name() == other.signed_name(),
        }
    }

    fn signed_name(&self) -> &str {
        self.signature.as_deref().unwrap_or(&self.name)
    }
}

struct Submitter<'a> {
    /// Empty in anonymous marking.
    name: &'a str,
    id: &'a str,
    is_late: bool,
}

/// Canvas writes "Jane Doe" as "doejane".
fn is_squeezed(signed: &str, name: &str) -> bool {
    let (given, family) = signed.rsplit_once(' ').unwrap_or(("", signed));
    format!("{family}{given}")
        .to_lowercase()
        .replace([' ', '-', '\''], "")
        == name
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Full Name_participantid_assignsubmission_file`, as a folder or at the start of a file's name.
fn from_moodle(part: &str) -> Option<Submitter<'_>> {
    let (name, id) = part.split_once("_assignsubmission_")?.0.rsplit_once('_')?;
    let name = if name == "Participant" { "" } else { name };
    is_number(id).then_some(Submitter {
        name,
        id,
        is_late: false,
    })
}

/// `name_[LATE_]userid_fileid_original`, or `[LATE_]anon_ID_fileid_original`.
fn from_canvas(file: &str) -> Option<Submitter<'_>> {
    let parts: Vec<&str> = file.split('_').collect();
    if let ["anon", id, file_id, _, ..] | ["LATE", "anon", id, file_id, _, ..] = parts[..]
        && is_number(file_id)
    {
        return Some(Submitter {
            name: "",
            id,
            is_late: parts[0] == "LATE",
        });
    }
    let at = 1 + parts[1..]
        .windows(3)
        .position(|next| is_number(next[0]) && is_number(next[1]))?;
    let name = &file[..parts[..at].iter().map(|part| part.len() + 1).sum::<usize>() - 1];
    let on_time = name.strip_suffix("_LATE");
    Some(Submitter {
        name: on_time.unwrap_or(name),
        id: parts[at],
        is_late: on_time.is_some(),
    })
}
