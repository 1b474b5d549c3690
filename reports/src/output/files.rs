//! Reads files within limits, and writes them whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::failure::{Failure, Result};

const MAX_LINKS: usize = 40;
const MAX_INPUT_BYTES: u64 = 257 << 20;

/// The temporary files being written, for an interrupt to remove.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes Ctrl-C and `kill` remove the unfinished files, and then end the process as they usually do.
#[cfg(unix)]
fn tidy_on_interrupt() {
    use signal_hook::consts::{SIGINT, SIGTERM};

    static INSTALL: std::sync::Once = std::sync::Once::new();
    INSTALL.call_once(|| {
        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
        std::thread::spawn(move || {
            let Some(signal) = signals.forever().next() else { return };
            // The lock is held to the end, so that no other file is started.
            let paths = unfinished();
            paths.iter().for_each(|path| drop(fs::remove_file(path)));
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        });
    });
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(wavetune_workloads::read_text(path)?)
}

/// Standard input, cut off once it is surely over the limit on code.
pub fn read_standard_input() -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = io::stdin().take(MAX_INPUT_BYTES).read_to_end(&mut bytes);
    read.map(|_| bytes).map_err(|error| Failure::io("read", Path::new("standard input"), &error))
}

/// The entries of a folder whose names pass a test, in order.
pub fn list(folder: &Path, is_wanted: fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|error| Failure::io("read", folder, &error))?;
    paths.retain(|path| path.file_name().is_some_and(|name| is_wanted(&name.to_string_lossy())));
    paths.sort();
    Ok(paths)
}

/// Refuses a folder that can never be made, before the work that would fill it.
pub fn check_folder(path: &Path) -> Result<()> {
    match path.ancestors().find(|ancestor| ancestor.exists()).filter(|found| !found.is_dir()) {
        Some(file) => {
            Err(Failure::usage(format!("cannot write into {}: it is not a folder", file.display())))
        }
        None => Ok(()),
    }
}

/// Refuses a file that can never be written, before the work that would fill it.
pub fn check_destination(path: &Path) -> Result<()> {
    let why = match Path::new(".").join(path).parent() {
        _ if path.is_dir() => "it is a folder",
        Some(folder) if !folder.is_dir() => "its folder does not exist",
        _ => return Ok(()),
    };
    Err(Failure::usage(format!("cannot write {}: {why}", path.display())))
}

/// Whether a name stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|error| Failure::io("create the folder", path, &error))
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write_with(path, |file| file.write_all(contents.as_ref()).map_err(|e| Failure::io("write", path, &e)))
}

/// Streams into a file that takes the name `path` only once `fill` has succeeded.
pub fn write_with<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let failed = |error| Failure::io("write", path, &error);
    let fill_and_flush = |file: &File| {
        let mut writer = BufWriter::new(file);
        let value = fill(&mut writer)?;
        writer.flush().map_err(failed)?;
        Ok(value)
    };
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // A device or pipe, such as /dev/null, must not be replaced by a file.
        return fill_and_flush(&File::options().write(true).open(path).map_err(failed)?);
    }
    let destination = follow_links(path);
    let folder = destination.parent().unwrap_or(Path::new("."));
    #[cfg(unix)]
    tidy_on_interrupt();
    let temporary = {
        let mut paths = unfinished();
        let file =
            tempfile::Builder::new().prefix(".wavetune-").make_in(folder, |name| File::create_new(name));
        let file = file.map_err(failed)?;
        paths.push(file.path().to_owned());
        file
    };
    let name = temporary.path().to_owned();
    let result = fill_and_flush(temporary.as_file()).and_then(|value| {
        if let Some(existing) = existing {
            temporary.as_file().set_permissions(existing.permissions()).map_err(failed)?;
        }
        temporary.persist(&destination).map_err(|error| failed(error.error))?;
        Ok(value)
    });
    unfinished().retain(|path| *path != name);
    result
}

/// Where a chain of symbolic links ends, even if nothing is there yet.
fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS).last().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_link_is_written_through_whether_or_not_its_file_exists() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        std::os::unix::fs::symlink("file", &link).unwrap();
        for text in ["first", "second"] {
            write(&link, text).unwrap();
            assert_eq!(fs::read_to_string(folder.path().join("file")).unwrap(), text);
        }
    }

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        write(&path, "old").unwrap();
        let result = write_with(&path, |file| {
            file.write_all(&[0; 1 << 16]).unwrap();
            Err::<(), _>(Failure::usage("stop"))
        });
        assert!(result.is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
