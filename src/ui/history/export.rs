//! The export dialog.

use std::cell::Cell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use chrono::NaiveDate;
use gtk::glib::{self, clone};
use store::SessionId;
use store::export::{Content, DatePattern, Spelling};
use store::formats::names::Language;

use crate::history_files::today;
use crate::i18n::{self, translate};
use crate::ui::dialogs::files;
use crate::ui::window::Window;

/// The short dates of phones around the world.
const PATTERNS: [&str; 14] = [
    "M/d/yy",
    "dd/MM/yyyy",
    "d/M/yy",
    "dd.MM.yy",
    "dd.MM.yyyy",
    "dd-MM-yyyy",
    "yyyy-MM-dd",
    "yyyy/M/d",
    "yyyy/MM/dd",
    "yyyy. MM. dd.",
    "yy. M. d.",
    "dd. MM. yyyy.",
    "d.M.yy.",
    "d.MM.yy г.",
];

/// Its day, month and year cannot be mistaken for each other.
const SAMPLE_DAY: Option<NaiveDate> = NaiveDate::from_ymd_opt(2031, 5, 23);

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "export.ui")]
    pub struct ExportDialog {
        #[template_child]
        pub contents: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub spelling: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub android: TemplateChild<gtk::Switch>,
        #[template_child]
        pub dates: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub names: TemplateChild<adw::ComboRow>,
        pub content: Cell<Option<Content>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ExportDialog {
        const NAME: &str = "QuinzeExportDialog";
        type Type = super::ExportDialog;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_action("export.save", None, |dialog, _, _| dialog.save());
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for ExportDialog {}
    impl WidgetImpl for ExportDialog {}
    impl WindowImpl for ExportDialog {}
    impl AdwWindowImpl for ExportDialog {}
}

glib::wrapper! {
    pub struct ExportDialog(ObjectSubclass<imp::ExportDialog>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

/// Opens the dialog with `chosen` selected.
pub fn present(window: &Window, chosen: Content) {
    let dialog: ExportDialog = glib::Object::builder().property("transient-for", window).build();
    let (width, height) = dialog.default_size();
    dialog.set_default_size(width.min(window.width()), height.min(window.height()));
    let session: Option<SessionId> = if let Content::Session(id) = chosen { id } else { None };
    dialog.offer_contents(session, chosen);
    dialog.offer_spellings();
    dialog.present();
}

impl ExportDialog {
    fn offer_contents(&self, session: Option<SessionId>, chosen: Content) {
        let mut group = None;
        for (content, title, subtitle) in [
            (Content::Records, ptr!("page", "Records"), tr!("All solves, as a CSV table")),
            (
                Content::Session(session),
                tr!("Session"),
                tr!("One session’s solves, as a CSV table"),
            ),
            (Content::Backup, tr!("Backup"), tr!("Everything, with replays and sessions")),
        ] {
            let radio = gtk::CheckButton::builder().valign(gtk::Align::Center).build();
            radio.set_group(group.as_ref());
            radio.connect_toggled(clone!(
                #[weak(rename_to = dialog)]
                self,
                move |radio| {
                    if radio.is_active() {
                        dialog.imp().content.set(Some(content));
                        dialog.imp().spelling.set_sensitive(content != Content::Backup);
                        dialog.imp().dates.set_sensitive(content == Content::Records);
                    }
                }
            ));
            radio.set_active(content == chosen);
            let row =
                adw::ActionRow::builder().use_markup(false).title(title).subtitle(subtitle).build();
            row.add_prefix(&radio);
            row.set_activatable_widget(Some(&radio));
            self.imp().contents.add(&row);
            group.get_or_insert(radio);
        }
    }

    /// Starts from this computer's habits, which are likely the phone's too.
    fn offer_spellings(&self) {
        let (imp, day) = (self.imp(), SAMPLE_DAY.unwrap_or_default());
        let spell = |text: &str| text.parse().map(|pattern: DatePattern| pattern.format(day));
        let samples = PATTERNS.map(|text| spell(text).unwrap_or_default());
        let usual = samples.iter().position(|sample| *sample == i18n::date(day));
        imp.dates.set_model(Some(&samples.into_iter().collect::<gtk::StringList>()));
        imp.dates.set_selected(usual.unwrap_or(0) as u32);
        let is_russian = glib::language_names().first().is_some_and(|name| name.starts_with("ru"));
        imp.names.set_selected(is_russian.into());
    }

    fn spelling(&self) -> Spelling {
        let imp = self.imp();
        if !imp.android.is_active() {
            return Spelling::default();
        }
        Spelling {
            dates: PATTERNS.get(imp.dates.selected() as usize).and_then(|text| text.parse().ok()),
            names: Language::ALL.get(imp.names.selected() as usize).copied().unwrap_or_default(),
        }
    }

    fn save(&self) {
        let window = self.transient_for().and_downcast::<Window>();
        if let (Some(window), Some(content)) = (window, self.imp().content.get()) {
            glib::spawn_future_local(export(window, content, self.spelling()));
        }
        self.close();
    }
}

async fn export(window: Window, content: Content, spelling: Spelling) {
    let name = match content {
        Content::Records => "15-puzzle-records.csv".to_owned(),
        Content::Session(_) => format!("15-puzzle-session-{}.csv", today().format("%Y_%m_%d")),
        Content::Backup => format!("quinze-backup-{}.json", today()),
    };
    let file = files::save(&window, &tr!("Export"), &name).await;
    let Some(path) = file.and_then(|file| files::local_path(&window, &file)) else {
        return;
    };
    let (history, target) = (&window.model().history, path.clone());
    let outcome = async {
        history
            .read(move |store| crate::history_files::check_export_target(store, &target))
            .await?;
        history.export(content, spelling, path).await
    };
    match outcome.await {
        Ok(exported) => {
            let n = i18n::count(exported.solves);
            let done = ntr!("{n} solve exported", "{n} solves exported", exported.solves, n = n);
            match exported.warning() {
                Some(warning) => window.alert(&done, &translate(&warning)),
                None => window.toast(&done),
            }
        }
        Err(store::Error::Cancelled) => {}
        Err(error) => window.alert(&tr!("Nothing Was Exported"), &translate(&error)),
    }
}
