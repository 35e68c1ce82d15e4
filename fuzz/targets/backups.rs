#![no_main]

use engine::Registry;
use quinze_fuzz::OPTIONS;
use store::Store;
use store::import::{Batch, Input};

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, json).unwrap();
    let input = Input::load(file.path()).unwrap();
    let read = || Batch::read(&input, &OPTIONS, &Registry::default(), &mut |_| true);
    let Ok(batch) = read() else { return };
    let mut store = Store::temporary(&Registry::default()).unwrap();
    store.import(batch, &mut |_| true).unwrap();
    assert_eq!(store.import(read().unwrap(), &mut |_| true).unwrap().added, 0);
});
