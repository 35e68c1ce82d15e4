//! Translates single keys into moves and commands.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use engine::input::{Event, Options};
use engine::{Direction, Millis};
use gtk::gdk::{self, Key, ModifierType};
use gtk::glib::{self, Propagation, clone};
use gtk::prelude::*;

use super::view::BoardView;
use crate::model::board::zoom;
use crate::model::preferences::keymap::{Command, Keymap, Keystroke};
use crate::model::{GameModel, Preferences, key};
use crate::ui::announce;
use crate::ui::widgets::add_to_window;

/// Keys that other widgets use; they play the game only while the board has the focus.
const SHARED_KEYS: [&str; 8] =
    ["Up", "Down", "Left", "Right", "space", "Return", "Page_Up", "Page_Down"];

/// Modifiers that make a key part of a shortcut instead.
pub const SHORTCUT_MODIFIERS: ModifierType =
    ModifierType::CONTROL_MASK.union(ModifierType::ALT_MASK).union(ModifierType::SUPER_MASK);

struct Keys {
    view: glib::WeakRef<BoardView>,
    game: GameModel,
    preferences: Preferences,
    on_command: Box<dyn Fn(Command) -> Propagation>,
    /// The codes of the keys that are down, to tell auto-repeat from a press.
    held: RefCell<Vec<u32>>,
    peek_key: Cell<Option<u32>>,
}

/// Lets the keys of `view`'s window play `game`. Commands that need more than the game go to
/// `on_command`.
pub fn attach(
    view: &BoardView,
    game: &GameModel,
    preferences: &Preferences,
    on_command: impl Fn(Command) -> Propagation + 'static,
) {
    let keys = Rc::new(Keys {
        view: view.downgrade(),
        game: game.clone(),
        preferences: preferences.clone(),
        on_command: Box::new(on_command),
        held: RefCell::default(),
        peek_key: Cell::new(None),
    });
    let controller = gtk::EventControllerKey::builder()
        .propagation_phase(gtk::PropagationPhase::Capture)
        .build();
    controller.connect_key_pressed(clone!(
        #[strong]
        keys,
        move |controller, key, code, modifiers| {
            let now = keys.game.time_of_event(controller.current_event_time());
            keys.press(key, code, modifiers, now).unwrap_or(Propagation::Proceed)
        }
    ));
    controller.connect_key_released(clone!(
        #[strong]
        keys,
        move |_, _, code, _| keys.release(|held| held == code)
    ));
    add_to_window(view, controller);

    // Once another window has the keyboard, it gets the releases, so all keys count as released.
    let is_active =
        view.property_expression_weak("root").chain_property::<gtk::Window>("is-active");
    is_active.watch(glib::Object::NONE, move || keys.release(|_| true));
}

/// Gives a board that is only watched the keys for zoom and for the grids levels, while the focus
/// is within `page`.
pub fn attach_for_watching(
    page: &impl IsA<gtk::Widget>,
    view: &BoardView,
    preferences: &Preferences,
) {
    let controller = gtk::EventControllerKey::new();
    let view = view.downgrade();
    let preferences = preferences.clone();
    controller.connect_key_pressed(move |_, key, code, modifiers| {
        if !modifiers.intersects(SHORTCUT_MODIFIERS)
            && let Some(view) = view.upgrade()
            && let stroke = keystroke(&view.display(), key, code)
            && let Some(command) = Keymap::load(&preferences).command(&stroke)
            && change_view(command, &view, &preferences)
        {
            return Propagation::Stop;
        }
        Propagation::Proceed
    });
    page.add_controller(controller);
}

/// Runs a command that changes only how the board is shown. Returns false for any other command.
fn change_view(command: Command, view: &BoardView, preferences: &Preferences) -> bool {
    let Some(model) = view.model() else { return false };
    let shown = zoom::fixed(preferences.get(key::TILE_SIZE)).unwrap_or(view.layout().pitch as i32);
    let zoom_to = |size: Option<i32>| {
        // Only a board that can scroll can be zoomed.
        if let Some(size) = size
            && view.viewport().is_some()
        {
            preferences.set(key::TILE_SIZE, size);
        }
    };
    match command {
        Command::ZoomIn => zoom_to(zoom::larger(shown)),
        Command::ZoomOut => zoom_to(zoom::smaller(shown)),
        Command::ZoomToFit => zoom_to(Some(zoom::FIT)),
        Command::PreviousLevel => model.step_grids(-1),
        Command::NextLevel => model.step_grids(1),
        _ => return false,
    }
    true
}

