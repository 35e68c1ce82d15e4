//! The board widget. It shows a [`BoardModel`]; [`gestures`] and [`keys`] make it playable.

pub mod gestures;
pub mod keys;

mod cells;
mod cutter;
mod drawing;
mod explorer;
mod finale;
mod layout;
mod marks;
mod motion;
mod painter;
mod pixel_digits;
mod raw_motion;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use cells::Cells;
use cutter::Cutter;
use engine::Millis;
use finale::Finale;
use gtk::glib::{self, clone, closure_local};
use layout::Layout;
use motion::Motion;
use painter::Painter;

use crate::model::picture::Artwork;
use crate::model::{BoardModel, Preferences, time};

const MIN_LENGTH: i32 = 120;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct BoardView {
        pub sources: OnceCell<(BoardModel, Preferences)>,
        pub cells: RefCell<Cells>,
        pub motion: RefCell<Motion>,
        pub finale: Cell<Finale>,
        pub cutter: Rc<Cutter>,
        pub painter: RefCell<Option<Painter>>,
        pub animation: RefCell<Option<gtk::TickCallbackId>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for BoardView {
        const NAME: &str = "QuinzeBoardView";
        type Type = super::BoardView;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("board");
            class.set_accessible_role(gtk::AccessibleRole::Grid);
        }
    }

    impl ObjectImpl for BoardView {
        fn dispose(&self) {
            self.cells.borrow_mut().clear();
        }
    }

    impl WidgetImpl for BoardView {
        fn measure(&self, _: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
            (MIN_LENGTH, MIN_LENGTH, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            self.cells.borrow().allocate(&Layout::fit(self.obj().board_size(), width, height));
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            if let Some((model, preferences)) = self.sources.get() {
                self.obj().draw(snapshot, model, preferences);
            }
            // The cells draw nothing but a focus ring.
            if let Some(row) = self.obj().focus_child() {
                self.obj().snapshot_child(&row, snapshot);
            }
        }
    }
}

glib::wrapper! {
    pub struct BoardView(ObjectSubclass<imp::BoardView>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Default for BoardView {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl BoardView {
    /// Shows `model` from now on. A view is bound once.
    pub fn bind(&self, model: &BoardModel, preferences: &Preferences) {
        if self.imp().sources.set((model.clone(), preferences.clone())).is_err() {
            return;
        }
        model.connect_replaced(clone!(
            #[weak(rename_to = view)]
            self,
            move |model| view.jump_to(model)
        ));
        model.connect_moved(clone!(
            #[weak(rename_to = view)]
            self,
            move |model| {
                view.slide_to(model);
                view.describe(model);
            }
        ));
        model.connect_decorated(clone!(
            #[weak(rename_to = view)]
            self,
            move |model| view.slide_to(model)
        ));
        model.connect_finished_notify(clone!(
            #[weak(rename_to = view)]
            self,
            move |model| view.start_finale(model)
        ));
        model.connect_notify_local(
            None,
            clone!(
                #[weak(rename_to = view)]
                self,
                move |model, _| {
                    view.describe(model);
                    view.queue_draw();
                }
            ),
        );
        preferences.watch_keys(
            &["color", "multi-color", "anti-alias", "picture-numbers"],
            self,
            |view, _| view.queue_draw(),
        );
        let redraw = closure_local!(
            #[watch(rename_to = view)]
            self,
            move |_: glib::Object, _: glib::ParamSpec| view.queue_draw()
        );
        adw::StyleManager::default().connect_closure("notify", false, redraw);
        self.jump_to(model);
        explorer::attach(self, model);
    }

    pub fn model(&self) -> Option<&BoardModel> {
        self.imp().sources.get().map(|(model, _)| model)
    }

    /// The width and height that the board would take up in this much room.
    pub fn fitted(&self, width: i32, height: i32) -> (i32, i32) {
        let tray = Layout::fit(self.board_size(), width, height).tray();
        (
            (tray.width() as i32 + 2).clamp(MIN_LENGTH, width.max(MIN_LENGTH)),
            (tray.height() as i32 + 2).clamp(MIN_LENGTH, height.max(MIN_LENGTH)),
        )
    }

    fn board_size(&self) -> engine::Size {
        self.model().map(|model| model.board().size()).unwrap_or_default()
    }

    fn layout(&self) -> Layout {
        Layout::fit(self.board_size(), self.width(), self.height())
    }

    fn describe(&self, model: &BoardModel) {
        self.imp().cells.borrow_mut().describe(self.upcast_ref(), model);
    }

    fn jump_to(&self, model: &BoardModel) {
        self.imp().motion.replace(Motion::at_rest(&model.board()));
        self.describe(model);
        self.queue_draw();
    }

    fn slide_to(&self, model: &BoardModel) {
        let imp = self.imp();
        let now = time::now();
        imp.motion.borrow_mut().follow(&model.board(), model.drag(), now, self.slide_duration());
        self.start_animating();
    }

    fn start_finale(&self, model: &BoardModel) {
        let plays = model.finished() && model.artwork() != Artwork::Numbers;
        let slide = if plays { self.slide_duration() } else { 0 };
        self.imp().finale.set(Finale::new(time::now(), slide));
        self.start_animating();
    }

    fn is_moving(&self) -> bool {
        let (imp, now) = (self.imp(), time::now());
        imp.motion.borrow().is_moving(now) || imp.finale.get().is_running(now)
    }

    fn start_animating(&self) {
        let imp = self.imp();
        self.queue_draw();
        if self.is_moving() && imp.animation.borrow().is_none() {
            imp.animation.replace(Some(self.add_tick_callback(|view, _| view.animate())));
        }
    }

    /// Runs once a frame, and only while something moves.
    fn animate(&self) -> glib::ControlFlow {
        self.queue_draw();
        if self.is_moving() {
            return glib::ControlFlow::Continue;
        }
        self.imp().animation.take();
        glib::ControlFlow::Break
    }

    fn slide_duration(&self) -> Millis {
        match self.imp().sources.get() {
            Some((_, preferences)) if self.settings().is_gtk_enable_animations() => {
                preferences.animation()
            }
            _ => 0,
        }
    }
}
