//! Three stars, of which the first few are won.

use gtk::prelude::*;
use solver::puzzles::MOST_STARS;

use super::parts::ornament;

#[derive(Clone)]
pub struct StarRow {
    pub widget: gtk::Box,
    stars: [gtk::Image; MOST_STARS as usize],
}

impl Default for StarRow {
    fn default() -> Self {
        let widget = gtk::Box::builder().halign(gtk::Align::Center).css_classes(["stars"]).build();
        let stars = std::array::from_fn(|_| ornament("quinze-star-symbolic"));
        for star in &stars {
            widget.append(star);
        }
        Self { widget, stars }
    }
}

impl StarRow {
    pub fn set_won(&self, won: u8) {
        for (index, star) in self.stars.iter().enumerate() {
            if index < usize::from(won) {
                star.add_css_class("won");
            } else {
                star.remove_css_class("won");
            }
        }
    }
}
