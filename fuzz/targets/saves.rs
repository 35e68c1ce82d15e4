#![no_main]

use engine::{Direction, Game, Push, Registry};

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    let registry = Registry::default();
    let Ok(mut game) = Game::from_json(json, &registry) else { return };
    game.resume(0);
    game.undo(1);
    for direction in Direction::ALL {
        game.push(Push::single(direction), 2);
    }
    if game.solve().is_none() {
        let loaded = Game::from_json(game.to_json(3).unwrap().as_bytes(), &registry).unwrap();
        assert_eq!(loaded.board(), game.board());
    }
});
