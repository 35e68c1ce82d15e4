use std::process::ExitCode;

use quinze::model::picture;
use quinze::process::{logging, renderer};
use quinze::{cli, i18n, ui};

fn main() -> ExitCode {
    if let Some(status) = picture::serve_as_decoder() {
        return status;
    }
    i18n::init();
    match cli::run() {
        cli::Next::Exit(status) => status,
        cli::Next::OpenWindow => {
            renderer::choose();
            logging::init();
            ui::run()
        }
    }
}
