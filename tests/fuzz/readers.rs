//! Any text is read or refused, its spans lie in it, and what is read survives being written in both notations.
#![no_main]

use replan::formats::{Format, read};
use replan::session::{Analysis, File, Setup};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = File::read(text);
    let mut setup = Setup::of(replan::scenario::builtin(replan::scenario::DEFAULT).unwrap());
    setup.scenario_mut().plan = text.into();
    let shown = Analysis::of(setup, &[]).text;
    let lines = replan::editing::lines(&shown).into_iter().map(|line| {
        line.pieces
            .into_iter()
            .map(|piece| piece.text)
            .collect::<String>()
    });
    assert_eq!(lines.collect::<Vec<_>>().join("\n"), text);
    if shown.error.is_none() {
        for format in [Format::Lines, Format::Json] {
            assert_eq!(
                read(&format.write(&shown.reading.plan)).unwrap().plan,
                shown.reading.plan
            );
        }
    }
});
