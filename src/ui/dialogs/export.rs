//! The export dialog.

use std::cell::Cell;
use std::path::PathBuf;

use adw::prelude::*;
use adw::subclass::prelude::*;
use chrono::NaiveDate;
use gtk::gio;
use gtk::glib::{self, clone};
use store::SessionId;
use store::export::{Content, DatePattern, Spelling};
use store::formats::names::Language;

use crate::i18n::{self, translate};
use crate::model::Messages;
use crate::model::history::History;
use crate::model::history::files::today;
use crate::ui::widgets::files;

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
        pub caution: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub dates: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub names: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub confirm: TemplateChild<gtk::Button>,
        pub content: Cell<Option<Content>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ExportDialog {
        const NAME: &str = "QuinzeExportDialog";
        type Type = super::ExportDialog;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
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

/// Adds the actions that open the dialog: `export`, `export-current-session`, and
/// `export-session`, which takes a session's id.
pub fn install(window: &impl IsA<gtk::ApplicationWindow>, history: &History, messages: &Messages) {
    let window: &gtk::ApplicationWindow = window.as_ref();
    for (name, parameter, content) in [
        ("export", None, Content::Records),
        ("export-current-session", None, Content::Session(None)),
        ("export-session", Some(glib::VariantTy::INT64), Content::Session(None)),
    ] {
        let action = gio::SimpleAction::new(name, parameter);
        let parent = window.clone();
        let history = history.clone();
        let messages = messages.clone();
        action.connect_activate(move |_, id| {
            let chosen = match id.and_then(glib::Variant::get) {
                Some(id) => Content::Session(Some(SessionId(id))),
                None => content,
            };
            ExportDialog::new(parent.upcast_ref(), chosen, &history, &messages).present();
        });
        window.add_action(&action);
    }
}

impl ExportDialog {
    fn new(parent: &gtk::Window, chosen: Content, history: &History, messages: &Messages) -> Self {
        let dialog: Self = glib::Object::builder().property("transient-for", parent).build();
        let (width, height) = dialog.default_size();
        dialog.set_default_size(width.min(parent.width()), height.min(parent.height()));
        dialog.offer_contents(chosen);
        dialog.offer_spellings();

        let history = history.clone();
        let messages = messages.clone();
        dialog.imp().confirm.connect_clicked(clone!(
            #[weak]
            dialog,
            move |_| {
                glib::spawn_future_local(dialog.save(history.clone(), messages.clone()));
            }
        ));
        dialog
    }

    fn offer_contents(&self, chosen: Content) {
        let session = if let Content::Session(id) = chosen { id } else { None };
        let mut group = None;
        for (content, title, subtitle) in [
            (
                Content::Records,
                ptr!("page", "Records"),
                tr!("Your Easy and Hard solves, as a CSV table"),
            ),
            (
                Content::Session(session),
                tr!("Session"),
                tr!("Those of one session, as a CSV table"),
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
                        dialog.choose(content);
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

    fn choose(&self, content: Content) {
        let imp = self.imp();
        imp.content.set(Some(content));
        imp.spelling.set_sensitive(content != Content::Backup);
        imp.dates.set_sensitive(content == Content::Records);
        if let Some(caution) = content.android_caution() {
            imp.caution.set_title(&translate(&caution));
        }
    }

    /// Starts from this computer's habits, which are likely the phone's too.
    fn offer_spellings(&self) {
        let imp = self.imp();
        let day = SAMPLE_DAY.unwrap_or_default();
        let spell = |text: &str| text.parse().map(|pattern: DatePattern| pattern.format(day));
        let samples = PATTERNS.map(|text| spell(text).unwrap_or_default());
        let usual = samples.iter().position(|sample| *sample == i18n::date(day));
        imp.dates.set_model(Some(&samples.into_iter().collect::<gtk::StringList>()));
        imp.dates.set_selected(usual.unwrap_or(0) as u32);

        let is_russian = glib::language_names().first().is_some_and(|name| name.starts_with("ru"));
        let language = if is_russian { Language::Russian } else { Language::English };
        imp.names.set_selected(language as u32);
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

    async fn save(self, history: History, messages: Messages) {
        let Some(parent) = self.transient_for() else { return };
        let Some(content) = self.imp().content.get() else { return };
        let spelling = self.spelling();
        self.close();

        let name = match content {
            Content::Records => "15-puzzle-records.csv".to_owned(),
            Content::Session(_) => format!("15-puzzle-session-{}.csv", today().format("%Y_%m_%d")),
            Content::Backup => format!("quinze-backup-{}.json", today()),
        };
        if let Some(file) = files::save(&parent, &tr!("Export"), &name).await
            && let Some(path) = files::local_path(&file, &messages)
        {
            export(&history, &messages, content, spelling, path).await;
        }
    }
}

async fn export(
    history: &History,
    messages: &Messages,
    content: Content,
    spelling: Spelling,
    path: PathBuf,
) {
    match history.transfers().export(content, spelling, path).await {
        Ok(exported) => {
            let n = i18n::count(exported.solves);
            let done = ntr!("{n} solve exported", "{n} solves exported", exported.solves, n = n);
            match exported.warning() {
                Some(warning) => messages.alert(&done, &translate(&warning)),
                None => messages.toast(&done),
            }
        }
        Err(store::Error::Cancelled) => {}
        Err(error) => messages.alert(&tr!("Nothing Was Exported"), &translate(&error)),
    }
}
