//! The widget that shows a [`BoardModel`].

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::Millis;
use gtk::glib::{self, clone, closure_local};

use super::cells::Cells;
use super::explorer;
use super::layout::Layout;
use super::renderer::Renderer;
use crate::model::{BoardModel, Preferences, key, time};

const MIN_LENGTH: i32 = 120;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct BoardView {
        pub sources: OnceCell<(BoardModel, Preferences)>,
        pub cells: Rc<RefCell<Cells>>,
        pub renderer: RefCell<Renderer>,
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
            let view = self.obj();
            if let Some((model, preferences)) = self.sources.get() {
                let mut renderer = self.renderer.borrow_mut();
                renderer.draw(snapshot, view.upcast_ref(), view.layout(), model, preferences);
            }
            // The cells draw nothing but a focus ring.
            if let Some(row) = view.focus_child() {
                view.snapshot_child(&row, snapshot);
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
        let on = |handle: fn(&Self, &BoardModel)| {
            clone!(
                #[weak(rename_to = view)]
                self,
                move |model: &BoardModel| handle(&view, model)
            )
        };
        model.connect_replaced(on(Self::jump_to));
        model.connect_moved(on(Self::slide_to));
        model.connect_moved(on(Self::describe));
        model.connect_decorated(on(Self::slide_to));
        model.connect_finished_notify(on(Self::start_finale));
        model.connect_concealed_notify(on(Self::describe));
        model.connect_paused_notify(on(Self::describe));
        preferences.watch_all(self, Self::queue_draw);
        let redraw = closure_local!(
            #[watch(rename_to = view)]
            self,
            move |_: glib::Object, _: glib::ParamSpec| view.queue_draw()
        );
        adw::StyleManager::default().connect_closure("notify", false, redraw);
        self.jump_to(model);
        explorer::attach(self.upcast_ref(), &self.imp().cells, model);
    }

    /// The width and height that the board would take up in this much room.
    pub fn fitted(&self, width: i32, height: i32) -> (i32, i32) {
        let tray = Layout::fit(self.board_size(), width, height).tray();
        (
            (tray.width() as i32 + 2).clamp(MIN_LENGTH, width.max(MIN_LENGTH)),
            (tray.height() as i32 + 2).clamp(MIN_LENGTH, height.max(MIN_LENGTH)),
        )
    }

    pub fn board_size(&self) -> engine::Size {
        self.imp().sources.get().map(|(model, _)| model.board().size()).unwrap_or_default()
    }

    pub(super) fn layout(&self) -> Layout {
        Layout::fit(self.board_size(), self.width(), self.height())
    }

    fn describe(&self, model: &BoardModel) {
        self.imp().cells.borrow_mut().describe(self.upcast_ref(), model);
        self.queue_draw();
    }

    fn jump_to(&self, model: &BoardModel) {
        self.imp().renderer.borrow_mut().jump_to(model);
        self.describe(model);
    }

    fn slide_to(&self, model: &BoardModel) {
        self.imp().renderer.borrow_mut().slide_to(model, self.slide_duration());
        self.start_animating();
    }

    fn start_finale(&self, model: &BoardModel) {
        self.imp().renderer.borrow_mut().start_finale(model, self.slide_duration());
        self.start_animating();
    }

    fn is_moving(&self) -> bool {
        self.imp().renderer.borrow().is_moving(time::now())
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
                preferences.get(key::ANIMATION).duration()
            }
            _ => 0,
        }
    }
}
