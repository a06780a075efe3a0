//! The files of a journal, and their names.

use std::collections::HashSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{Error, FORMAT, Shard};
use crate::Control;
use crate::host::memory;

const EXTENSION: &str = ".journal";

/// The start of the name of every file that we write for a board of `size`.
pub fn prefix(size: usize) -> String {
    format!("v{FORMAT}-n{size}-u")
}

/// The name holds the shard's units, so that a shard need not open the files of a million others.
pub fn file_name(size: usize, units: &Range<u64>, shard: Shard, run: u64) -> String {
    let (prefix, index, shards) = (prefix(size), shard.index(), shard.shards());
    format!("{prefix}{}-{}-s{index}of{shards}-{run:016x}{EXTENSION}", units.start, units.end)
}

/// The units in a name that [`file_name`] made with this [`prefix`].
pub fn units_named(name: &str, prefix: &str) -> Option<Range<u64>> {
    let mut parts = name.strip_prefix(prefix)?.split('-');
    Some(parts.next()?.parse().ok()?..parts.next()?.parse().ok()?)
}

/// The journal files in `folder` whose names are `wanted`. Everything else there is a stray, and is never opened.
pub fn list(folder: &Path, control: &Control, mut wanted: impl FnMut(&str) -> bool) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(Error::reading(folder))? {
        control.check()?;
        let entry = entry.map_err(Error::reading(folder))?;
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if name.ends_with(EXTENSION) && !name.starts_with('.') && wanted(&name) && is_plain_file(&entry) {
            memory::push(&mut files, entry.path())?;
            if files.len().is_multiple_of(1 << 12) {
                memory::check()?;
            }
        }
    }
    Ok(files)
}

/// The memory that a list of files takes.
pub fn bytes(files: &[PathBuf]) -> u64 {
    files.iter().map(|path| (path.capacity() + 3 * size_of::<PathBuf>()) as u64).sum()
}

/// Opening a named pipe would block for ever.
fn is_plain_file(entry: &fs::DirEntry) -> bool {
    entry.file_type().is_ok_and(|kind| kind.is_file()) || entry.path().is_file()
}

/// The files of some journals, in order. Each path is a folder, or a single file of any name.
pub fn files_at(paths: &[impl AsRef<Path>], control: &Control) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for path in distinct(paths)? {
        let listed = if path.is_file() { vec![path.to_owned()] } else { list(path, control, |_| true)? };
        memory::reserve(&mut files, listed.len())?;
        files.extend(listed);
    }
    files.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    files.dedup();
    Ok(files)
}

/// Refuses a folder with no journal in it. Among several `paths`, a mistaken one would go unnoticed.
pub fn check_none_is_empty(paths: &[impl AsRef<Path>], control: &Control) -> Result<(), Error> {
    for path in paths.iter().map(AsRef::as_ref).filter(|path| path.is_dir()) {
        if list(path, control, |_| true)?.is_empty() {
            return Err(Error::EmptyFolder { path: path.to_owned() });
        }
    }
    Ok(())
}

/// Each file or folder once, however it is spelled.
fn distinct(paths: &[impl AsRef<Path>]) -> Result<Vec<&Path>, Error> {
    let (mut seen, mut distinct) = (HashSet::new(), Vec::new());
    for path in paths.iter().map(AsRef::as_ref) {
        if seen.insert(path.canonicalize().map_err(Error::reading(path))?) {
            distinct.push(path);
        }
    }
    Ok(distinct)
}
