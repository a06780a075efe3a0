//! Reading journal files.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use super::line::{self, Entry, Line};
use super::{Error, Record, folder};
use crate::host::{memory, threads};
use crate::{Control, Settings};

/// Fewer files than this are not worth another thread.
const FILES_PER_THREAD: usize = 256;
const MAX_THREADS: usize = 64;

/// The lines of one file that cannot be used. They are never summed, so their units count as missing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Damage {
    /// The file.
    pub path: PathBuf,
    /// The first such line, from 1.
    pub first_line: u64,
    /// How many there are.
    pub lines: u64,
    /// Whether the only fault is an unfinished last line, which a crash or a full disk leaves.
    pub only_torn: bool,
    /// Whether lines were saved again as UTF-16, which spoils them until they are converted back.
    pub is_utf16: bool,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Damage { path, first_line, lines, only_torn, is_utf16 } = self;
        match (only_torn, lines) {
            _ if *is_utf16 => write!(f, "{path:?} has lines saved as UTF-16, which are left out: save them as UTF-8"),
            (true, _) => write!(f, "{path:?} line {first_line} is torn, and is left out"),
            (false, 1) => write!(f, "{path:?} line {first_line} is damaged, and is left out"),
            (false, _) => write!(f, "{path:?} has {lines} damaged lines from line {first_line}, which are left out"),
        }
    }
}

/// A record with its place. A merge holds millions of them.
pub struct Claim {
    pub units: Range<u64>,
    pub value: u128,
    pub run: u64,
    pub is_from_device: bool,
    /// An index into the list of files.
    pub file: usize,
    pub line: u64,
}

impl Claim {
    pub fn record(&self, files: &[PathBuf]) -> Record {
        Record { path: files[self.file].clone(), line: self.line, units: self.units.clone(), value: self.value }
    }
}

/// What some files hold.
#[derive(Default)]
pub struct Contents {
    pub claims: Vec<Claim>,
    /// By the index of the file.
    pub damage: BTreeMap<usize, Damage>,
    /// The time and the K of the last run that had more than one shard.
    pub last_split: Option<(u64, u64)>,
    /// The memory for the list of files, and for the claims with all that is made of them.
    pub bytes: u64,
}

impl Contents {
    /// Notes a line that cannot be used.
    pub fn reject(&mut self, files: &[PathBuf], file: usize, line: u64, torn: bool) -> &mut Damage {
        let fresh =
            || Damage { path: files[file].clone(), first_line: line, lines: 0, only_torn: true, is_utf16: false };
        let damage = self.damage.entry(file).or_insert_with(fresh);
        damage.first_line = damage.first_line.min(line);
        damage.lines += 1;
        damage.only_torn &= torn;
        damage
    }

    /// Takes the claims. Those that reach past the last of so many `units` are damaged.
    pub fn take_claims(&mut self, files: &[PathBuf], units: u64) -> Vec<Claim> {
        let mut claims = std::mem::take(&mut self.claims);
        for claim in claims.extract_if(.., |claim| claim.units.end > units) {
            self.reject(files, claim.file, claim.line, false);
        }
        claims
    }

    fn absorb(&mut self, mut other: Contents) -> Result<(), Error> {
        if self.claims.len() < other.claims.len() {
            std::mem::swap(&mut self.claims, &mut other.claims);
        }
        memory::reserve(&mut self.claims, other.claims.len())?;
        self.claims.append(&mut other.claims);
        self.damage.append(&mut other.damage);
        self.last_split = self.last_split.max(other.last_split);
        Ok(())
    }
}

/// Whether two ranges share a unit.
pub fn overlap(a: &Range<u64>, b: &Range<u64>) -> bool {
    a.start.max(b.start) < a.end.min(b.end)
}

/// A request to read some files.
pub struct Reader<'a> {
    pub files: &'a [PathBuf],
    /// The size that every line must have. If it is not set, the first sound line sets it.
    pub size: &'a OnceLock<usize>,
    /// Only records that share a unit with this range are kept.
    pub units: Range<u64>,
    /// The most memory that the caller comes to take for each record.
    pub record_bytes: u64,
}

