//! Compiles resources, the settings schema and translations into the binary, so that it runs
//! without being installed.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RESOURCES: &str = "data/resources";

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rerun-if-changed=po");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    compile_resources(&out)?;
    run(Command::new("glib-compile-schemas").args(["--strict", "data", "--targetdir"]).arg(&out))?;

    let mut files = vec!["gschemas.compiled".to_owned()];
    files.extend(compile_translations(&out)?);
    let mut table = String::from("&[");
    for name in files {
        write!(table, "({name:?}, include_bytes!(concat!(env!(\"OUT_DIR\"), \"/{name}\"))),")?;
    }
    Ok(fs::write(out.join("bundled_files.rs"), table + "]")?)
}

/// Everything under `data/resources` becomes a resource of the same name.
fn compile_resources(out: &Path) -> Result<()> {
    let mut xml = String::from(r#"<gresources><gresource prefix="/io/github/quinze/Quinze">"#);
    for file in files_under(Path::new(RESOURCES))? {
        write!(xml, "<file>{}</file>", file.strip_prefix(RESOURCES)?.display())?;
    }
    let list = out.join("quinze.gresource.xml");
    fs::write(&list, xml + "</gresource></gresources>")?;
    run(Command::new("glib-compile-resources").args(["--sourcedir", RESOURCES]).arg(list))
}

/// Returns the catalogues' paths within `out`.
fn compile_translations(out: &Path) -> Result<Vec<String>> {
    let mut catalogues = Vec::new();
    for language in fs::read_to_string("po/LINGUAS")?.split_whitespace() {
        let folder = format!("locale/{language}/LC_MESSAGES");
        fs::create_dir_all(out.join(&folder))?;
        let catalogue = format!("{folder}/quinze.mo");
        run(Command::new("msgfmt")
            .arg(format!("po/{language}.po"))
            .arg("-o")
            .arg(out.join(&catalogue)))?;
        catalogues.push(catalogue);
    }
    Ok(catalogues)
}

fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_under(&path)?);
        } else {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{program} failed: {status}").into()),
        Err(error) => {
            Err(format!("cannot run {program} ({error}); build-aux/run installs it").into())
        }
    }
}
