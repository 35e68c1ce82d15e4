//! The Records page: every solve of one category, the best first.

mod row;

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gdk::Key;
use gtk::gio;
use gtk::glib::{self, clone};
use store::SolveId;

use crate::i18n::figures;
use crate::model::results::overview::Overview;
use crate::model::results::records::{Deletions, RecordSlot, Records};
use crate::model::results::scoreboard::Scoreboard;
use crate::ui::widgets;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "records_page.ui")]
    #[properties(wrapper_type = super::RecordsPage)]
    pub struct RecordsPage {
        #[template_child]
        pub picker: TemplateChild<adw::Clamp>,
        #[template_child]
        pub menu: TemplateChild<gio::Menu>,
        #[template_child]
        pub titles: TemplateChild<adw::Clamp>,
        #[template_child]
        pub list: TemplateChild<gtk::ListView>,
        #[template_child]
        pub others: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub averages: TemplateChild<adw::Clamp>,
        /// The best averages take the place of the single solves.
        #[property(get, set)]
        shows_averages: Cell<bool>,
        /// Each row has a bin.
        #[property(get, set)]
        deleting: Cell<bool>,
        #[property(get, set)]
        records: RefCell<Option<Records>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for RecordsPage {
        const NAME: &str = "QuinzeRecordsPage";
        type Type = super::RecordsPage;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            Records::ensure_type();
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for RecordsPage {}
    impl WidgetImpl for RecordsPage {}
    impl BoxImpl for RecordsPage {}
}

glib::wrapper! {
    pub struct RecordsPage(ObjectSubclass<imp::RecordsPage>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl RecordsPage {
    pub fn new(
        records: &Records,
        deletions: Deletions,
        overview: &Overview,
        bests: &Scoreboard,
    ) -> Self {
        let page: Self = glib::Object::new();
        page.set_records(records);
        let imp = page.imp();
        let menu = widgets::menu_button(&tr!("Records Menu"), &imp.menu);
        let registry = records.history().registry();
        let picker =
            widgets::category_picker(&records.filter(), &registry, Some(menu.upcast_ref()));
        let header = widgets::history_header(overview, &picker, &tr!("Records Menu"), &imp.menu);
        imp.picker.set_child(Some(&header));
        imp.titles.set_child(Some(&row::titles(records)));
        imp.averages.set_child(Some(&widgets::score_view(bests)));
        widgets::activate_while_mapped(&*imp.averages, bests);
        set_up_list(&imp.list, records, page.upcast_ref());
        page.connect_unmap(|page| page.set_deleting(false));
        page.add_actions(records, deletions);
        records.connect_state_notify(clone!(
            #[weak]
            page,
            move |records| page.show_other_categories(records)
        ));
        widgets::activate_while_mapped(&page, records);
        page
    }

    fn add_actions(&self, records: &Records, deletions: Deletions) {
        let actions = gio::SimpleActionGroup::new();
        actions.add_action(&gio::PropertyAction::new("sort", records, "sort"));
        actions.add_action(&gio::PropertyAction::new("averages", self, "shows-averages"));
        actions.add_action(&gio::PropertyAction::new("deleting", self, "deleting"));

        let latest = widgets::add_action(&actions, "latest", self, async |page| {
            if let Some(records) = page.records()
                && let Some(position) = records.position_of_latest().await
            {
                scroll_to(&page.imp().list, position);
            }
        });
        records.bind_property("has-latest", &latest, "enabled").sync_create().build();

        let undoing = deletions.clone();
        widgets::add_action(&actions, "undo", self, move |_| undoing.clone().undo());
        let delete = gio::SimpleAction::new("delete", Some(glib::VariantTy::INT64));
        delete.connect_activate(move |_, id| {
            if let Some(id) = id.and_then(glib::Variant::get) {
                glib::spawn_future_local(deletions.clone().delete(SolveId(id)));
            }
        });
        actions.add_action(&delete);
        self.insert_action_group("records", Some(&actions));
    }

    fn show_other_categories(&self, records: &Records) {
        let list = &self.imp().others;
        while let Some(row) = list.first_child() {
            list.remove(&row);
        }
        for (category, count) in records.other_categories() {
            let row = adw::ActionRow::builder().use_markup(false).activatable(true).build();
            row.set_title(&figures::category_name(category));
            row.set_subtitle(&figures::solves(count as usize));
            row.add_suffix(&widgets::ornament("go-next-symbolic"));
            let filter = records.filter();
            row.connect_activated(move |_| filter.set_category(category));
            list.append(&row);
        }
        list.set_visible(list.first_child().is_some());
    }
}

fn set_up_list(list: &gtk::ListView, records: &Records, page: &glib::Object) {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(clone!(
        #[weak]
        page,
        move |_, item| item.downcast_ref().into_iter().for_each(|item| row::set_up(item, &page))
    ));
    list.set_factory(Some(&factory));
    list.set_model(Some(&gtk::NoSelection::new(Some(records.clone()))));
    list.connect_activate(|list, position| {
        let slot = list.model().and_then(|model| model.item(position)).and_downcast::<RecordSlot>();
        if let Some(record) = slot.and_then(|slot| slot.record()) {
            _ = list.activate_action("win.show-replay", Some(&record.id.0.to_variant()));
        }
    });
    // A scroll that is still being animated could aim at rows that are gone. Setting a value ends it.
    records.connect_items_changed(clone!(
        #[weak]
        list,
        move |_, _, _, _| {
            list.vadjustment().inspect(|scrolling| scrolling.set_value(scrolling.value()));
        }
    ));
    records.connect_replaced(clone!(
        #[weak]
        list,
        move |_| {
            if list.vadjustment().is_some_and(|scrolling| scrolling.value() > 0.0) {
                scroll_to(&list, 0);
            }
        }
    ));

    let keys = gtk::EventControllerKey::new();
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    keys.connect_key_pressed(|keys, key, _, _| {
        match (keys.widget().and_downcast_ref(), key) {
            (Some(list), Key::Delete | Key::KP_Delete) => _ = row::delete_focused(list),
            (Some(list), Key::Tab) => leave(list, gtk::DirectionType::TabForward),
            (Some(list), Key::ISO_Left_Tab) => leave(list, gtk::DirectionType::TabBackward),
            _ => return glib::Propagation::Proceed,
        }
        glib::Propagation::Stop
    });
    list.add_controller(keys);
}

/// The list must be scrolled by position, never through its adjustment. GTK looks up the row at an
/// adjustment's new value, and warns if there is none: the list may have been emptied, or its rows
/// replaced, since it was last laid out.
fn scroll_to(list: &gtk::ListView, position: u32) {
    _ = list.activate_action("list.scroll-to-item", Some(&position.to_variant()));
}

/// Left to itself, Tab would visit every one of the rows.
fn leave(list: &gtk::ListView, direction: gtk::DirectionType) {
    list.set_can_focus(false);
    list.root().inspect(|window| window.emit_move_focus(direction));
    list.set_can_focus(true);
}
