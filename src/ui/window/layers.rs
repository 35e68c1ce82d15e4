//! Pages that cover the main ones, such as a replay, each with a header bar of its own.

use std::cell::RefCell;

use gtk::glib;
use gtk::prelude::*;

struct Layer {
    page: gtk::Widget,
    header_bar: adw::HeaderBar,
    focus_before: glib::WeakRef<gtk::Widget>,
}

pub struct Layers {
    bars: gtk::Box,
    /// Its first child holds the main pages.
    stack: gtk::Stack,
    open: RefCell<Vec<Layer>>,
}

impl Layers {
    pub fn new(bars: &gtk::Box, stack: &gtk::Stack) -> Self {
        Self { bars: bars.clone(), stack: stack.clone(), open: RefCell::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.open.borrow().is_empty()
    }

    pub fn push(&self, page: &impl IsA<gtk::Widget>, header_bar: &adw::HeaderBar) {
        let focus_before = glib::WeakRef::new();
        focus_before.set(self.stack.root().and_then(|root| root.focus()).as_ref());

        self.set_top_bar_visible(false);
        self.bars.prepend(header_bar);
        self.stack.add_child(page);
        self.stack.set_visible_child(page);

        let layer =
            Layer { page: page.as_ref().clone(), header_bar: header_bar.clone(), focus_before };
        self.open.borrow_mut().push(layer);
    }

    /// Closes the top layer, and gives the focus back.
    pub fn pop(&self) {
        let Some(layer) = self.open.borrow_mut().pop() else { return };
        self.set_top_bar_visible(true);
        if let Some(below) = layer.page.prev_sibling() {
            self.stack.set_visible_child(&below);
            layer.return_focus_to(&below);
        }
        self.bars.remove(&layer.header_bar);
        self.stack.remove(&layer.page);
    }

    fn set_top_bar_visible(&self, visible: bool) {
        if let Some(top) = self.open.borrow().last() {
            top.header_bar.set_visible(visible);
        }
    }
}

impl Layer {
    /// The widget that had the focus may be gone, as a menu's item is. Then `page` chooses another.
    fn return_focus_to(&self, page: &gtk::Widget) {
        if let Some(before) = self.focus_before.upgrade()
            && before.is_ancestor(page)
            && before.is_mapped()
            && before.grab_focus()
        {
            return;
        }
        page.child_focus(gtk::DirectionType::TabForward);
    }
}
