//! What the page shows when a category has no solves.

use adw::prelude::*;
use engine::Category;
use gtk::glib::{self, clone};

use crate::figures;
use crate::i18n::{self, translate};
use crate::model::TaskSlot;
use crate::model::history::History;
use crate::ui::widgets;

const MOST_OTHERS: usize = 6;

pub struct Empty {
    status: adw::StatusPage,
    /// The categories that do have solves.
    others: gtk::ListBox,
    listing: TaskSlot,
}

impl Empty {
    pub fn new(stack: &gtk::Stack) -> Self {
        let others = gtk::ListBox::builder()
            .selection_mode(gtk::SelectionMode::None)
            .css_classes(["boxed-list"])
            .visible(false)
            .build();
        others.update_property(&[gtk::accessible::Property::Label(&tr!("Other Boards"))]);
        let import = gtk::Button::builder()
            .label(tr!("Import…"))
            .action_name("records.import")
            .halign(gtk::Align::Center)
            .css_classes(["pill"])
            .build();
        let column = gtk::Box::new(gtk::Orientation::Vertical, 18);
        column.append(&import);
        column.append(&others);
        let status = adw::StatusPage::builder()
            .child(&adw::Clamp::builder().maximum_size(400).child(&column).build())
            .css_classes(["compact"])
            .build();
        stack.add_child(&status);
        Self { status, others, listing: TaskSlot::default() }
    }

    pub fn widget(&self) -> &adw::StatusPage {
        &self.status
    }

    pub fn show(&self, history: &History, error: Option<String>) {
        self.status.child().inspect(|offers| offers.set_visible(error.is_none()));
        if let Some(error) = error {
            return crate::ui::history::show_error(&self.status, &error);
        }
        self.status.set_icon_name(Some("quinze-records-symbolic"));
        self.status.set_title(&tr!("No Records Yet"));
        self.status.set_description(Some(&tr!(
            "Solve this puzzle, or import your solves from another app"
        )));

        let (history, others) = (history.clone(), self.others.clone());
        self.listing.start(async move {
            let registry = history.registry();
            let categories = history.read(move |store| store.categories(&registry)).await;
            let categories = categories.unwrap_or_default();
            while let Some(row) = others.first_child() {
                others.remove(&row);
            }
            others.set_visible(!categories.is_empty());
            for &(category, count) in categories.iter().take(MOST_OTHERS) {
                others.append(&row(&history, category, count));
            }
        });
    }
}

fn row(history: &History, category: Category, count: u32) -> adw::ActionRow {
    let (game_type, mode) =
        (translate(&category.game_type.name()), translate(&category.mode.name()));
    let mut parts = vec![game_type, i18n::size(category.size), mode];
    parts.extend(category.picture.then(|| tr!("Picture Games")));
    let row = adw::ActionRow::builder().use_markup(false).activatable(true).build();
    row.set_title(&parts.join(" · "));
    row.set_subtitle(&figures::solves(count as usize));
    row.add_suffix(&widgets::ornament("go-next-symbolic"));
    row.connect_activated(clone!(
        #[weak]
        history,
        move |_| history.filter().set(category)
    ));
    row
}
