//! The one way in which a model of results stays current.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::LazyLock;

use gtk::glib::subclass::{Signal, prelude::*};
use gtk::glib::{self, clone, prelude::*};

use super::sources::Sources;
use crate::i18n::translate;
use crate::model::preferences::key;
use crate::model::support::reloader::Reloader;
use crate::model::support::signals::plain_signals;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, glib::Enum)]
#[enum_type(name = "QuinzeUpdateState")]
pub enum UpdateState {
    /// The model has nothing to show yet.
    #[default]
    Loading,
    /// The model's content can be shown. It stays while newer content is being loaded.
    Ready,
    Failed,
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Updater)]
    pub struct Updater {
        /// The history is read only while this is set.
        #[property(get, set)]
        active: Cell<bool>,
        #[property(get, set, builder(UpdateState::default()))]
        state: Cell<UpdateState>,
        /// Why the last load failed, in the player's language.
        #[property(get, set)]
        error: RefCell<String>,
        #[property(get, construct_only)]
        sources: OnceCell<Sources>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Updater {
        const NAME: &str = "QuinzeUpdater";
        type Type = super::Updater;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Updater {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 1]> =
                LazyLock::new(|| [Signal::builder("outdated").build()]);
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    /// Loads a model when it becomes active, and again whenever the history, the filter or a
    /// preference that shapes results changes.
    pub struct Updater(ObjectSubclass<imp::Updater>);
}

impl Updater {
    pub fn new(sources: &Sources) -> Self {
        let updater: Self = glib::Object::builder().property("sources", sources).build();
        updater.connect_active_notify(Self::request);
        sources.history.connect_changed(clone!(
            #[weak]
            updater,
            move |_| updater.request()
        ));
        sources.filter.connect_changed(clone!(
            #[weak]
            updater,
            move |_| updater.follow_filter()
        ));

        let preferences = &sources.preferences;
        preferences.watch(key::AVERAGE_TRIM, &updater, |updater, _| updater.request());
        preferences.watch(key::TIME_FORMAT, &updater, |updater, _| updater.request());
        preferences.watch(key::SHOW_TIME, &updater, |updater, _| updater.request());
        updater
    }

    plain_signals! { connect_outdated => "outdated" }

    /// Keeps `model` current with `load`, for as long as the model lives. One load runs at a time.
    pub fn run<Model, Load>(&self, model: &Model, load: fn(Model) -> Load)
    where
        Model: ObjectType,
        Load: Future<Output = store::Result<()>> + 'static,
    {
        let reloader = Reloader::default();
        let model = model.downgrade();
        self.connect_outdated(move |updater| {
            let Some(model) = model.upgrade() else { return };
            let updater = updater.clone();
            reloader.request(&model, move |model| updater.clone().await_load(load(model)));
        });
    }

    /// Asks for a load, for a reason of the model's own such as another sort.
    pub fn request(&self) {
        if self.active() {
            self.emit_by_name::<()>("outdated", &[]);
        }
    }

    fn follow_filter(&self) {
        // A hidden page must not come back with the figures of another category.
        if !self.active() {
            self.set_state(UpdateState::Loading);
        }
        self.request();
    }

    async fn await_load(self, load: impl Future<Output = store::Result<()>>) {
        match load.await {
            Ok(()) => self.set_state(UpdateState::Ready),
            Err(error) => {
                self.set_error(translate(&error));
                self.set_state(UpdateState::Failed);
            }
        }
    }

    /// Activates the model, and waits for its first content.
    #[cfg(test)]
    pub async fn until_ready(&self) {
        self.set_active(true);
        crate::model::support::testing::until(|| self.state() == UpdateState::Ready).await;
    }
}
