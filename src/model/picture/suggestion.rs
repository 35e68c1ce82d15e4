//! The game that is offered to a player who asks for a picture.

use engine::{Mode, Setup, Size};

use super::library::BUILT_IN;

/// Whoever is playing a picture keeps their choices. Anyone else may be a child, and starts gently.
pub fn suggested_setup(chosen: Setup) -> Setup {
    if chosen.picture.is_some() {
        return chosen;
    }
    Setup {
        size: Size::clamped(3, 3),
        mode: Mode::GENTLE,
        picture: Some(BUILT_IN[0].name.to_owned()),
        ..Setup::default()
    }
}

#[cfg(test)]
mod tests {
    use engine::Snake;

    use super::*;

    #[test]
    fn the_first_picture_game_is_small_and_has_no_clock() {
        let numbers = Setup { game_type: &Snake, mode: Mode::HARD, ..Setup::default() };
        let first = suggested_setup(numbers);
        assert_eq!(first.size.area(), 9);
        assert_eq!(first.game_type, Setup::default().game_type);
        assert!(first.picture.is_some() && !first.mode.is_timed());

        let later = Setup { size: Size::clamped(5, 4), mode: Mode::EASY, ..first };
        assert_eq!(suggested_setup(later.clone()), later);
    }
}
