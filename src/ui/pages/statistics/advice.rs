//! The section of Statistics that says what to work on, above the usual splits as bars.

use adw::prelude::*;
use gtk::accessible::Property;
use gtk::glib::{self, clone};

use crate::i18n::{review as words, translate};
use crate::model::results::advice::{Advice, Adviser, Recommendation};
use crate::ui::widgets::results_page::{column, paragraph};
use crate::ui::widgets::{ParRow, par_legend};

/// It shows only while there is advice, or while the first is being worked out.
pub fn advice(adviser: &Adviser) -> adw::Bin {
    let holder = adw::Bin::new();
    let show = clone!(
        #[weak]
        holder,
        move |adviser: &Adviser| {
            let advice = adviser.advice();
            if advice.solves > 0 {
                holder.set_child(Some(&findings(&advice)));
            } else {
                holder.set_child(Some(&progress(adviser)));
            }
            holder.set_visible(advice.solves > 0 || adviser.reviewing());
        }
    );
    show(adviser);
    adviser.connect_reviewing_notify(show.clone());
    adviser.connect_advice_notify(show);
    holder
}

fn progress(adviser: &Adviser) -> gtk::ProgressBar {
    let text = tr!("Reviewing your last solves…");
    let bar = gtk::ProgressBar::builder().text(&text).show_text(true).build();
    bar.set_ellipsize(gtk::pango::EllipsizeMode::End);
    bar.update_property(&[Property::Label(&text)]);
    adviser.bind_property("progress", &bar, "fraction").sync_create().build();
    bar
}

fn findings(advice: &Advice) -> gtk::Box {
    let section = column(8);
    if let Some(recommendation) = &advice.recommendation {
        section.append(&label(&tr!("What to Work On"), "heading"));
        section.append(&card(recommendation));
    }

    let title =
        ntr!("Your Last Solve, Part by Part", "Your Last {n} Solves, Part by Part", advice.solves);
    let heading = gtk::Box::builder().spacing(6).build();
    heading.append(&label(&title, "heading"));
    if advice.splits.iter().any(|split| split.optimum.is_some()) {
        heading.append(&par_legend());
    }
    section.append(&heading);

    let list = bars(advice);
    list.update_property(&[Property::Label(&title)]);
    section.append(&list);
    section
}

fn card(recommendation: &Recommendation) -> gtk::Box {
    let offer =
        gtk::Button::builder().label(&recommendation.offer).halign(gtk::Align::Start).build();
    offer.add_css_class("suggested-action");
    offer.set_margin_top(8);
    // GTK warns of an action that is named before it has its target.
    offer.set_action_target_value(Some(&recommendation.request.to_variant()));
    offer.set_action_name(Some("win.practice"));
    offer.update_property(&[Property::Description(&recommendation.title)]);

    let card = column(4);
    card.add_css_class("card");
    card.add_css_class("recommendation");
    card.append(&label(&recommendation.title, "title-4"));
    card.append(&label(&recommendation.reason, "body"));
    card.append(&offer);
    card
}

fn bars(advice: &Advice) -> gtk::ListBox {
    let list = gtk::ListBox::builder().selection_mode(gtk::SelectionMode::None).build();
    list.add_css_class("boxed-list");
    let longest = advice.splits.iter().map(|split| split.moves).fold(1.0, f64::max);
    for split in &advice.splits {
        let caption = match advice.time_format {
            Some(format) => words::timing(split.moves, split.time, split.pause, format),
            None => String::new(),
        };
        let name = translate(&split.stage);
        let figures = ParRow { name, moves: split.moves, par: split.optimum, longest, caption };
        let row = figures.build(&[]);
        row.set_activatable(false);
        list.append(&row);
    }
    list
}

fn label(text: &str, css_class: &str) -> gtk::Label {
    let label = paragraph(&[css_class]);
    label.set_label(text);
    label.set_hexpand(true);
    label
}
