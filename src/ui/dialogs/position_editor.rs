//! "Set Up a Puzzle": a board to fill in, the tiles to fill it with, and whether it can be solved.

use std::cell::{OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::{Direction, Size};
use gtk::accessible::Property;
use gtk::gdk::{self, Key};
use gtk::glib::{self, Propagation, clone};

use crate::i18n::translate;
use crate::model::play::position_editor::{GAP, MAX_SIDE, PositionEditor, Status};
use crate::model::{CurrentGame, Help};

use crate::ui::{announce, widgets};

const TILES_IN_A_ROW: usize = 6;
/// The board's longer side, in pixels, unless its buttons need more.
const BOARD_LENGTH: i32 = 180;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "position_editor.ui")]
    pub struct Dialog {
        #[template_child]
        pub types: TemplateChild<gtk::Box>,
        #[template_child]
        pub width: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub height: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub cells: TemplateChild<gtk::Grid>,
        #[template_child]
        pub tiles: TemplateChild<gtk::Grid>,
        #[template_child]
        pub heading: TemplateChild<gtk::Label>,
        #[template_child]
        pub advice: TemplateChild<gtk::Label>,
        #[template_child]
        pub swap_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub start_button: TemplateChild<gtk::Button>,

        pub models: OnceCell<(RefCell<PositionEditor>, CurrentGame, Help)>,
        /// In reading order.
        pub cell_buttons: RefCell<Vec<gtk::Button>>,
        /// By number.
        pub tile_buttons: RefCell<Vec<gtk::Button>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Dialog {
        const NAME: &str = "QuinzePositionEditor";
        type Type = super::Dialog;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
            class.add_binding_action(Key::Escape, gdk::ModifierType::empty(), "window.close");
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Dialog {}
    impl WidgetImpl for Dialog {}
    impl WindowImpl for Dialog {}
    impl AdwWindowImpl for Dialog {}
}

glib::wrapper! {
    pub struct Dialog(ObjectSubclass<imp::Dialog>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

pub fn present(parent: &gtk::Window, current: &CurrentGame, help: &Help) {
    let dialog: Dialog = glib::Object::builder().property("transient-for", parent).build();
    widgets::fit_dialog(&dialog, 400, 640);
    let chosen = current.chosen();
    let editor = PositionEditor::new(current.registry(), chosen.game_type, chosen.size);
    dialog.offer_types(&editor, current);
    dialog.offer_sizes(editor.size());

    let imp = dialog.imp();
    imp.models.get_or_init(|| (editor.into(), current.clone(), help.clone()));
    // A board is not mirrored in right-to-left languages.
    imp.cells.set_direction(gtk::TextDirection::Ltr);
    dialog.edit(|_| ());
    dialog.present();
    dialog.focus_cursor();
}

#[gtk::template_callbacks]
impl Dialog {
    // None of these choices is a drop-down. GTK 4.8 raises a critical when one opens while it is
    // scrolled off the screen.
    fn offer_types(&self, editor: &PositionEditor, current: &CurrentGame) {
        let types = &self.imp().types;
        for &game_type in current.registry().game_types() {
            let button = gtk::ToggleButton::with_label(&translate(&game_type.name()));
            button.set_group(types.first_child().and_downcast_ref::<gtk::ToggleButton>());
            button.set_active(game_type == editor.game_type);
            button.connect_toggled(clone!(
                #[weak(rename_to = dialog)]
                self,
                move |button| {
                    if button.is_active() {
                        dialog.edit(|editor| editor.game_type = game_type);
                    }
                }
            ));
            types.append(&button);
        }
    }

    fn offer_sizes(&self, size: Size) {
        let imp = self.imp();
        for (spinner, side) in [(&imp.width, size.width()), (&imp.height, size.height())] {
            spinner.set_range(Size::MIN_SIDE.into(), MAX_SIDE.into());
            spinner.set_increments(1.0, 1.0);
            spinner.set_value(side.into());
        }
    }

    #[template_callback]
    fn resize(&self) {
        let imp = self.imp();
        let size = Size::clamped(imp.width.value() as u8, imp.height.value() as u8);
        self.edit(|editor| editor.reset(size));
    }

    /// Changes the model, and shows the outcome.
    fn edit(&self, change: impl FnOnce(&mut PositionEditor)) {
        let imp = self.imp();
        let Some((editor, ..)) = imp.models.get() else { return };
        let old_size = editor.borrow().size();
        let had_focus = imp.cells.focus_child().is_some();
        change(&mut editor.borrow_mut());

        let size = editor.borrow().size();
        if size != old_size || imp.cell_buttons.borrow().is_empty() {
            self.build_buttons(size);
        }
        self.show_numbers(&editor.borrow());
        if had_focus {
            self.focus_cursor();
        }
        self.show_status(&editor.borrow());
    }

    fn show_status(&self, editor: &PositionEditor) {
        let imp = self.imp();
        let status = editor.status();
        let is_new = imp.heading.label() != status.heading();
        if is_new && !matches!(status, Status::Incomplete(_)) {
            announce::say(self, &format!("{}\n{}", status.heading(), status.advice()));
        }
        imp.heading.set_label(&status.heading());
        imp.advice.set_label(&status.advice());

        let [one, other] = editor.tiles_to_swap();
        imp.swap_button.set_label(&tr!("_Swap {one} and {other}", one = one, other = other));
        imp.swap_button.set_visible(matches!(status, Status::Unsolvable(_)));
        imp.start_button.set_sensitive(matches!(status, Status::Solvable(_)));
    }

    fn build_buttons(&self, size: Size) {
        self.build_cells(size);
        self.build_tiles(size);
    }

    fn build_cells(&self, size: Size) {
        let imp = self.imp();
        for button in imp.cell_buttons.take() {
            imp.cells.remove(&button);
        }

        let length = BOARD_LENGTH / i32::from(size.width().max(size.height()));
        for (index, cell) in size.cells().enumerate() {
            let button =
                gtk::Button::builder().width_request(length).height_request(length).build();
            button.connect_clicked(clone!(
                #[weak(rename_to = dialog)]
                self,
                move |_| {
                    dialog.edit(|editor| editor.select(index));
                    dialog.focus_cursor();
                }
            ));
            imp.cells.attach(&button, cell.column.into(), cell.row.into(), 1, 1);
            imp.cell_buttons.borrow_mut().push(button);
        }
    }

    fn build_tiles(&self, size: Size) {
        let imp = self.imp();
        for button in imp.tile_buttons.take() {
            imp.tiles.remove(&button);
        }

        for number in 0..size.area() {
            let label = if number == GAP { tr!("Gap") } else { number.to_string() };
            // The focus stays on the board, so that taps and keys can be mixed.
            let button = gtk::Button::builder().label(label).focus_on_click(false).build();
            button.connect_clicked(clone!(
                #[weak(rename_to = dialog)]
                self,
                move |_| dialog.edit(|editor| editor.place(number))
            ));

            // The gap comes last, and is two buttons wide to have room for its word.
            let place =
                if number == GAP { (size.area() - 1).next_multiple_of(2) } else { number - 1 };
            let span = if number == GAP { 2 } else { 1 };
            let column = place % TILES_IN_A_ROW;
            let row = place / TILES_IN_A_ROW;
            imp.tiles.attach(&button, column as i32, row as i32, span, 1);
            imp.tile_buttons.borrow_mut().push(button);
        }
    }

    fn show_numbers(&self, editor: &PositionEditor) {
        let imp = self.imp();
        for (index, button) in imp.cell_buttons.borrow().iter().enumerate() {
            let (text, name, class) = match editor.number_at(index) {
                None => (String::new(), tr!("Not set"), "unset"),
                Some(GAP) => ("○".to_owned(), tr!("Gap"), "gap"),
                Some(number) => (number.to_string(), number.to_string(), "tile"),
            };
            let cell = editor.size().cell_at(index);
            let name = tr!(
                "Row {row}, column {column}: {content}",
                row = cell.row + 1,
                column = cell.column + 1,
                content = name
            );
            button.set_label(&text);
            // Tab stops on the board once, and so leaves the cursor where it is.
            button.set_focusable(index == editor.cursor());
            button.reset_relation(gtk::AccessibleRelation::LabelledBy);
            button.update_property(&[Property::Label(&name)]);
            button.set_css_classes(&[class]);
            if index == editor.cursor() {
                button.add_css_class("cursor");
            }
        }

        for (number, button) in imp.tile_buttons.borrow().iter().enumerate() {
            if editor.is_placed(number) {
                button.set_css_classes(&["flat", "dim-label"]);
            } else {
                button.set_css_classes(&[]);
            }
        }
    }

    fn focus_cursor(&self) {
        let Some((editor, ..)) = self.imp().models.get() else { return };
        let cursor = editor.borrow().cursor();
        let button = self.imp().cell_buttons.borrow().get(cursor).cloned();
        if let Some(button) = button {
            button.grab_focus();
        }
    }

    #[template_callback]
    fn key_pressed(&self, key: Key) -> Propagation {
        if let Some(digit) = key.to_unicode().and_then(|symbol| symbol.to_digit(10)) {
            self.edit(|editor| editor.type_digit(digit as usize));
            return Propagation::Stop;
        }
        match key {
            Key::Up => self.edit(|editor| editor.step(Direction::Up)),
            Key::Down => self.edit(|editor| editor.step(Direction::Down)),
            Key::Left => self.edit(|editor| editor.step(Direction::Left)),
            Key::Right => self.edit(|editor| editor.step(Direction::Right)),
            Key::BackSpace | Key::Delete => self.edit(PositionEditor::erase),
            Key::Return | Key::KP_Enter if self.imp().start_button.is_sensitive() => self.start(),
            Key::Return | Key::KP_Enter | Key::space | Key::comma => {
                self.edit(PositionEditor::confirm_digit);
            }
            _ => return Propagation::Proceed,
        }
        Propagation::Stop
    }

    #[template_callback]
    fn clear(&self) {
        self.edit(|editor| editor.reset(editor.size()));
        self.focus_cursor();
    }

    #[template_callback]
    fn swap(&self) {
        self.edit(PositionEditor::swap_tiles);
        if !self.imp().start_button.grab_focus() {
            self.focus_cursor();
        }
    }

    #[template_callback]
    fn start(&self) {
        if let Some((editor, current, help)) = self.imp().models.get() {
            editor.borrow().start_game(current, help);
        }
        self.close();
    }
}
