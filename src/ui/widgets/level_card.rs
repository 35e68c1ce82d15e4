//! A category's level, with the way to the next one.

use gtk::accessible::Property;
use gtk::prelude::*;

use super::results_page::{column, paragraph};
use super::spoken_card::SpokenCard;
use crate::i18n::figures;
use crate::model::results::level::LevelReport;

pub struct LevelCard {
    frame: SpokenCard,
    title: gtk::Label,
    category: gtk::Label,
    progress: gtk::ProgressBar,
    target: gtk::Label,
    advice: gtk::Label,
}

impl Default for LevelCard {
    fn default() -> Self {
        let content = column(8);
        content.add_css_class("level-card");
        let card = Self {
            frame: SpokenCard::new(&content),
            title: paragraph(&["title-3"]),
            category: paragraph(&["dim-label"]),
            progress: gtk::ProgressBar::new(),
            target: paragraph(&[]),
            advice: paragraph(&[]),
        };
        card.title.set_hexpand(true);
        card.category.set_xalign(1.0);
        card.progress.update_property(&[Property::Label(&tr!("Way to the next level"))]);

        let top = gtk::Box::new(gtk::Orientation::Horizontal, 12);
        top.append(&card.title);
        top.append(&card.category);
        content.append(&top);
        content.append(&card.progress);
        content.append(&card.target);
        content.append(&card.advice);
        card
    }
}

impl LevelCard {
    pub fn root(&self) -> &gtk::ListBox {
        &self.frame.root
    }

    /// Without a level, the card is hidden.
    pub fn show(&self, level: Option<&LevelReport>) {
        self.root().set_visible(level.is_some());
        let Some(level) = level else { return };

        self.title.set_label(&level.title);
        self.category.set_label(&figures::short_category_name(level.category));
        self.progress.set_fraction(level.progress);
        self.target.set_label(&level.target);
        self.advice.set_label(level.advice.as_deref().unwrap_or_default());
        self.advice.set_visible(level.advice.is_some());

        let [title, category, target, advice] =
            [&self.title, &self.category, &self.target, &self.advice].map(gtk::Label::label);
        let spoken = format!("{title}, {category}. {target} {advice}");
        self.frame.set_spoken(spoken.trim_end());
    }
}
