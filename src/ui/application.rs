//! The process: start-up, later launches, and exit.

use std::cell::OnceCell;
use std::process::ExitCode;
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::{Registry, Setup};
use gtk::glib::{self, clone};
use gtk::{gdk, gio};

use super::actions::Action;
use super::window::Window;
use super::{picture, theme};
use crate::cli::play::Request;
use crate::i18n::{self, translate};
use crate::model::{AppModel, Autosave};
use crate::{bundle, config};

/// Opens the window, or hands the command line to the one that is open already.
pub fn run() -> ExitCode {
    // `run` would panic on a file name that is not UTF-8. The mangled name gets a message instead.
    let arguments: Vec<String> =
        std::env::args_os().map(|word| word.to_string_lossy().into()).collect();
    Application::default().run_with_args(&arguments).into()
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Application {
        pub running: OnceCell<(Window, Rc<Autosave>)>,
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
            gtk::Window::set_default_icon_name(config::APP_ID);
            Action::install_accelerators(&*application);
            Action::Quit.install(&*application, |application| application.quit());
            // Logging out sends the first of these; either way, pending writes get their turn.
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
            if let Some(window) = self.obj().window() {
                window.present();
            }
        }

        fn command_line(&self, command_line: &gio::ApplicationCommandLine) -> glib::ExitCode {
            let Some(window) = self.obj().window() else {
                return glib::ExitCode::FAILURE;
            };
            let request =
                Request::from_command_line(command_line.arguments(), &window.model().registry);
            if let Some(request) = request.filter(|request| *request != Request::default()) {
                play(&window, request, command_line);
            }
            window.present();
            glib::ExitCode::SUCCESS
        }

        fn shutdown(&self) {
            if let Some((window, autosave)) = self.running.get() {
                window.remember_size();
                autosave.finish();
                window.model().history.finish();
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
    /// The one window, made on first use.
    fn window(&self) -> Option<Window> {
        if let Some((window, _)) = self.imp().running.get() {
            return Some(window.clone());
        }
        let model = AppModel::new(Registry::default())
            .inspect_err(|cause| {
                eprintln!("quinze: {}", tr!("Cannot open the preferences: {cause}", cause = cause))
            })
            .ok()?;
        theme::install(&gdk::Display::default()?, &model.preferences);
        let saved = Autosave::load(&config::data_dir(), &model.registry)
            .map(|saved| saved.into_iter().for_each(|game| model.dealer.take_up(game)));

        let window = Window::new(self, &model);
        if let Err(trouble) = saved {
            window.alert(&tr!("Cannot Open the Save"), &translate(&trouble));
        }
        let warn = clone!(
            #[weak]
            window,
            move |trouble| window.toast(&translate(&trouble))
        );
        let autosave = Autosave::start(config::data_dir(), &model.game, warn);
        Some(self.imp().running.get_or_init(|| (window, autosave)).0.clone())
    }
}

fn play(window: &Window, request: Request, command_line: &gio::ApplicationCommandLine) {
    let chosen = window.model().dealer.chosen();
    let setup = Setup {
        game_type: request.game_type.unwrap_or(chosen.game_type),
        mode: request.mode.unwrap_or(chosen.mode),
        size: request.size.unwrap_or(chosen.size),
        ..chosen
    };
    match request.picture {
        Some(path) => picture::play_file(
            window,
            command_line.create_file_for_arg(path),
            setup,
            request.position,
        ),
        None => window.play(setup, request.position),
    }
}
