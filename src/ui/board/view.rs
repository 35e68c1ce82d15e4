//! The widget that shows a [`BoardModel`].

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::{Millis, Size};
use gtk::glib::{self, clone, closure_local};

use super::cells::Cells;
use super::explorer;
use super::focus_ring::{self, FocusRing};
use super::layout::Layout;
use super::renderer::Renderer;
use crate::model::board::marks::HintMarks;
use crate::model::support::time;
use crate::model::{BoardModel, Preferences, key};
use crate::ui::{desktop, theme};

const MIN_LENGTH: i32 = 60;
/// A fitted tile this large is comfortable; more would only lengthen the hand's way.
const LARGEST_TILE: i32 = 220;
/// In tiles: how much stays in sight round a cell that is scrolled to.
const SCROLL_MARGIN: f32 = 2.0;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct BoardView {
        pub sources: OnceCell<(BoardModel, Preferences)>,
        pub cells: Rc<RefCell<Cells>>,
        pub renderer: RefCell<Renderer>,
        pub focus_ring: FocusRing,
        pub animation: RefCell<Option<gtk::TickCallbackId>>,
        /// The fixed side of a cell. Without one, the board fits the widget.
        pub tile_size: Cell<Option<i32>>,
        pub shown_marks: Cell<HintMarks>,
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
        fn measure(&self, orientation: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
            let (width, height) = self.obj().fixed_extent().unwrap_or((MIN_LENGTH, MIN_LENGTH));
            let length = if orientation == gtk::Orientation::Horizontal { width } else { height };
            (length, length, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            self.cells.borrow().allocate(&self.obj().layout_in(width, height));
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let view = self.obj();
            if let Some((model, preferences)) = self.sources.get() {
                let mut renderer = self.renderer.borrow_mut();
                renderer.draw(snapshot, view.upcast_ref(), view.layout(), model, preferences);
                if self.focus_ring.shows_on(view.upcast_ref()) {
                    focus_ring::draw(snapshot, view.layout(), theme::palette(preferences));
                }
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
        model.connect_decorated(on(Self::scroll_to_new_hint));
        model.connect_feedback(on(Self::start_effect));
        model.connect_finished_notify(on(Self::start_finale));
        model.connect_display_changed(on(Self::describe));
        model.connect_paused_notify(on(Self::describe));

        preferences.watch_all(self, Self::queue_draw);
        let redraw = closure_local!(
            #[watch(rename_to = view)]
            self,
            move |_: glib::Object, _: glib::ParamSpec| view.queue_draw()
        );
        adw::StyleManager::default().connect_closure("notify", false, redraw);

        self.jump_to(model);
        self.imp().focus_ring.attach(self.upcast_ref(), model);
        let show_cell = clone!(
            #[weak(rename_to = view)]
            self,
            move |cell| view.scroll_to(cell)
        );
        explorer::attach(self.upcast_ref(), &self.imp().cells, model, show_cell);
    }

    /// The width and height that the board would take up in this much room. One that has to scroll
    /// takes all of it.
    pub fn fitted(&self, width: i32, height: i32) -> (i32, i32) {
        let frame = self.frame();
        let (wanted_width, wanted_height) = match self.fixed_extent() {
            Some((fixed_width, fixed_height)) if fixed_width <= width && fixed_height <= height => {
                (fixed_width, fixed_height)
            }
            Some(_) => (width, height),
            None => {
                let widest = width.min(LARGEST_TILE * i32::from(frame.width()));
                let tallest = height.min(LARGEST_TILE * i32::from(frame.height()));
                Layout::fit(frame, widest, tallest).extent()
            }
        };
        (wanted_width.min(width).max(MIN_LENGTH), wanted_height.min(height).max(MIN_LENGTH))
    }

    pub fn board_size(&self) -> Size {
        self.model().map(|model| model.board().size()).unwrap_or_default()
    }

    /// Does nothing unless the board is too large to be seen whole.
    pub fn scroll_to_gap(&self) {
        let Some(model) = self.model() else { return };
        let gap = model.board().gap();
        self.scroll_to(gap);
    }

    pub(super) fn model(&self) -> Option<&BoardModel> {
        self.imp().sources.get().map(|(model, _)| model)
    }

    pub(super) fn layout(&self) -> Layout {
        self.layout_in(self.width(), self.height())
    }

    pub(super) fn set_tile_size(&self, size: Option<i32>) {
        self.imp().tile_size.set(size);
        self.queue_resize();
    }

    /// What the board is seen through, if it can be zoomed.
    pub(super) fn viewport(&self) -> Option<gtk::Viewport> {
        self.parent().and_downcast()
    }

    /// The part that can be seen, if that is not all.
    pub(super) fn scrolled_part(&self) -> Option<gtk::graphene::Rect> {
        let viewport = self.viewport()?;
        let is_cut = viewport.width() < self.width() || viewport.height() < self.height();
        if is_cut { viewport.compute_bounds(self) } else { None }
    }

    fn scroll_to(&self, cell: engine::Cell) {
        let Some(viewport) = self.viewport() else { return };
        let Some(seen) = self.scrolled_part() else { return };

        let layout = self.layout();
        let room = (seen.width().min(seen.height()) - layout.pitch).max(0.0) / 2.0;
        let margin = (SCROLL_MARGIN * layout.pitch).min(room);
        let area = layout.cell(cell).inset_r(-margin, -margin);

        if let Some(across) = viewport.hadjustment() {
            across.clamp_page(area.x().into(), (area.x() + area.width()).into());
        }
        if let Some(down) = viewport.vadjustment() {
            down.clamp_page(area.y().into(), (area.y() + area.height()).into());
        }
    }

    fn scroll_to_new_hint(&self, model: &BoardModel) {
        let marks = model.marks();
        if self.imp().shown_marks.replace(marks) == marks {
            return;
        }

        let board = model.board().clone();
        let cell = match marks.arrow {
            Some(push) => board.size().step(board.gap(), push.direction.opposite(), push.tiles),
            None => marks.ring.and_then(|tile| board.find(tile)),
        };
        if let Some(cell) = cell {
            self.scroll_to(cell);
        }
    }

    fn frame(&self) -> Size {
        self.model().map(BoardModel::frame).unwrap_or_default()
    }

    fn fixed_extent(&self) -> Option<(i32, i32)> {
        let pitch = self.imp().tile_size.get()?;
        Some(Layout::centred(self.frame(), pitch as f32, 0, 0).extent())
    }

    /// A smaller puzzle of a run keeps the tile size and the top left corner of the largest.
    fn layout_in(&self, width: i32, height: i32) -> Layout {
        let frame = match self.imp().tile_size.get() {
            Some(pitch) => Layout::centred(self.frame(), pitch as f32, width, height),
            None => Layout::fit(self.frame(), width, height),
        };
        Layout { size: self.board_size(), ..frame }
    }

    fn describe(&self, model: &BoardModel) {
        self.imp().cells.borrow_mut().describe(self.upcast_ref(), &model.shown());
        self.queue_draw();
    }

    fn jump_to(&self, model: &BoardModel) {
        self.imp().renderer.borrow_mut().jump_to(model);
        self.describe(model);
        if self.imp().tile_size.get().is_some() {
            self.queue_resize();
        }
    }

    fn slide_to(&self, model: &BoardModel) {
        self.imp().renderer.borrow_mut().slide_to(model, self.slide_duration());
        self.start_animating();
    }

    fn start_finale(&self, model: &BoardModel) {
        self.imp().renderer.borrow_mut().start_finale(model, self.slide_duration());
        self.start_animating();
    }

    fn start_effect(&self, model: &BoardModel) {
        self.imp().renderer.borrow_mut().start_effect(model, self.slide_duration());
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

    /// All of the board's animation is timed by this.
    fn slide_duration(&self) -> Millis {
        match self.imp().sources.get() {
            Some((_, preferences)) if !desktop::reduces_motion() => {
                preferences.get(key::ANIMATION).duration()
            }
            _ => 0,
        }
    }
}
