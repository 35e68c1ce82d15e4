use std::process::ExitCode;

use quinze::{cli, i18n, logging, ui};

fn main() -> ExitCode {
    i18n::init();
    match cli::run() {
        cli::Next::Exit(status) => status,
        cli::Next::OpenWindow => {
            logging::init();
            ui::run()
        }
    }
}
