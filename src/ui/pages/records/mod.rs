//! The Records page: every solve of one category, the best first.

mod deleting;
mod empty;
mod factory;
mod header;
mod row;

use std::cell::{Cell, OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::Category;
use engine::average::Measure;
use gtk::gdk::Key;
use gtk::gio;
use gtk::glib::{self, clone};
use store::export::Content;

use crate::model::history::{Record, RecordList, RecordSlot};
use crate::ui::history::{self, export, import, picker};
use crate::ui::widgets;
use crate::ui::window::Window;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "records_page.ui")]
    pub struct RecordsPage {
        #[template_child]
        pub picker: TemplateChild<adw::Clamp>,
        #[template_child]
        pub menu: TemplateChild<gio::Menu>,
        #[template_child]
        pub states: TemplateChild<gtk::Stack>,
        #[template_child]
        pub ranking: TemplateChild<gtk::Box>,
        #[template_child]
        pub header: TemplateChild<adw::Clamp>,
        #[template_child]
        pub list: TemplateChild<gtk::ListView>,

        pub records: OnceCell<RecordList>,
        pub sorter: OnceCell<header::Header>,
        pub empty: OnceCell<empty::Empty>,
        pub shown: Cell<Option<(Category, Measure)>>,
        pub deleted: RefCell<Option<deleting::Undo>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for RecordsPage {
        const NAME: &str = "QuinzeRecordsPage";
        type Type = super::RecordsPage;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_action("records.import", None, |page, _, _| {
                page.window().map(import::choose_and_import).map(glib::spawn_future_local);
            });
            class.install_action("records.export", None, |page, _, _| {
                page.window().inspect(|window| export::present(window, Content::Records));
            });
            class.install_action_async("records.latest", None, async |page, _, _| {
                page.go_to_latest().await;
            });
            class.install_action("records.undo", None, |page, _, _| page.undo_deleting());
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for RecordsPage {}
    impl WidgetImpl for RecordsPage {}
    impl BoxImpl for RecordsPage {}
}

glib::wrapper! {
    pub struct RecordsPage(ObjectSubclass<imp::RecordsPage>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

pub fn build(window: &Window) -> gtk::Widget {
    let page: RecordsPage = glib::Object::new();
    let (imp, model) = (page.imp(), window.model());
    let menu = widgets::menu_button(&tr!("Records Menu"), &imp.menu);
    imp.picker.set_child(Some(&picker::build(
        model.history.filter(),
        &model.registry,
        Some(menu.upcast_ref()),
    )));

    let sorter = imp.sorter.get_or_init(|| {
        header::Header::new(clone!(
            #[weak]
            page,
            move || page.reload()
        ))
    });
    imp.header.set_child(Some(sorter.widget()));

    let records = imp.records.get_or_init(|| RecordList::new(&model.history));
    records.connect_reloaded(clone!(
        #[weak]
        page,
        move |records| page.show_state(records)
    ));
    let follow_view = clone!(
        #[weak]
        records,
        move |page: &RecordsPage| records.set_in_view(page.is_mapped())
    );
    page.connect_map(follow_view.clone());
    page.connect_unmap(follow_view);
    imp.list.set_model(Some(&gtk::NoSelection::new(Some(records.clone()))));
    imp.list.connect_activate(clone!(
        #[weak]
        page,
        #[weak]
        window,
        move |_, position| {
            if let Some(record) = page.record(position) {
                glib::spawn_future_local(history::open_replay(window, record.entry.id));
            }
        }
    ));
    model.preferences.watch_keys(&["time-format"], &page, |page, preferences| {
        page.imp().list.set_factory(Some(&factory::new(preferences.time_format())));
    });
    page.add_list_keys();
    history::keep_up_to_date(&page, window, &[], RecordsPage::reload);
    page.upcast()
}

impl RecordsPage {
    fn window(&self) -> Option<Window> {
        self.root().and_downcast()
    }

    fn record(&self, position: u32) -> Option<Record> {
        self.imp().records.get()?.item(position).and_downcast::<RecordSlot>()?.record()
    }

    fn reload(&self) {
        let imp = self.imp();
        let (Some(window), Some(records), Some(sorter)) =
            (self.window(), imp.records.get(), imp.sorter.get())
        else {
            return;
        };
        let category = window.model().history.filter().get();
        let query = (category, sorter.sort_for(category.mode));
        if imp.shown.replace(Some(query)) != Some(query) {
            imp.list.vadjustment().inspect(|scrolling| scrolling.set_value(0.0));
        }
        records.reload(query.0, query.1);
    }

    fn show_state(&self, records: &RecordList) {
        let imp = self.imp();
        self.action_set_enabled("records.latest", records.holds_latest());
        if records.n_items() > 0 {
            return imp.states.set_visible_child(&*imp.ranking);
        }
        let Some(window) = self.window() else { return };
        let empty = imp.empty.get_or_init(|| empty::Empty::new(&imp.states));
        empty.show(&window.model().history, records.error());
        imp.states.set_visible_child(empty.widget());
    }

    async fn go_to_latest(&self) -> Option<()> {
        let (window, (category, sort)) = (self.window()?, self.imp().shown.get()?);
        let find = move |store: &store::Store| {
            store.latest_solve(category)?.map_or(Ok(None), |id| store.position(category, sort, id))
        };
        let position = window.model().history.read(find).await.ok()??;
        self.imp().list.activate_action("list.scroll-to-item", Some(&position.to_variant())).ok()
    }

    fn add_list_keys(&self) {
        let keys = gtk::EventControllerKey::new();
        keys.set_propagation_phase(gtk::PropagationPhase::Capture);
        keys.connect_key_pressed(clone!(
            #[weak(rename_to = page)]
            self,
            #[upgrade_or]
            glib::Propagation::Proceed,
            move |_, key, _, _| {
                match key {
                    Key::Delete | Key::KP_Delete => page.delete_focused(),
                    Key::Tab => page.leave_list(gtk::DirectionType::TabForward),
                    Key::ISO_Left_Tab => page.leave_list(gtk::DirectionType::TabBackward),
                    _ => return glib::Propagation::Proceed,
                }
                glib::Propagation::Stop
            }
        ));
        self.imp().list.add_controller(keys);
    }

    fn delete_focused(&self) {
        let focused = self.imp().list.focus_child().and_then(|item| item.first_child());
        focused.and_downcast::<row::RecordRow>().inspect(row::RecordRow::press_delete);
    }

    /// Left to itself, Tab would visit every one of the rows.
    fn leave_list(&self, direction: gtk::DirectionType) {
        let list = &self.imp().list;
        list.set_can_focus(false);
        self.window().inspect(|window| window.emit_move_focus(direction));
        list.set_can_focus(true);
    }
}
