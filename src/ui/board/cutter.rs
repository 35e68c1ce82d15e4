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
    /// One cut at a time, so that resizing the window builds no backlog.
    busy: Cell<bool>,
}

struct Cut {
    picture: Rc<Picture>,
    side: u32,
    pieces: Rc<Pieces>,
}

impl Cutter {
    /// The best pieces at hand. If better ones can be cut, `view` is redrawn when they are.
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
        if done.as_ref().is_none_or(|cut| cut.side != side) && !self.busy.replace(true) {
            let (cutter, picture, view) = (self.clone(), picture.clone(), view.clone());
            glib::spawn_future_local(async move {
                let pieces = picture.cut(layout.size, side).await;
                cutter.busy.set(false);
                if let Some(pieces) = pieces {
                    cutter.done.replace(Some(Cut { picture, side, pieces }));
                    view.queue_draw();
                }
            });
        }
        done.as_ref().map(|cut| cut.pieces.clone()).or_else(|| picture.last_cut(layout.size))
    }
}
