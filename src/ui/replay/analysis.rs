//! The analysis beside a replay. Each finding is a row that leads to its moment.

use std::sync::Arc;

use adw::prelude::*;
use engine::notation::format_moves;
use engine::{Direction, Millis, TimeFormat};
use gtk::accessible::Property;
use gtk::glib::{self, clone};
use solver::analysis::{Pause, Shortcut, Split};

use super::dialog::{ReplayDialog, progress_to};
use crate::figures;
use crate::i18n::{self, translate};
use crate::model::AppModel;
use crate::model::replay::Timeline;
use crate::model::replay::findings::{self, Optimum};

/// Fills the dialog's side, the quick findings first.
pub fn show(dialog: &ReplayDialog, timeline: Arc<Timeline>, model: &AppModel) {
    let panel = Panel {
        dialog: dialog.downgrade(),
        groups: dialog.reveal_findings().clone(),
        timeline: timeline.clone(),
        // A fast solver's splits would all read as zero in the coarser formats.
        format: match model.preferences.time_format() {
            TimeFormat::Seconds => TimeFormat::Seconds,
            _ => TimeFormat::Milliseconds,
        },
    };
    let (summary, optimum_row) = panel.add_summary();
    let progress = gtk::ProgressBar::builder().valign(gtk::Align::Center).visible(false).build();
    progress.update_property(&[Property::Label(&tr!("Searching…"))]);
    let spinner = gtk::Spinner::builder().spinning(true).build();
    spinner.update_property(&[Property::Label(&tr!("Searching…"))]);
    optimum_row.add_suffix(&progress);
    optimum_row.add_suffix(&spinner);

    let solver = model.solver.clone();
    dialog.work(async move {
        if let Some((splits, pauses)) = findings::splits_and_pauses(timeline.clone()).await {
            panel.add_splits(splits);
            panel.add_pauses(&pauses);
        }
        panel.add_shortcuts(findings::shortcuts(timeline.clone()).await.unwrap_or_default());
        let optimum = findings::optimum(timeline, solver, progress_to(&progress)).await;
        optimum_row.remove(&progress);
        optimum_row.remove(&spinner);
        match optimum {
            Some(optimum) => panel.show_optimum(&optimum_row, optimum),
            None => summary.remove(&optimum_row),
        }
    });
}

struct Panel {
    dialog: glib::WeakRef<ReplayDialog>,
    groups: gtk::Box,
    timeline: Arc<Timeline>,
    format: TimeFormat,
}

impl Panel {
    /// Returns its group, and the row that waits for the optimum.
    fn add_summary(&self) -> (adw::PreferencesGroup, adw::ActionRow) {
        let timeline = &self.timeline;
        let title = if timeline.is_solved() { tr!("Total") } else { tr!("Not solved") };
        let group = adw::PreferencesGroup::new();
        group.add(&self.row_to(
            0,
            &title,
            &self.figures(timeline.time.unwrap_or(0), timeline.end()),
        ));
        let optimum = row(&tr!("Optimum"), &tr!("Searching…"));
        group.add(&optimum);
        if let Some(list) = optimum.parent() {
            list.update_property(&[Property::Label(&tr!("Total"))]);
        }
        self.groups.prepend(&group);
        (group, optimum)
    }

    fn show_optimum(&self, row: &adw::ActionRow, optimum: Optimum) {
        let Optimum { at_least, at_most, better } = optimum;
        row.set_subtitle(&if at_least == at_most {
            ntr!("{n} move", "{n} moves", at_most)
        } else {
            ntr!("{low} to {n} move", "{low} to {n} moves", at_most, low = at_least)
        });
        if let Some(moves) = better {
            row.add_suffix(&self.branch_button(0, moves));
        }
    }

