#![no_main]

use quinze_fuzz::OPTIONS;
use store::formats::cstimer_json::{Export, is_export};

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    is_export(json);
    let Ok(export) = Export::read(json) else { return };
    for session in &export.sessions {
        let mut numbers = 1..;
        let visited = session.for_each(&OPTIONS, &mut |_| true, |number, attempt| {
            assert_eq!(Some(number), numbers.next());
            if let Ok(attempt) = attempt {
                assert_eq!(attempt.uid.is_some(), attempt.solve.day.is_some());
            }
            Ok(())
        });
        visited.unwrap();
    }
});
