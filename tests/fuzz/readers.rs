//! Any text is read or refused, its spans lie in it, and what is read survives being written in both notations.
#![no_main]

use replan::formats::{Format, read};
use replan::workbench::{Document, File, Setup, Workbench};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = File::read(text);
    let mut setup = Setup::of(replan::scenario::builtin(replan::scenario::DEFAULT).unwrap());
    setup.scenario_mut().plan = text.into();
    let bench = Workbench::new("".into(), Document::of(setup), None);
    assert_eq!(
        bench
            .pieces()
            .iter()
            .map(|piece| &text[piece.span.range()])
            .collect::<String>(),
        text
    );
    if bench.error.is_none() {
        for format in [Format::Lines, Format::Json] {
            assert_eq!(
                read(&format.write(&bench.reading.plan)).unwrap().plan,
                bench.reading.plan
            );
        }
    }
});
