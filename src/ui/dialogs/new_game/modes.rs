//! The list of modes: one row for each family, and below the chosen one a row for its variant or
//! its length.

use adw::prelude::*;
use engine::{Listing, Mode, Registry};
use gtk::glib::{self, clone};

use crate::i18n::translate;
use crate::ui::widgets::{self, preference_rows};

pub struct ModeList {
    families: Vec<Family>,
}

/// The controls for one family of modes.
struct Family {
    first: Mode,
    radio: gtk::CheckButton,
    variant: Option<adw::ComboRow>,
    length: Option<gtk::SpinButton>,
}

impl ModeList {
    /// Fills `group` with the modes of `registry`.
    pub fn new(group: &adw::PreferencesGroup, registry: &Registry, chosen: Mode) -> Self {
        let mut list = Self { families: Vec::new() };
        let listed = |listing: Listing| {
            registry.mode_families().iter().copied().filter(move |mode| mode.listing() == listing)
        };

        for mode in listed(Listing::InSight) {
            list.add_family(group, mode, chosen);
        }
        let expert_rows: Vec<adw::ActionRow> =
            listed(Listing::ForExperts).map(|mode| list.add_family(group, mode, chosen)).collect();
        if chosen.listing() != Listing::ForExperts {
            fold_away(group, expert_rows);
        }
        list
    }

    /// The chosen mode. A length that is still being typed counts too.
    pub fn mode(&self) -> Mode {
        let Some(family) = self.families.iter().find(|family| family.radio.is_active()) else {
            return Mode::EASY;
        };

        let mut mode = family.first;
        if let Some(row) = &family.variant {
            mode = mode.variants().get(row.selected() as usize).copied().unwrap_or(mode);
        }
        if let Some(spinner) = &family.length {
            spinner.update();
            mode = mode.with_length(spinner.value() as u32).unwrap_or(mode);
        }
        mode
    }

    fn add_family(
        &mut self,
        group: &adw::PreferencesGroup,
        first: Mode,
        chosen: Mode,
    ) -> adw::ActionRow {
        let name = translate(&first.family_name());
        let (row, radio) = preference_rows::radio(&name, &translate(&first.family_summary()));
        radio.set_group(self.families.first().map(|family| &family.radio));
        // The first mode stands in for a chosen one that is not listed.
        let is_chosen = chosen.is_in_family_of(first);
        radio.set_active(is_chosen || self.families.is_empty());
        group.add(&row);

        let add_detail = |detail: &adw::ActionRow| {
            radio.bind_property("active", detail, "visible").sync_create().build();
            group.add(detail);
        };
        let shown = if is_chosen { chosen } else { first };
        let mut family = Family { first, radio: radio.clone(), variant: None, length: None };
        if first.variants().len() > 1 {
            let variant = variant_row(shown);
            add_detail(variant.upcast_ref());
            family.variant = Some(variant);
        }
        if let Some(length) = shown.length() {
            let (shortest, longest) = Mode::LENGTHS.into_inner();
            let (detail, spinner) = widgets::spin_row(&tr!("Number of Puzzles"), shortest, longest);
            spinner.set_value(length.into());
            add_detail(&detail);
            family.length = Some(spinner);
        }

        self.families.push(family);
        row
    }
}

fn variant_row(shown: Mode) -> adw::ComboRow {
    let variants = shown.variants();
    let options = variants.iter().map(|variant| (variant.name(), variant.summary())).collect();
    let selected = variants.iter().position(|&variant| variant == shown).unwrap_or(0);
    // Translators: Which of the relays is played.
    preference_rows::explained_choice(&ptr!("mode", "Kind"), options, selected)
}

/// Hides `rows` behind one that brings them back.
fn fold_away(group: &adw::PreferencesGroup, rows: Vec<adw::ActionRow>) {
    let more = adw::ActionRow::builder().title(tr!("More Modes")).activatable(true).build();
    // Enter must unfold the list, and not press the dialog's default button.
    more.set_receives_default(true);
    more.add_suffix(&widgets::ornament("pan-down-symbolic"));
    group.add(&more);

    for row in &rows {
        more.bind_property("visible", row, "visible").invert_boolean().sync_create().build();
    }
    let Some(first) = rows.first() else {
        more.set_visible(false);
        return;
    };
    more.connect_activated(clone!(
        #[weak]
        first,
        move |more| {
            more.set_visible(false);
            first.grab_focus();
        }
    ));
}
