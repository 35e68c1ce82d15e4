//! Runs the binary on a history of its own.

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;

pub struct Home(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {}", self.err))
    }
}

impl Home {
    pub fn with_file(name: &str, content: impl AsRef<[u8]>) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        fs::write(home.path(name), content).unwrap();
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `arguments` are split at spaces.
    pub fn run(&self, arguments: &str) -> Run {
        self.run_with_input(arguments, Vec::new())
    }

    pub fn run_with_input(&self, arguments: &str, input: Vec<u8>) -> Run {
        self.run_with(arguments, input, &[])
    }

    pub fn run_with(&self, arguments: &str, input: Vec<u8>, variables: &[(&str, &str)]) -> Run {
        let output = Command::new(env!("CARGO_BIN_EXE_quinze"))
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env_clear()
            .envs(["HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"].map(|name| (name, self.0.path())))
            .envs(variables.iter().copied())
            .write_stdin(input)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().unwrap();
        Run { status, out: text(output.stdout), err: text(output.stderr) }
    }
}
