//! What a board's tiles show.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use engine::Size;
use gtk::gio;
use image::DynamicImage;

use super::pieces::Pieces;

#[derive(Clone, Default, PartialEq)]
pub enum Artwork {
    #[default]
    Numbers,
    /// The tiles stay blank while a picture loads, so that numbers do not flash up for a moment.
    Loading,
    Picture(Rc<Picture>),
}

/// An upright, opaque picture of a sensible size.
pub struct Picture {
    pub name: String,
    pixels: Arc<DynamicImage>,
    last_cut: RefCell<Option<Rc<Pieces>>>,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Picture {
    pub fn new(name: String, pixels: DynamicImage) -> Rc<Self> {
        Rc::new(Self { name, pixels: Arc::new(pixels), last_cut: RefCell::new(None) })
    }

    /// Cuts the picture, on another thread, into squares of `side` pixels.
    pub async fn cut(&self, size: Size, side: u32) -> Option<Rc<Pieces>> {
        let pixels = self.pixels.clone();
        let pieces = gio::spawn_blocking(move || Pieces::cut(&pixels, size, side)).await.ok()?;
        self.last_cut.replace(Some(Rc::new(pieces)));
        self.last_cut(size)
    }

    /// Pieces of any resolution, to stand in until [`Picture::cut`] is done.
    pub fn last_cut(&self, size: Size) -> Option<Rc<Pieces>> {
        self.last_cut.borrow().clone().filter(|pieces| pieces.size() == size)
    }
}
