//! Writes and removes files in the background, in the order in which that was asked for.

use std::cell::Cell;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::thread::{self, JoinHandle};

use async_channel::{Receiver, Sender};
use gtk::glib;

use crate::model::support::messages::Messages;

type Content = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + Send>;

struct Job {
    path: PathBuf,
    action: Action,
}

enum Action {
    Write(Content),
    Remove,
    /// Removes the file, unless the job before this one has failed.
    RemoveIfSaved,
}

pub struct Writer {
    jobs: Sender<Job>,
    thread: Cell<Option<JoinHandle<()>>>,
}

impl Writer {
    /// When several jobs in a row fail, the player hears only of the first.
    pub fn new(messages: &Messages) -> Self {
        let (jobs, job_inbox) = async_channel::unbounded();
        let (failures, failure_inbox) = async_channel::unbounded();

        let messages = messages.clone();
        glib::spawn_future_local(async move {
            while let Ok(cause) = failure_inbox.recv().await {
                messages.toast(&tr!("Cannot save the game: {cause}", cause = cause));
            }
        });

        let failures_of_jobs = failures.clone();
        let builder = thread::Builder::new().name("autosave".into());
        let thread = match builder.spawn(move || work(&job_inbox, &failures_of_jobs)) {
            Ok(thread) => Some(thread),
            Err(error) => {
                _ = failures.try_send(error);
                None
            }
        };
        Self { jobs, thread: Cell::new(thread) }
    }

    pub fn write(
        &self,
        path: PathBuf,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
    ) {
        _ = self.jobs.try_send(Job { path, action: Action::Write(Box::new(content)) });
    }

    pub fn remove(&self, path: PathBuf) {
        _ = self.jobs.try_send(Job { path, action: Action::Remove });
    }

    /// Removes the old file of a game that has just been written elsewhere. If that write fails, the
    /// old file is the only copy, and stays.
    pub fn remove_if_saved(&self, path: PathBuf) {
        _ = self.jobs.try_send(Job { path, action: Action::RemoveIfSaved });
    }

    /// Waits for the disk, and takes no more jobs.
    pub fn close(&self) {
        self.jobs.close();
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}

fn work(inbox: &Receiver<Job>, failures: &Sender<io::Error>) {
    let mut is_failing = false;
    while let Ok(first) = inbox.recv_blocking() {
        for job in waiting_jobs(first, inbox) {
            if is_failing && matches!(job.action, Action::RemoveIfSaved) {
                continue;
            }

            let result = job.run();
            let was_failing = is_failing;
            is_failing = result.is_err();
            if let Err(error) = result
                && !was_failing
            {
                _ = failures.send_blocking(error);
            }
        }
    }
}

/// Of several jobs in a row for one file only the last is kept, so a slow disk catches up.
fn waiting_jobs(first: Job, inbox: &Receiver<Job>) -> Vec<Job> {
    let mut jobs = vec![first];
    while let Ok(job) = inbox.try_recv() {
        jobs.pop_if(|previous| previous.path == job.path);
        jobs.push(job);
    }
    jobs
}

impl Job {
    fn run(self) -> io::Result<()> {
        let Action::Write(content) = self.action else {
            return if self.path.exists() { fs::remove_file(&self.path) } else { Ok(()) };
        };
        if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder)?;
        }
        store::write_file(&self.path, content)
    }
}
