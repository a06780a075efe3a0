//! Doing the work that a journal lacks.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::scope::Scope;
use super::write::Writer;
use super::{Error, Shard, Summary, folder, read, saving};
use crate::{Backend, Settings};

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
        let (folder, scope) = (folder.as_ref().to_owned(), Scope::new(size, shard, settings.control())?);
        let (prefix, mut seen) = (folder::prefix(size), 0);
        let wanted = |name: &str| {
            seen += 1;
            seen <= FILES_ALWAYS_READ
                || folder::units_named(name, &prefix).is_none_or(|units| read::overlap(&units, &scope.units))
        };
        let files = match folder::list(&folder, settings.control(), wanted) {
            // An empty path is no folder that could be made.
            Err(Error::Read { source, .. }) if source.kind() == ErrorKind::NotFound && folder != Path::new("") => {
                Vec::new()
            }
            listed => listed?,
        };
        let summary = Summary::read(&files, Some(scope.clone()), &settings.for_step(0.0, 0.0))?;
        Ok(Job { folder, shard, scope, files, summary })
    }

    /// The state of the shard when the job was opened.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Fails if the missing work does not fit the memory that `settings` allow, on a `backend` that this CPU may lack.
    pub fn check_memory(&self, backend: Backend, settings: &Settings) -> Result<(), Error> {
        Ok(settings
            .share_memory(1, self.scope.plan.footprint(self.summary.missing_units(), backend).least)
            .map(drop)?)
    }

    /// Computes and saves the missing units, and returns the state of the finished shard.
    ///
    /// It saves at least every 30 seconds, and once more when it stops for any reason. Progress is the share of the
    /// missing work that is done.
    pub fn run(mut self, settings: &Settings) -> Result<Summary, Error> {
        // Even an empty shard starts the journal, so that the folder exists and says what it is for.
        if self.summary.is_complete() && !self.files.is_empty() {
            return Ok(self.summary);
        }
        let counting = &settings.holding(folder::bytes(&self.files));
        self.check_memory(settings.backend(), counting)?;
        let create =
            |device: Option<&_>| Writer::create(&self.folder, &self.scope, self.shard, settings.backend(), device);
        self.files.extend(saving::compute(&self.scope.plan, self.summary.missing_units(), create, counting)?);
        // The result is read back from the files, so it is the one that a merge will give.
        let summary = Summary::read(&self.files, Some(self.scope), &settings.for_step(1.0, 1.0))?;
        if summary.is_complete() { Ok(summary) } else { Err(Error::RecordsLost { path: self.folder }) }
    }
}

impl std::fmt::Debug for Job {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Job");
        fields.field("folder", &self.folder).field("shard", &self.shard).field("summary", &self.summary);
        fields.finish_non_exhaustive()
    }
}