impl Reader<'_> {
    pub fn read(&self, settings: &Settings) -> Result<Contents, Error> {
        let (files, all) = (Mutex::new(0..self.files.len()), Mutex::new(Contents::default()));
        let (file_bytes, records) = (folder::bytes(self.files), AtomicU64::new(0));
        let spare = settings.holding(file_bytes).share_memory(1, 0).map_or(0, |(_, spare)| spare);
        // Past the limit the records are only counted, so that the refusal can say what they need.
        let has_room = || records.fetch_add(1, Relaxed) < spare / self.record_bytes;
        // Reading waits for the disk, so it can use more threads than there are cores.
        let threads = settings.threads().min(self.files.len() / FILES_PER_THREAD).min(MAX_THREADS);
        threads::run(threads, settings, |settings| {
            let mut contents = Contents::default();
            while let Some(file) = threads::next(&files) {
                settings.control().report(file as f64 / self.files.len() as f64);
                self.read_file(file, &mut contents, &has_room, settings.control())?;
            }
            threads::lock(&all).absorb(contents)
        })?;
        settings.control().report(1.0);
        let bytes = file_bytes + records.load(Relaxed) * self.record_bytes;
        settings.holding(bytes).share_memory(1, 0)?;
        Ok(Contents { bytes, ..std::mem::take(&mut threads::lock(&all)) })
    }

    fn read_file(
        &self,
        file: usize,
        contents: &mut Contents,
        has_room: &impl Fn() -> bool,
        control: &Control,
    ) -> Result<(), Error> {
        let path = &self.files[file];
        let mut input = match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            opened => BufReader::new(opened.map_err(Error::reading(path))?),
        };
        let mut buffer = Vec::with_capacity(256);
        for number in 1.. {
            control.check()?;
            buffer.clear();
            let length = (&mut input).take(line::MAX_LENGTH).read_until(b'\n', &mut buffer);
            if length.map_err(Error::reading(path))? == 0 {
                break;
            }
            // An editor may put a byte order mark before the first line of each file that `cat` has joined.
            let text = buffer.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&buffer).trim_ascii_end();
            if let Some(format) = line::newer_format(text, number == 1) {
                return Err(Error::NewerFormat { path: path.clone(), format });
            }
            if !buffer.ends_with(b"\n") {
                if (buffer.len() as u64) < line::MAX_LENGTH {
                    // Reading on could meet the rest of a line that is being written just now.
                    contents.reject(self.files, file, number, true).is_utf16 |= line::is_utf16(text);
                    break;
                }
                input.skip_until(b'\n').map_err(Error::reading(path))?;
                contents.reject(self.files, file, number, false);
            } else if let Some(line) = Line::decode(text) {
                self.accept(line, line::names_device(text), file, number, contents, has_room)?;
            } else if !text.is_empty() {
                contents.reject(self.files, file, number, false).is_utf16 |= line::is_utf16(text);
            }
        }
        Ok(())
    }

    fn accept(
        &self,
        line: Line,
        is_from_device: bool,
        file: usize,
        number: u64,
        contents: &mut Contents,
        has_room: &impl Fn() -> bool,
    ) -> Result<(), Error> {
        let expected = *self.size.get_or_init(|| line.size);
        if line.size != expected {
            return Err(Error::OtherSize { path: self.files[file].clone(), found: line.size, expected });
        }
        match line.entry {
            Entry::Start { shard, time } if shard.shards() > 1 => {
                contents.last_split = contents.last_split.max(Some((time, shard.shards())));
            }
            Entry::Record { units, value } if overlap(&units, &self.units) && has_room() => {
                let claim = Claim { units, value, run: line.run, is_from_device, file, line: number };
                memory::push(&mut contents.claims, claim)?;
            }
            _ => {}
        }
        Ok(())
    }
}
