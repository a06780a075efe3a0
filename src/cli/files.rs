//! Writing files so that nothing is lost.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use same_file::Handle;

/// Whether `output` is the regular file that `input` names. An input of `-` is standard input.
pub fn is_input(output: &Path, input: &Path) -> bool {
    let read = || match input.as_os_str() == "-" {
        true => Handle::stdin().ok(),
        false => regular_file(input),
    };
    regular_file(output).is_some_and(|written| read() == Some(written))
}

/// Whether `output` is `-`, or the regular file that standard output goes to.
pub fn is_stdout(output: &Path) -> bool {
    output.as_os_str() == "-" || regular_file(output).is_some_and(|file| Handle::stdout().is_ok_and(|out| out == file))
}

/// To open a named pipe would wait for its other end.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Puts `text` at `path` in one step, so that a failure leaves what was there, and no reader meets half a file.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A pipe, a device or a link to nothing holds nothing to lose.
    if old.as_ref().map_or(path.is_symlink(), |old| !old.is_file()) {
        return fs::write(path, text);
    }
    // A link stays a link.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().prefix(".queens-").make_in(folder, |new| File::create_new(new))?;
    if let Some(old) = old {
        // A file that may not be written may not be replaced.
        File::options().append(true).open(&path)?;
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
