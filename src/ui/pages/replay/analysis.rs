//! The analysis beside a replay. Each finding is a row that leads to its moment.

use std::sync::Arc;

use adw::prelude::*;
use engine::notation::format_moves;
use engine::{Direction, Millis, TimeFormat};
use gtk::accessible::Property;
use gtk::glib::{self, clone};
use solver::Solver;
use solver::analysis::{Pause, Shortcut, Split};

use crate::i18n::figures;
use crate::i18n::{self, translate};
use crate::model::replay::findings::{self, Optimum};
use crate::model::replay::{Playback, Timeline, Viewer};

/// Fills `groups`, the quick findings first. Dropping the future cancels the rest.
pub async fn fill(
    groups: gtk::Box,
    viewer: Viewer,
    timeline: Arc<Timeline>,
    preferred: TimeFormat,
    solver: Arc<Solver>,
) {
    // A fast solver's splits would all read as zero in the coarser formats.
    let format =
        if preferred == TimeFormat::Seconds { preferred } else { TimeFormat::Milliseconds };
    let panel = Panel { viewer, groups, timeline: timeline.clone(), format };
    let (summary, optimum_row) = panel.add_summary();
    let progress = gtk::ProgressBar::builder().valign(gtk::Align::Center).visible(false).build();
    progress.update_property(&[Property::Label(&tr!("Searching…"))]);
    let spinner = gtk::Spinner::builder().spinning(true).build();
    spinner.update_property(&[Property::Label(&tr!("Searching…"))]);
    optimum_row.add_suffix(&progress);
    optimum_row.add_suffix(&spinner);

    let (splits, pauses) = findings::splits_and_pauses(timeline.clone()).await.unwrap_or_default();
    let split_rows = panel.add_splits(splits.clone());
    panel.add_pauses(&pauses);
    panel.add_shortcuts(findings::shortcuts(timeline.clone()).await.unwrap_or_default());
    let report = |fraction| {
        progress.set_fraction(fraction);
        progress.set_visible(true);
    };
    let optimum = findings::optimum(timeline.clone(), solver.clone(), report).await;
    optimum_row.remove(&progress);
    optimum_row.remove(&spinner);
    let Some(first) = optimum else { return summary.remove(&optimum_row) };
    let is_proved = first.at_least == first.at_most;
    let button = panel.show_optimum(&optimum_row, first.clone());
    let add_optimum = |index: usize, optimum: Optimum| {
        // Translators: The placeholder is like “12 moves” or “12 to 18 moves”.
        let line = tr!("Optimum: {moves}", moves = length(&optimum));
        let row = &split_rows[index];
        row.set_subtitle(&format!("{}\n{line}", row.subtitle().unwrap_or_default()));
    };
    findings::split_optima(timeline.clone(), &splits, solver.clone(), add_optimum).await;

    if !is_proved
        && panel.viewer.build_tables(&solver, findings::goals(&timeline)).await
        && let Some(second) = findings::optimum(timeline, solver, |_| ()).await
    {
        button.inspect(|button| optimum_row.remove(button));
        panel.show_optimum(&optimum_row, first.narrowed_by(second));
    }
}

struct Panel {
    viewer: Viewer,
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

    /// Returns the button for a shorter way, if there is one.
    fn show_optimum(&self, row: &adw::ActionRow, optimum: Optimum) -> Option<gtk::Button> {
        row.set_subtitle(&length(&optimum));
        let button = optimum.better.map(|moves| self.branch_button(0, moves));
        button.inspect(|button| row.add_suffix(button))
    }

    fn add_splits(&self, splits: Vec<Split>) -> Vec<adw::ActionRow> {
        let row_for = |split: &Split| {
            let figures = self.figures(split.time, split.moves.len());
            self.row_to(split.moves.start, &translate(&split.stage), &figures)
        };
        let rows: Vec<_> = splits.iter().map(row_for).collect();
        self.add_group(&tr!("Splits"), rows.clone());

        let marked: Vec<_> = rows.iter().map(ObjectExt::downgrade).zip(splits).collect();
        let mark_current = clone!(
            #[weak(rename_to = viewer)]
            self.viewer,
            move |playback: &Playback| {
                for (row, split) in &marked {
                    let Some(row) = row.upgrade() else { continue };
                    if !viewer.on_branch() && split.moves.contains(&(playback.moment() as usize)) {
                        row.add_css_class("current");
                    } else {
                        row.remove_css_class("current");
                    }
                }
            }
        );
        mark_current(&self.viewer.playback());
        self.viewer.playback().connect_moment_notify(mark_current);
        rows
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
        let (row, viewer) = (row(title, subtitle), self.viewer.clone());
        row.set_activatable(true);
        row.connect_activated(move |_| viewer.jump_to(moment));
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
        let viewer = self.viewer.clone();
        button.connect_clicked(move |_| viewer.branch_off(moment, &moves));
        button
    }

    fn figures(&self, time: Millis, moves: usize) -> String {
        if self.timeline.time.is_none() {
            return ntr!("{n} move", "{n} moves", moves);
        }
        figures::line(time, moves as u32, self.format)
    }
}

/// One number only if it is proved.
fn length(&Optimum { at_least, at_most, .. }: &Optimum) -> String {
    if at_least == at_most {
        ntr!("{n} move", "{n} moves", at_most)
    } else {
        ntr!("{low} to {n} move", "{low} to {n} moves", at_most, low = at_least)
    }
}

fn row(title: &str, subtitle: &str) -> adw::ActionRow {
    let row = adw::ActionRow::builder().use_markup(false).css_classes(["numeric"]).build();
    row.set_title(title);
    row.set_subtitle(subtitle);
    row
}
