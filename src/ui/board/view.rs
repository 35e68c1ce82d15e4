//! The widget that shows a [`BoardModel`].

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::{Millis, Size};
use gtk::glib::{self, clone, closure_local};

use super::cells::Cells;
use super::explorer;
use super::layout::Layout;
use super::renderer::Renderer;
use crate::model::support::time;
use crate::model::{BoardModel, Preferences, key};
use crate::ui::desktop;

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
        pub animation: RefCell<Option<gtk::TickCallbackId>>,
        /// Without one, the board fits the widget.
        pub tile_size: Cell<Option<i32>>,
        pub shown_hint: Cell<Option<solver::Hint>>,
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
        model.connect_aim_only_notify(on(|view, _| view.queue_draw()));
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
        let show_cell = clone!(
            #[weak(rename_to = view)]
            self,
            move |cell| _ = view.scroll_to(cell)
        );
        explorer::attach(self.upcast_ref(), &self.imp().cells, model, show_cell);
    }

    /// The width and height that the board would take up in this much room. One that has to scroll
    /// takes all of it.
    pub fn fitted(&self, width: i32, height: i32) -> (i32, i32) {
        let (room_width, room_height) = (width.max(MIN_LENGTH), height.max(MIN_LENGTH));
        let frame = self.frame();
        let at_most = |length: i32, cells: u8| length.min(LARGEST_TILE * i32::from(cells));
        let (width, height) = match self.fixed_extent() {
            Some(fixed) if fixed.0 <= width && fixed.1 <= height => fixed,
            Some(_) => (width, height),
            None => {
                Layout::fit(frame, at_most(width, frame.width()), at_most(height, frame.height()))
                    .extent()
            }
        };
        (width.clamp(MIN_LENGTH, room_width), height.clamp(MIN_LENGTH, room_height))
    }

    pub fn board_size(&self) -> Size {
        self.model().map(|model| model.board().size()).unwrap_or_default()
    }

    /// Does nothing unless the board is too large to be seen whole.
    pub fn scroll_to_gap(&self) {
        let gap = self.model().map(|model| model.board().gap());
        gap.and_then(|gap| self.scroll_to(gap));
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
        is_cut.then(|| viewport.compute_bounds(self))?
    }

    fn scroll_to(&self, cell: engine::Cell) -> Option<()> {
        let (viewport, layout, seen) = (self.viewport()?, self.layout(), self.scrolled_part()?);
        let room = (seen.width().min(seen.height()) - layout.pitch).max(0.0) / 2.0;
        let margin = (SCROLL_MARGIN * layout.pitch).min(room);
        let area = layout.cell(cell).inset_r(-margin, -margin);
        let (from, to) = (area.top_left(), area.bottom_right());
        viewport.hadjustment()?.clamp_page(from.x().into(), to.x().into());
        viewport.vadjustment()?.clamp_page(from.y().into(), to.y().into());
        Some(())
    }

    fn scroll_to_new_hint(&self, model: &BoardModel) {
        let before = self.imp().shown_hint.replace(model.hint());
        if let Some(hint) = model.hint().filter(|&hint| Some(hint) != before) {
            self.scroll_to(hint.cell);
        }
    }

    fn frame(&self) -> Size {
        self.model().map(BoardModel::frame).unwrap_or_default()
    }

    fn fixed_extent(&self) -> Option<(i32, i32)> {
        Some(Layout::centred(self.frame(), self.imp().tile_size.get()? as f32, 0, 0).extent())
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
