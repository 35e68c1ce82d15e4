//! The few large figures at the top of the page.

use gtk::accessible::Property;
use gtk::prelude::*;

use crate::model::results::statistics::{Headline, Statistics};
use crate::ui::widgets::Shrink;
use crate::ui::widgets::results_page::{narrow_caption, spoken_card};

pub fn headlines(statistics: &Statistics) -> gtk::Box {
    let cards = gtk::Box::builder().homogeneous(true).spacing(10).build();
    let root = cards.clone();
    statistics.connect_report_notify(move |statistics| {
        while let Some(old) = cards.first_child() {
            cards.remove(&old);
        }
        for headline in statistics.report().headlines {
            cards.append(&card(&headline));
        }
    });
    root
}

fn card(headline: &Headline) -> gtk::Box {
    let figure =
        gtk::Label::builder().label(&headline.figure).css_classes(["title-1", "numeric"]).build();
    let name = narrow_caption(&headline.name, &["caption", "dim-label"]);

    let card = spoken_card(2, "headline");
    card.update_property(&[Property::Label(&format!("{}: {}", headline.name, headline.figure))]);
    card.append(&Shrink::new(&figure));
    card.append(&name);
    card
}
