//! When a reply names a retired record's successor, the unfinished steps switch to it.

use super::revision::Revision;
use super::situation::Situation;
use crate::data::{Set, Table, Text};
use crate::run::trace::Cause;
use crate::run::verdict::Halt;
use crate::world::Retirement;

pub fn propose(situation: &Situation) -> Result<Option<Revision>, Halt> {
    let retirement = match situation.reply {
        Ok(output) => output.retirement.as_ref(),
        Err(failure) => failure.retirement(),
    };
    let Some(Retirement {
        key: old,
        successor: Some(new),
    }) = retirement
    else {
        return Ok(None);
    };
    if !situation.may_have_argument(old) {
        return Ok(None);
    }
    let mut remaining = situation.remaining();
    if !situation.substitute_argument(&mut remaining, old, new) {
        return Ok(None);
    }
    let is_loop = chain(new, old, situation.replaced).contains(old);
    let cause = Cause::Replacement {
        old: old.clone(),
        new: new.clone(),
        is_loop,
    };
    Ok(Some(Revision { cause, remaining }))
}

/// The keys of the loop that a replacement would close, if it would.
pub fn circle(cause: &Cause, replaced: &Table<Text>) -> Vec<Text> {
    let Cause::Replacement {
        old,
        new,
        is_loop: true,
    } = cause
    else {
        return Vec::new();
    };
    chain(new, old, replaced).into_iter().collect()
}

/// The keys that have replaced each other from `first` on, up to `last` if they get there.
fn chain(first: &Text, last: &Text, replaced: &Table<Text>) -> Set {
    let mut chain = Set::default();
    let mut next = Some(first);
    while let Some(key) = next
        && chain.insert(key.clone())
        && key != last
    {
        next = replaced.get(key);
    }
    chain
}
