//! A card that Tab stops at, because a screen reader would otherwise pass over the text in it.

use gtk::accessible::Property;
use gtk::prelude::*;

/// It is a list of one row, since a box cannot take the focus.
pub struct SpokenCard {
    pub root: gtk::ListBox,
    row: gtk::ListBoxRow,
}

impl SpokenCard {
    pub fn new(content: &impl IsA<gtk::Widget>) -> Self {
        let row = gtk::ListBoxRow::builder().child(content).activatable(false).build();
        let root = gtk::ListBox::builder()
            .selection_mode(gtk::SelectionMode::None)
            .css_classes(["boxed-list", "spoken-card"])
            .build();
        root.append(&row);
        Self { root, row }
    }

    /// `text` should say all that the card shows.
    pub fn set_spoken(&self, text: &str) {
        self.row.update_property(&[Property::Label(text)]);
    }
}
