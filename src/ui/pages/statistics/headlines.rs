//! The few large figures at the top of the page.

use gtk::prelude::*;

use crate::model::results::statistics::{Headline, Statistics};
use crate::ui::widgets::results_page::{column, narrow_caption};
use crate::ui::widgets::{Shrink, SpokenCard};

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

fn card(headline: &Headline) -> gtk::ListBox {
    let figure =
        gtk::Label::builder().label(&headline.figure).css_classes(["title-1", "numeric"]).build();
    let name = narrow_caption(&headline.name, &["caption", "dim-label"]);

    let content = column(2);
    content.add_css_class("headline");
    content.append(&Shrink::new(&figure));
    content.append(&name);

    let card = SpokenCard::new(&content);
    card.set_spoken(&format!("{}: {}", headline.name, headline.figure));
    card.root
}
