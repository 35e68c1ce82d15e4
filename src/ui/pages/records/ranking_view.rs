//! The ranking: every solve of one category, the best first.

use std::cell::Cell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gdk::Key;
use gtk::gio;
use gtk::glib::{self, clone};
use store::{Group, SolveId};

use super::row;
use crate::model::results::deletions::Deletions;
use crate::model::results::records::{RecordSlot, Records};
use crate::ui::widgets;
use crate::ui::widgets::results_page::{clamped, column, paragraph, status_page, when_loaded};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "ranking_view.ui")]
    #[properties(wrapper_type = super::RankingView)]
    pub struct RankingView {
        #[template_child]
        pub menu: TemplateChild<gio::Menu>,
        #[template_child]
        pub table: TemplateChild<gtk::Box>,
        #[template_child]
        pub list: TemplateChild<gtk::ListView>,
        /// Each row has a bin.
        #[property(get, set)]
        deleting: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for RankingView {
        const NAME: &str = "QuinzeRankingView";
        type Type = super::RankingView;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for RankingView {}
    impl WidgetImpl for RankingView {}
    impl BoxImpl for RankingView {}
}

glib::wrapper! {
    pub struct RankingView(ObjectSubclass<imp::RankingView>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl RankingView {
    pub fn new(records: &Records, deletions: &Deletions) -> Self {
        let view: Self = glib::Object::new();
        let page = column(6);
        page.append(&view.header(records));
        page.append(&when_loaded(&records.updater(), &view.content(records)));
        view.append(&clamped(&page));

        view.set_up_list(records);
        view.add_actions(records, deletions);
        view.connect_unmap(|view| view.set_deleting(false));
        view
    }

    fn header(&self, records: &Records) -> gtk::Box {
        let back = widgets::icon_button("go-previous-symbolic", &tr!("Back"));
        back.set_action_name(Some("records.back"));
        let heading = paragraph(&["title-2"]);
        // Translators: the list of all solves of one board, the best first
        heading.set_label(&tr!("Ranking"));
        let title = gtk::Box::new(gtk::Orientation::Horizontal, 6);
        title.append(&back);
        title.append(&heading);

        let sources = records.sources();
        let header = widgets::history_header(
            &title,
            &tr!("Ranking Menu"),
            &self.imp().menu,
            &sources.filter,
        );
        header.append(&widgets::category_picker(&sources.filter, &sources.history.registry()));
        header
    }

    fn content(&self, records: &Records) -> gtk::Box {
        let table = &*self.imp().table;
        table.prepend(&row::titles(records));
        let empty = status_page(
            "quinze-records-symbolic",
            &tr!("No Solves Yet"),
            &tr!("Nothing has been solved on this board in this mode"),
        );
        empty.set_height_request(-1);
        records.bind_property("has-solves", table, "visible").sync_create().build();
        records
            .bind_property("has-solves", &empty, "visible")
            .invert_boolean()
            .sync_create()
            .build();

        let content = column(0);
        content.append(table);
        content.append(&empty);
        content
    }

    fn add_actions(&self, records: &Records, deletions: &Deletions) {
        let actions = gio::SimpleActionGroup::new();
        actions.add_action(&gio::PropertyAction::new("sort", records, "sort"));
        actions.add_action(&gio::PropertyAction::new("shows-tps", records, "shows-tps"));
        actions.add_action(&gio::PropertyAction::new("deleting", self, "deleting"));

        let list = self.imp().list.get();
        let latest = widgets::add_action(&actions, "latest", records, move |records| {
            go_to_latest(list.clone(), records)
        });
        records.bind_property("has-latest", &latest, "enabled").sync_create().build();

        let filter = records.sources().filter;
        let clearing = deletions.clone();
        let clear = widgets::add_action(&actions, "clear", self, move |view| {
            let group = Group::Category(filter.category());
            widgets::ask_and_clear(view.upcast(), clearing.clone(), group)
        });
        records.bind_property("has-solves", &clear, "enabled").sync_create().build();

        let delete = gio::SimpleAction::new("delete", Some(glib::VariantTy::INT64));
        let deletions = deletions.clone();
        delete.connect_activate(move |_, id| {
            if let Some(id) = id.and_then(glib::Variant::get) {
                glib::spawn_future_local(deletions.clone().delete(SolveId(id)));
            }
        });
        actions.add_action(&delete);
        self.insert_action_group("ranking", Some(&actions));
    }

    fn set_up_list(&self, records: &Records) {
        let factory = gtk::SignalListItemFactory::new();
        factory.connect_setup(clone!(
            #[weak(rename_to = view)]
            self,
            #[weak]
            records,
            move |_, item| {
                if let Some(item) = item.downcast_ref() {
                    row::set_up(item, view.upcast_ref(), &records);
                }
            }
        ));

        let list = &*self.imp().list;
        list.set_factory(Some(&factory));
        list.set_model(Some(&gtk::NoSelection::new(Some(records.clone()))));
        list.connect_activate(open_replay);
        list.add_controller(list_keys());

        // A scroll that is still being animated could aim at rows that are gone. Setting a value
        // ends it.
        records.connect_items_changed(clone!(
            #[weak]
            list,
            move |_, _, _, _| {
                if let Some(scrolling) = list.vadjustment() {
                    scrolling.set_value(scrolling.value());
                }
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
    }
}

fn open_replay(list: &gtk::ListView, position: u32) {
    let slot = list.model().and_then(|model| model.item(position)).and_downcast::<RecordSlot>();
    if let Some(record) = slot.and_then(|slot| slot.record()) {
        _ = list.activate_action("win.show-replay", Some(&record.id.0.to_variant()));
    }
}

async fn go_to_latest(list: gtk::ListView, records: Records) {
    if let Some(position) = records.position_of_latest().await {
        scroll_to(&list, position);
    }
}

/// The list must be scrolled by position, never through its adjustment. GTK looks up the row at an
/// adjustment's new value, and warns if there is none: the list may have been emptied, or its rows
/// replaced, since it was last laid out.
fn scroll_to(list: &gtk::ListView, position: u32) {
    _ = list.activate_action("list.scroll-to-item", Some(&position.to_variant()));
}

fn list_keys() -> gtk::EventControllerKey {
    let keys = gtk::EventControllerKey::new();
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    keys.connect_key_pressed(|keys, key, _, _| {
        let Some(list) = keys.widget().and_downcast::<gtk::ListView>() else {
            return glib::Propagation::Proceed;
        };
        match key {
            Key::Delete | Key::KP_Delete => row::delete_focused(&list),
            Key::Tab => leave(&list, gtk::DirectionType::TabForward),
            Key::ISO_Left_Tab => leave(&list, gtk::DirectionType::TabBackward),
            _ => return glib::Propagation::Proceed,
        }
        glib::Propagation::Stop
    });
    keys
}

/// Left to itself, Tab would visit every one of the rows.
fn leave(list: &gtk::ListView, direction: gtk::DirectionType) {
    list.set_can_focus(false);
    if let Some(window) = list.root() {
        window.emit_move_focus(direction);
    }
    list.set_can_focus(true);
}
