//! A list row that holds a part of a solve against its par, and the legend for such rows.

use gtk::accessible::Property;
use gtk::prelude::*;

use super::par_bar::ParBar;
use crate::i18n::review as words;

pub struct ParRow {
    pub name: String,
    /// A mean may have a fraction, which shows only in the bar.
    pub moves: f64,
    pub par: Option<f64>,
    /// The moves of the longest bar in the list.
    pub longest: f64,
    /// A line under the bar, which may be empty.
    pub caption: String,
}

impl ParRow {
    /// `buttons` come after the figures.
    pub fn build(&self, buttons: &[gtk::Widget]) -> gtk::ListBoxRow {
        let moves = self.moves.round() as usize;
        let par = self.par.map(|par| par.round() as usize);
        let count = ntr!("{n} move", "{n} moves", moves);

        let heading = gtk::Box::builder().spacing(8).build();
        let name = wrapping_label(&self.name, &["name"]);
        name.set_hexpand(true);
        heading.append(&name);
        let figure = gtk::Label::builder().label(&count).css_classes(["numeric"]).build();
        heading.append(&centred(&figure));
        if let Some(par) = par {
            heading.append(&extra_moves_badge(moves - par));
        }

        let figures = gtk::Box::new(gtk::Orientation::Vertical, 5);
        figures.set_hexpand(true);
        figures.append(&heading);
        figures.append(&ParBar::new(self.moves, self.par, self.longest));
        if !self.caption.is_empty() {
            figures.append(&wrapping_label(&self.caption, &["caption", "numeric", "dim-label"]));
        }

        let content = gtk::Box::builder().spacing(4).build();
        content.append(&figures);
        for button in buttons {
            content.append(button);
        }

        let row = gtk::ListBoxRow::builder().child(&content).css_classes(["par-row"]).build();
        let result = match par {
            Some(par) => words::against_par(moves, par),
            None => count,
        };
        let description = format!("{result}. {}", self.caption);
        row.update_property(&[Property::Label(&self.name), Property::Description(&description)]);
        row
    }
}

/// "+12", or a tick where no move was extra.
pub fn extra_moves_badge(extra: usize) -> gtk::Box {
    let badge = gtk::Label::new(None);
    badge.set_css_classes(&["extra-moves", "numeric"]);
    if extra == 0 {
        badge.set_label("✓");
        badge.add_css_class("none");
    } else {
        badge.set_label(&format!("+{extra}"));
    }
    centred(&badge)
}

/// Says what the two colours of the bars mean.
pub fn par_legend() -> gtk::Box {
    let legend = gtk::Box::builder().spacing(5).css_classes(["par-legend"]).build();
    // Translators: the moves that a part of a solve needed at least, and those beyond
    for (class, name) in [("needed", tr!("Needed")), ("extra", tr!("Extra"))] {
        let swatch = adw::Bin::builder().css_classes([class]).valign(gtk::Align::Center).build();
        legend.append(&swatch);
        legend.append(&gtk::Label::builder().label(name).css_classes(["caption"]).build());
    }
    centred(&legend)
}

/// Centres `child` beside a label that wraps. The box keeps the child's baseline from the row:
/// GTK 4.8 raises a critical for a row that wraps and has two different baselines.
fn centred(child: &impl IsA<gtk::Widget>) -> gtk::Box {
    let holder = gtk::Box::new(gtk::Orientation::Vertical, 0);
    holder.set_valign(gtk::Align::Center);
    holder.append(child);
    holder
}

fn wrapping_label(text: &str, css_classes: &[&str]) -> gtk::Label {
    let label = super::results_page::paragraph(css_classes);
    label.set_label(text);
    label
}
