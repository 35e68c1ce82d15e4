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
        self.open.borrow().last().inspect(|below| below.header_bar.set_visible(false));
        self.bars.prepend(header_bar);
        self.stack.add_child(page);
        self.stack.set_visible_child(page);
        let (page, header_bar) = (page.as_ref().clone(), header_bar.clone());
        self.open.borrow_mut().push(Layer { page, header_bar, focus_before });
    }

    /// Closes the top layer, and gives the focus back.
    pub fn pop(&self) {
        let Some(layer) = self.open.borrow_mut().pop() else { return };
        self.open.borrow().last().inspect(|below| below.header_bar.set_visible(true));
        if let Some(below) = layer.page.prev_sibling() {
            self.stack.set_visible_child(&below);
            // A layer that came from a menu goes back to the page, since the menu's item is gone.
            let before = layer.focus_before.upgrade().filter(|focus| focus.is_ancestor(&below));
            if !before.is_some_and(|focus| focus.is_mapped() && focus.grab_focus()) {
                below.child_focus(gtk::DirectionType::TabForward);
            }
        }
        self.bars.remove(&layer.header_bar);
        self.stack.remove(&layer.page);
    }
}
