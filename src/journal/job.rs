//! Doing the work that a journal lacks.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::summary::Scope;
use super::write::{Blocks, Writer};
use super::{Error, Shard, Summary, folder, read};
use crate::{Control, Settings, threads};

const NOTICE_CANCEL_WITHIN: Duration = Duration::from_millis(20);
const WAIT_FOR_ENGINE: Duration = Duration::from_millis(300);

/// The pause between saves grows with the run, so that short runs save too and long ones write little.
const SHORTEST_PAUSE: Duration = Duration::from_millis(40);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// So many files are read whatever their names say, so that a foreign folder is known by its contents.
const FILES_ALWAYS_READ: usize = 16;

/// One shard of the count of an empty board, and the folder that holds its journal.
///
/// Any number of jobs may share a folder, from any number of processes and machines, even for the same shard.
pub struct Job {
    folder: PathBuf,
    shard: Shard,
    scope: Scope,
    files: Vec<PathBuf>,
    summary: Summary,
}

impl Job {
    /// Reads what `folder` holds of `shard`. It changes nothing, and the folder need not exist.
    pub fn open(folder: impl AsRef<Path>, size: usize, shard: Shard, settings: &Settings) -> Result<Job, Error> {
        let (folder, scope) = (folder.as_ref().to_owned(), Scope::new(size, shard)?);
        let (prefix, mut seen) = (folder::prefix(size), 0);
        let wanted = |name: &str| {
            seen += 1;
            seen <= FILES_ALWAYS_READ
                || folder::units_named(name, &prefix).is_none_or(|units| read::overlap(&units, &scope.units))
        };
        let files = match folder::list(&folder, wanted) {
            // An empty path is no folder that could be made.
            Err(Error::Read { source, .. }) if source.kind() == ErrorKind::NotFound && folder != Path::new("") => {
                Vec::new()
            }
            listed => listed?,
        };
        let summary = Summary::read(&files, Some(scope.clone()), settings)?;
        Ok(Job { folder, shard, scope, files, summary })
    }

    /// The state of the shard when the job was opened.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Computes and saves the missing units, and returns the state of the finished shard.
    ///
    /// It saves at least every 30 seconds, and once more when it is cancelled. It then returns at once, even if its
    /// threads need a few seconds more to wind down. Progress is the share of the missing work that is done.
    pub fn run(mut self, settings: &Settings) -> Result<Summary, Error> {
        // Even an empty shard starts the journal, so that the folder exists and says what it is for.
        if self.summary.is_complete() && !self.files.is_empty() {
            return Ok(self.summary);
        }
        let mut writer = Writer::create(&self.folder, &self.scope, self.shard, settings.backend())?;
        self.compute(&mut writer, settings)?;
        self.files.push(writer.into_path());
        // The result is read back from the files, so it is the one that a merge will give.
        let summary = Summary::read(&self.files, Some(self.scope), settings)?;
        if summary.is_complete() { Ok(summary) } else { Err(Error::RecordsLost { path: self.folder }) }
    }

    /// Runs the engine on another thread while this one saves, so that a slow disk never holds up a worker.
    fn compute(&self, writer: &mut Writer, settings: &Settings) -> Result<(), Error> {
        // The engine gets a control of its own, so that a failed write does not cancel the caller's.
        let caller = settings.control().clone();
        let engine = Control::new().on_progress(move |share| caller.report(share));
        let engine_settings = settings.clone().with_control(engine.clone());
        let unsaved = Arc::new(Mutex::new(Blocks::default()));
        let take = || std::mem::take(&mut *threads::lock(&unsaved));
        let (running, finished) = mpsc::channel::<()>();
        let still_running_after = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);

        let (plan, missing, notes) = (self.scope.plan.clone(), self.summary.missing_units().to_vec(), unsaved.clone());
        let worker = std::thread::spawn(move || {
            let _running = running;
            plan.run(&missing, &engine_settings, |unit, value| threads::lock(&notes).add(unit, value))
        });
        let (start, mut next_save, mut saved) = (Instant::now(), SHORTEST_PAUSE, Ok(()));
        while saved.is_ok() && !settings.control().is_cancelled() && still_running_after(NOTICE_CANCEL_WITHIN) {
            let elapsed = start.elapsed();
            if elapsed >= next_save {
                next_save = elapsed + (elapsed / 2).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
                saved = writer.save(take());
            }
        }
        engine.cancel();
        // On a large board the engine can take seconds to notice, while it builds its lists.
        let outcome =
            if still_running_after(WAIT_FOR_ENGINE) { Ok(Err(crate::Error::Cancelled)) } else { worker.join() };
        saved.and_then(|()| writer.save(take()))?;
        Ok(outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
    }
}

impl std::fmt::Debug for Job {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Job");
        fields.field("folder", &self.folder).field("shard", &self.shard).field("summary", &self.summary);
        fields.finish_non_exhaustive()
    }
}
