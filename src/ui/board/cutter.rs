//! Keeps a view's picture cut to the size of its tiles on the screen.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gtk::glib;
use gtk::prelude::*;

use super::layout::Layout;
use crate::model::picture::{Artwork, Picture, Pieces};

#[derive(Default)]
pub struct Cutter {
    done: RefCell<Option<Cut>>,
    /// A cut is under way. No second one starts, so resizing the window builds no backlog.
    busy: Cell<bool>,
}

struct Cut {
    picture: Rc<Picture>,
    side: u32,
    pieces: Rc<Pieces>,
}

impl Cutter {
    /// Returns the pieces cut so far. If their size is wrong, it cuts new ones and then redraws `view`.
    pub fn pieces(
        self: &Rc<Self>,
        view: &gtk::Widget,
        artwork: &Artwork,
        layout: Layout,
    ) -> Option<Rc<Pieces>> {
        let mut done = self.done.borrow_mut();
        let Artwork::Picture(picture) = artwork else {
            *done = None;
            return None;
        };
        let side = layout.pitch as u32 * view.scale_factor().unsigned_abs();
        done.take_if(|cut| cut.picture != *picture || cut.pieces.size() != layout.size);

        let is_current = done.as_ref().is_some_and(|cut| cut.side == side);
        if !is_current && !self.busy.get() {
            self.busy.set(true);
            glib::spawn_future_local(self.clone().cut(view.clone(), picture.clone(), layout, side));
        }

        match &*done {
            Some(cut) => Some(cut.pieces.clone()),
            None => picture.last_cut(layout.size),
        }
    }

    async fn cut(
        self: Rc<Self>,
        view: gtk::Widget,
        picture: Rc<Picture>,
        layout: Layout,
        side: u32,
    ) {
        let pieces = picture.cut(layout.size, side).await;
        self.busy.set(false);
        if let Some(pieces) = pieces {
            self.done.replace(Some(Cut { picture, side, pieces }));
            view.queue_draw();
        }
    }
}
