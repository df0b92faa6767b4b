//! `{{step_1}}` and `{{step_1.field}}`, which models write in any format.

use super::{Reading, scan};
use crate::data::Table;

const LONGEST: usize = 256;

pub(super) fn resolve(reading: &mut Reading) {
    let mut has_any = false;
    reading.plan.steps.iter().for_each(|step| step.visit_texts(&mut |text| has_any |= text.contains("{{")));
    if !has_any {
        return;
    }
    let (ids, before): (Table<()>, _) =
        (reading.plan.steps.iter().map(|step| (step.id.clone(), ())).collect(), reading.plan.clone());
    scan::translate_all(reading, false, &|text| {
        let rest = text.strip_prefix("{{")?;
        let length =
            rest.bytes().take(LONGEST).position(|byte| byte == b'}').filter(|&end| rest[end..].starts_with("}}"))?;
        let inside = rest[..length].trim();
        let (name, path) = inside.split_at(inside.find('.').unwrap_or(inside.len()));
        let number = name
            .get(..4)
            .filter(|word| word.eq_ignore_ascii_case("step"))
            .map(|_| name[4..].trim_start_matches(['_', '-', ' ']));
        let id = Some(name)
            .filter(|name| ids.contains_key(*name))
            .or(number.filter(|number| ids.contains_key(*number) || number.parse::<u32>().is_ok()))?;
        Some((length + 4, id, if matches!(path, ".result" | ".output") { "" } else { path }))
    });
    if reading.plan != before {
        reading.note("Read each {{placeholder}} that names a step as a reference to it.");
    }
}
