//! Every key of the settings schema, with the type of its value.

use std::collections::HashMap;
use std::marker::PhantomData;

use engine::average::Trim;
use engine::{ColorScheme, Missing, Setup, TimeFormat};

use super::values::{Animation, PictureNumbers, Showing, Theme};

/// The name of a setting whose value is a `T`.
#[derive(Clone, Copy, Debug)]
pub struct Key<T> {
    pub(super) name: &'static str,
    value: PhantomData<fn() -> T>,
}

impl<T> Key<T> {
    const fn new(name: &'static str) -> Self {
        Self { name, value: PhantomData }
    }
}

pub const GAME_TYPE: Key<String> = Key::new("game-type");
pub const MODE: Key<String> = Key::new("mode");
pub const DISPLAY: Key<String> = Key::new("display");
pub const WIDTH: Key<i32> = Key::new("width");
pub const HEIGHT: Key<i32> = Key::new("height");
pub const MISSING_TILE: Key<Missing> = Key::new("missing-tile");
pub const PICTURE: Key<String> = Key::new("picture");

pub const PICTURE_NUMBERS: Key<PictureNumbers> = Key::new("picture-numbers");
pub const PUZZLE_PICTURES: Key<bool> = Key::new("puzzle-pictures");
pub const SHOW_GOAL: Key<bool> = Key::new("show-goal");
pub const SHOW_PICTURE: Key<bool> = Key::new("show-picture");
pub const THEME: Key<Theme> = Key::new("theme");
pub const COLOR: Key<String> = Key::new("color");
pub const MULTI_COLOR: Key<ColorScheme> = Key::new("multi-color");
pub const ANIMATION: Key<Animation> = Key::new("animation");
pub const ANTI_ALIAS: Key<bool> = Key::new("anti-alias");
pub const TILE_SIZE: Key<i32> = Key::new("tile-size");
pub const SOUND: Key<bool> = Key::new("sound");

pub const TIME_FORMAT: Key<TimeFormat> = Key::new("time-format");
pub const SHOW_MOVES: Key<Showing> = Key::new("show-moves");
pub const SHOW_TIME: Key<Showing> = Key::new("show-time");
pub const SHOW_TPS: Key<Showing> = Key::new("show-tps");
pub const STATISTICS: Key<bool> = Key::new("statistics");
pub const AVERAGE_TRIM: Key<Trim> = Key::new("average-trim");
pub const COUNT_DNFS: Key<bool> = Key::new("count-dnfs");
pub const SHOW_SESSION: Key<bool> = Key::new("show-session");

pub const NEW_GAME_DELAY: Key<bool> = Key::new("new-game-delay");
pub const PAUSE_ON_FOCUS_LOSS: Key<bool> = Key::new("pause-on-focus-loss");
pub const STRICT_CLOCK: Key<bool> = Key::new("strict-clock");
pub const POINTER_HOVER: Key<bool> = Key::new("pointer-hover");
pub const MOVE_ON_PRESS: Key<bool> = Key::new("move-on-press");
pub const REVERSE_KEYS: Key<bool> = Key::new("reverse-keys");
pub const KEY_BINDINGS: Key<HashMap<String, Vec<String>>> = Key::new("key-bindings");

pub const WELCOMED: Key<bool> = Key::new("welcomed");
pub const COURSE_PROGRESS: Key<HashMap<String, i32>> = Key::new("course-progress");
pub const DAILY_PUZZLES_TRIED: Key<Vec<String>> = Key::new("daily-puzzles-tried");
pub const WINDOW_WIDTH: Key<i32> = Key::new("window-width");
pub const WINDOW_HEIGHT: Key<i32> = Key::new("window-height");
pub const WINDOW_MAXIMIZED: Key<bool> = Key::new("window-maximized");

/// The key that keeps the goal of a game in sight. A picture can hardly be solved without it, so
/// picture games have a key of their own, which starts out on.
pub fn show_goal_of(setup: &Setup) -> Key<bool> {
    if setup.picture.is_some() { SHOW_PICTURE } else { SHOW_GOAL }
}
