//! The process: start-up, later launches, and exit.

use std::cell::{Cell, OnceCell};
use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::process::ExitCode;

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::{Mode, Registry, Setup};
use gtk::glib::{self, clone};
use gtk::{gdk, gio};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode, percent_encode};

use super::actions::Action;
use super::widgets::question::{Answer, Question};
use super::window::Window;
use super::{announce, dialog_keys, theme};
use crate::cli::play::Request;
use crate::i18n;
use crate::model::AppModel;
use crate::model::picture::Source;
use crate::process::{bundle, config};

/// Opens the window, or hands the command line to the one that is open already.
pub fn run() -> ExitCode {
    // The bindings hand over only UTF-8, which a file's name need not be.
    let arguments: Vec<String> = std::env::args_os().map(escape).collect();
    Application::default().run_with_args(&arguments).into()
}

fn escape(argument: OsString) -> String {
    const ESCAPED: &AsciiSet = &CONTROLS.add(b'%');
    percent_encode(argument.as_bytes(), ESCAPED).to_string()
}

fn unescape(argument: OsString) -> OsString {
    OsString::from_vec(percent_decode(argument.as_bytes()).collect())
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Application {
        pub running: OnceCell<(Window, AppModel)>,
        pub is_asking_to_quit: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Application {
        const NAME: &str = "QuinzeApplication";
        type Type = super::Application;
        type ParentType = adw::Application;
    }

    impl ObjectImpl for Application {}

    impl ApplicationImpl for Application {
        fn startup(&self) {
            self.parent_startup();
            i18n::set_text_direction();
            let application = self.obj();
            log::info!(
                "Quinze {} on GTK {}.{}",
                config::VERSION,
                gtk::major_version(),
                gtk::minor_version()
            );
            gtk::Window::set_default_icon_name(config::APP_ID);
            Action::install_accelerators(&*application);
            Action::Quit.install(&*application, |application| {
                glib::spawn_future_local(application.clone().quit_unless_unsaved());
            });
            dialog_keys::install(&*application);
            // Logging out and Ctrl+C would end the process at once, and lose what is being saved.
            for signal in [libc::SIGTERM, libc::SIGINT] {
                glib::unix_signal_add_local_once(
                    signal,
                    clone!(
                        #[weak]
                        application,
                        move || application.quit()
                    ),
                );
            }
        }

        fn activate(&self) {
            if let Some((window, _)) = self.obj().running() {
                window.present();
            }
        }

        fn command_line(&self, command_line: &gio::ApplicationCommandLine) -> glib::ExitCode {
            let application = self.obj();
            let Some((window, model)) = application.running() else {
                return glib::ExitCode::FAILURE;
            };
            let arguments = command_line.arguments().into_iter().map(unescape).collect();
            let request = Request::from_command_line(arguments, &model.registry);
            let request = request.unwrap_or_default();
            if request.mode == Some(Mode::LIGHT) {
                // A page can take the focus only once the window is shown.
                window.present();
                Action::Puzzles.activate(window);
                return glib::ExitCode::SUCCESS;
            }

            if request != Request::default() {
                play(model, request, command_line);
            }
            window.present();
            glib::ExitCode::SUCCESS
        }

        fn shutdown(&self) {
            if let Some((window, model)) = self.running.get() {
                window.remember_size();
                model.current.finish();
                let count = model.history.solves_at_risk();
                if count > 0 {
                    eprintln!("quinze: {}", not_saved(count));
                }
                gio::Settings::sync();
            }
            self.parent_shutdown();
        }
    }

    impl GtkApplicationImpl for Application {}
    impl AdwApplicationImpl for Application {}
}

glib::wrapper! {
    pub struct Application(ObjectSubclass<imp::Application>)
        @extends adw::Application, gtk::Application, gio::Application,
        @implements gio::ActionGroup, gio::ActionMap;
}

impl Default for Application {
    fn default() -> Self {
        if let Err(error) = bundle::register_resources() {
            eprintln!("quinze: {error}");
        }
        glib::set_application_name("Quinze");
        glib::Object::builder()
            .property("application-id", config::APP_ID)
            .property("flags", gio::ApplicationFlags::HANDLES_COMMAND_LINE)
            .build()
    }
}

impl Application {
    /// The models, once the window is open.
    pub fn model(&self) -> Option<&AppModel> {
        self.imp().running.get().map(|(_, model)| model)
    }

    /// Quits, but asks first if that would lose a solve.
    async fn quit_unless_unsaved(self) {
        let imp = self.imp();
        let Some((window, model)) = imp.running.get() else { return self.quit() };
        let count = model.history.solves_at_risk();
        if count == 0 {
            return self.quit();
        }
        if imp.is_asking_to_quit.replace(true) {
            return;
        }

        let body = format!("{}\n{}", not_saved(count), model.history.recorder().trouble());
        let question =
            Question::new(window, &tr!("Quit Without Saving?"), body.trim(), &tr!("_Cancel"));
        let answer = question.discard(&tr!("_Quit Anyway")).answer().await;
        imp.is_asking_to_quit.set(false);
        if answer != Answer::No {
            self.quit();
        }
    }

    /// The one window and its models, which are made on first use.
    fn running(&self) -> Option<&(Window, AppModel)> {
        if let Some(running) = self.imp().running.get() {
            return Some(running);
        }

        let model = match AppModel::new(Registry::default()) {
            Ok(model) => model,
            Err(cause) => {
                eprintln!("quinze: {}", tr!("Cannot open the preferences: {cause}", cause = cause));
                return None;
            }
        };
        theme::install(&gdk::Display::default()?, &model.preferences);
        let window = Window::new(self, &model);
        window.connect_map(|window| {
            if let Some(renderer) = window.renderer() {
                log::info!("Drawing with {}", renderer.type_());
            }
        });
        // This hooks a signal of widgets, which does not exist before the first widget does.
        announce::repairs::install();
        Some(self.imp().running.get_or_init(|| (window, model)))
    }
}

fn not_saved(count: usize) -> String {
    ntr!("{n} solve could not be saved", "{n} solves could not be saved", count)
}

fn play(model: &AppModel, request: Request, command_line: &gio::ApplicationCommandLine) {
    let chosen = model.current.chosen();
    let setup = Setup {
        game_type: request.game_type.unwrap_or(chosen.game_type),
        mode: request.mode.unwrap_or(chosen.mode),
        display: request.display.unwrap_or(chosen.display),
        size: request.size.unwrap_or(chosen.size),
        ..chosen
    };
    // GIO's own reading of an argument would take `smb:photo.png` for an address.
    let folder = command_line.cwd().unwrap_or_default();
    match request.picture.map(|path| Source::File(gio::File::for_path(folder.join(path)))) {
        Some(picture) => model.pictures.open_for(picture, setup, request.position),
        None => model.current.deal_from(setup, request.position),
    }
}