    fn add_splits(&self, splits: Vec<Split>) {
        let row_for = |split: &Split| {
            let figures = self.figures(split.time, split.moves.len());
            self.row_to(split.moves.start, &translate(&split.stage), &figures)
        };
        let rows: Vec<_> = splits.iter().map(row_for).collect();
        self.add_group(&tr!("Splits"), rows.clone());

        let Some(dialog) = self.dialog.upgrade() else { return };
        let rows: Vec<_> = rows.iter().map(ObjectExt::downgrade).zip(splits).collect();
        let mark_current = move |dialog: &ReplayDialog| {
            let moment =
                Some(dialog.playback().moment() as usize).filter(|_| !dialog.is_on_branch());
            for (row, split) in rows.iter().filter_map(|(row, split)| Some((row.upgrade()?, split)))
            {
                if moment.is_some_and(|moment| split.moves.contains(&moment)) {
                    row.add_css_class("current");
                } else {
                    row.remove_css_class("current");
                }
            }
        };
        mark_current(&dialog);
        dialog.playback().connect_moment_notify(clone!(
            #[weak]
            dialog,
            move |_| mark_current(&dialog)
        ));
    }

    fn add_pauses(&self, pauses: &[Pause]) {
        let row_for = |pause: &Pause| {
            let row =
                self.row_to(pause.after, &tr!("After move {number}", number = pause.after), "");
            let time = i18n::time(pause.time, self.format);
            row.add_suffix(&gtk::Label::builder().label(&time).css_classes(["numeric"]).build());
            row.update_property(&[Property::Description(&time)]);
            row
        };
        self.add_group(&tr!("Longest Pauses"), pauses.iter().map(row_for).collect());
    }

    fn add_shortcuts(&self, shortcuts: Vec<Shortcut>) {
        let row_for = |shortcut: Shortcut| {
            let (saving, Shortcut { moves, shorter }) = (shortcut.saving(), shortcut);
            let title = ntr!(
                "Moves {first}–{last}: {n} too many",
                "Moves {first}–{last}: {n} too many",
                saving,
                first = moves.start + 1,
                last = moves.end
            );
            if shorter.is_empty() {
                return self.row_to(moves.start, &title, &tr!("They end where they began"));
            }
            // Translators: the moves are in notation, such as R2ULD
            let subtitle = tr!("Shorter: {moves}", moves = format_moves(&shorter));
            let row = self.row_to(moves.start, &title, &subtitle);
            row.add_suffix(&self.branch_button(moves.start, shorter));
            row
        };
        self.add_group(&tr!("Wasted Moves"), shortcuts.into_iter().map(row_for).collect());
    }

    fn add_group(&self, title: &str, rows: Vec<adw::ActionRow>) {
        if !rows.is_empty() {
            let group =
                adw::PreferencesGroup::builder().title(glib::markup_escape_text(title)).build();
            rows.iter().for_each(|row| group.add(row));
            self.groups.append(&group);
        }
    }

    fn row_to(&self, moment: usize, title: &str, subtitle: &str) -> adw::ActionRow {
        let (row, dialog) = (row(title, subtitle), self.dialog.clone());
        row.set_activatable(true);
        row.connect_activated(move |_| dialog.upgrade().iter().for_each(|it| it.jump_to(moment)));
        row
    }

    fn branch_button(&self, moment: usize, moves: Vec<Direction>) -> gtk::Button {
        let name = tr!("Watch the Shorter Way");
        let button = gtk::Button::builder()
            .icon_name("media-playback-start-symbolic")
            .tooltip_text(&name)
            .valign(gtk::Align::Center)
            .css_classes(["circular"])
            .build();
        button.update_property(&[Property::Label(&name)]);
        let dialog = self.dialog.clone();
        button.connect_clicked(move |_| {
            dialog.upgrade().iter().for_each(|dialog| dialog.branch_off(moment, &moves));
        });
        button
    }

    fn figures(&self, time: Millis, moves: usize) -> String {
        if self.timeline.time.is_none() {
            return ntr!("{n} move", "{n} moves", moves);
        }
        figures::line(time, moves as u32, self.format)
    }
}

fn row(title: &str, subtitle: &str) -> adw::ActionRow {
    let row = adw::ActionRow::builder().use_markup(false).css_classes(["numeric"]).build();
    row.set_title(title);
    row.set_subtitle(subtitle);
    row
}