/// Names a pressed key. On a layout without Latin letters, the symbol is the Latin letter that
/// another of the player's layouts has on that key.
pub fn keystroke(display: &gdk::Display, key: Key, code: u32) -> Keystroke {
    // The Latin letters of Unicode end at U+024F.
    let is_foreign = |key: &Key| key.to_unicode().is_some_and(|letter| letter > '\u{24f}');
    let latin = || {
        let mapped = display.map_keycode(code)?.into_iter();
        mapped
            .map(|(_, key)| key)
            .find(|key| key.to_unicode().is_some_and(|c| c.is_ascii_lowercase()))
    };
    let key = match key {
        Key::KP_Enter | Key::ISO_Enter => Key::Return,
        Key::KP_Add => Key::plus,
        Key::KP_Subtract => Key::minus,
        Key::KP_Up => Key::Up,
        Key::KP_Down => Key::Down,
        Key::KP_Left => Key::Left,
        Key::KP_Right => Key::Right,
        key if is_foreign(&key) => latin().unwrap_or(key),
        key => key,
    };
    Keystroke {
        code,
        symbol: key.to_lower().name().unwrap_or_default().into(),
        prints: key.to_unicode().is_some_and(|c| !c.is_control() && !c.is_whitespace()),
    }
}

impl Keys {
    fn press(
        &self,
        key: Key,
        code: u32,
        modifiers: ModifierType,
        now: Millis,
    ) -> Option<Propagation> {
        let view = self.view.upgrade().filter(|view| view.is_mapped())?;
        if matches!(key, Key::Control_L | Key::Control_R) {
            self.game.input(Event::Disarm, now, Options::default());
        }

        let stroke = keystroke(&view.display(), key, code);
        if modifiers.intersects(SHORTCUT_MODIFIERS) || !is_meant_for(&view, &stroke) {
            return None;
        }
        let command = Keymap::load(&self.preferences).command(&stroke)?;

        let repeats = self.held.borrow().contains(&code);
        if !repeats {
            self.held.borrow_mut().push(code);
        }
        match command {
            Command::Move(direction) => {
                let direction = if self.preferences.get(key::REVERSE_KEYS) {
                    direction.opposite()
                } else {
                    direction
                };
                let whole_line = modifiers.contains(ModifierType::SHIFT_MASK);
                self.tell_if_blocked(&view, direction);
                self.game.input(Event::Key { direction, whole_line }, now, Options::default());
                view.scroll_to_gap();
            }
            Command::Undo => self.game.undo(now),
            _ if change_view(command, &view, &self.preferences) => {}
            // A key that is held down gives the commands below only once.
            _ if repeats => {}
            Command::Check if self.game.can_check() => self.game.check(now),
            Command::Peek => {
                self.peek_key.set(Some(code));
                self.game.set_peeking(true);
            }
            _ => return Some((self.on_command)(command)),
        }
        Some(Propagation::Stop)
    }

    /// Otherwise a player who cannot see the board would not know whether the key had arrived.
    fn tell_if_blocked(&self, view: &BoardView, direction: Direction) {
        let gap = self.game.board().board().gap();
        let is_blocked = view.board_size().step(gap, direction.opposite(), 1).is_none();
        if is_blocked && !self.game.is_over() {
            announce::say(view, &tr!("Edge of the board"));
        }
    }

    fn release(&self, is_released: impl Fn(u32) -> bool) {
        self.held.borrow_mut().retain(|&code| !is_released(code));
        if self.peek_key.get().is_some_and(is_released) {
            self.peek_key.set(None);
            self.game.set_peeking(false);
        }
    }
}

/// Whether a key plays the game, given which widget has the focus.
fn is_meant_for(view: &BoardView, stroke: &Keystroke) -> bool {
    let Some(focus) = view.root().and_then(|root| root.focus()) else {
        return true;
    };
    if focus == *view || focus.is_ancestor(view) {
        return true;
    }

    let is_in_popover = focus.native() != view.native();
    let is_typing = focus.is::<gtk::Editable>();
    !is_in_popover && !is_typing && !SHARED_KEYS.contains(&stroke.symbol.as_str())
}
