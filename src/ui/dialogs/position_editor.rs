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
use crate::ui::widgets::choice::drop_down;
use crate::ui::{announce, widgets};

const TILES_IN_A_ROW: usize = 6;
/// The board's longer side, in pixels, unless its buttons need more.
const BOARD_LENGTH: i32 = 208;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "position_editor.ui")]
    pub struct Dialog {
        #[template_child]
        pub choices: TemplateChild<gtk::Box>,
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
    dialog.add_choices(&editor, current);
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
    fn add_choices(&self, editor: &PositionEditor, current: &CurrentGame) {
        let types = current.registry().game_types().to_vec();
        let sides = || (Size::MIN_SIDE..=MAX_SIDE).map(|side| side.to_string());
        let goal = drop_down(&tr!("Goal"), types.iter().map(|it| translate(&it.name())));
        let (width, height) =
            (drop_down(&tr!("Width"), sides()), drop_down(&tr!("Height"), sides()));
        goal.set_selected(types.iter().position(|&it| it == editor.game_type).unwrap_or(0) as u32);
        width.set_selected((editor.size().width() - Size::MIN_SIDE).into());
        height.set_selected((editor.size().height() - Size::MIN_SIDE).into());

        self.follow(&goal, move |editor, index| editor.game_type = types[usize::from(index)]);
        self.follow(&width, |editor, index| {
            editor.reset(Size::clamped(Size::MIN_SIDE + index, editor.size().height()));
        });
        self.follow(&height, |editor, index| {
            editor.reset(Size::clamped(editor.size().width(), Size::MIN_SIDE + index));
        });
        let times =
            gtk::Label::builder().label("×").accessible_role(gtk::AccessibleRole::Presentation);
        let row = &self.imp().choices;
        row.append(&goal);
        row.append(&width);
        row.append(&times.build());
        row.append(&height);
    }

    fn follow(&self, choice: &gtk::DropDown, change: impl Fn(&mut PositionEditor, u8) + 'static) {
        choice.connect_selected_notify(clone!(
            #[weak(rename_to = dialog)]
            self,
            move |choice| dialog.edit(|editor| change(editor, choice.selected() as u8))
        ));
    }

    /// Changes the model, and shows the outcome.
    fn edit(&self, change: impl FnOnce(&mut PositionEditor)) {
        let (imp, Some((editor, ..))) = (self.imp(), self.imp().models.get()) else { return };
        let (size, had_focus) = (editor.borrow().size(), imp.cells.focus_child().is_some());
        change(&mut editor.borrow_mut());
        if editor.borrow().size() != size || imp.cell_buttons.borrow().is_empty() {
            let size = editor.borrow().size();
            self.build_buttons(size);
        }
        self.show_numbers(&editor.borrow());
        if had_focus {
            self.focus_cursor();
        }
        let (status, [one, other]) = (editor.borrow().status(), editor.borrow().tiles_to_swap());
        if imp.heading.label() != status.heading() && !matches!(status, Status::Incomplete(_)) {
            announce::say(self, &format!("{}\n{}", status.heading(), status.advice()));
        }
        imp.heading.set_label(&status.heading());
        imp.advice.set_label(&status.advice());
        imp.swap_button.set_label(&tr!("Swap {one} and {other}", one = one, other = other));
        imp.swap_button.set_visible(matches!(status, Status::Unsolvable(_)));
        imp.start_button.set_sensitive(matches!(status, Status::Solvable(_)));
    }

    fn build_buttons(&self, size: Size) {
        let imp = self.imp();
        imp.cell_buttons.take().iter().for_each(|button| imp.cells.remove(button));
        imp.tile_buttons.take().iter().for_each(|button| imp.tiles.remove(button));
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
        for number in 0..size.area() {
            let label = if number == GAP { tr!("Gap") } else { number.to_string() };
            // The focus stays on the board, so that taps and keys can be mixed.
            let button = gtk::Button::builder().label(label).focus_on_click(false).build();
            button.connect_clicked(clone!(
                #[weak(rename_to = dialog)]
                self,
                move |_| dialog.edit(|editor| editor.place(number))
            ));
            // The gap comes last, and has room for a longer word.
            let (place, span) = match number {
                GAP => ((size.area() - 1).next_multiple_of(2), 2),
                _ => (number - 1, 1),
            };
            let (column, row) = (place % TILES_IN_A_ROW, place / TILES_IN_A_ROW);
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
            button.set_css_classes(&[class, "cursor"][..1 + usize::from(index == editor.cursor())]);
        }
        for (number, button) in imp.tile_buttons.borrow().iter().enumerate() {
            button.set_css_classes(if editor.is_placed(number) {
                &["flat", "dim-label"]
            } else {
                &[]
            });
        }
    }

    fn focus_cursor(&self) {
        let cursor = self.imp().models.get().map_or(0, |(editor, ..)| editor.borrow().cursor());
        let button = self.imp().cell_buttons.borrow().get(cursor).cloned();
        button.inspect(|button| _ = button.grab_focus());
    }

    #[template_callback]
    fn key_pressed(&self, key: Key) -> Propagation {
        match (key, key.to_unicode().and_then(|symbol| symbol.to_digit(10))) {
            (_, Some(digit)) => self.edit(|editor| editor.type_digit(digit as usize)),
            (Key::Up, _) => self.edit(|editor| editor.step(Direction::Up)),
            (Key::Down, _) => self.edit(|editor| editor.step(Direction::Down)),
            (Key::Left, _) => self.edit(|editor| editor.step(Direction::Left)),
            (Key::Right, _) => self.edit(|editor| editor.step(Direction::Right)),
            (Key::space | Key::comma, _) => self.edit(PositionEditor::confirm_digit),
            (Key::BackSpace | Key::Delete, _) => self.edit(PositionEditor::erase),
            (Key::Return | Key::KP_Enter, _) if self.imp().start_button.is_sensitive() => {
                self.start()
            }
            (Key::Return | Key::KP_Enter, _) => self.edit(PositionEditor::confirm_digit),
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
