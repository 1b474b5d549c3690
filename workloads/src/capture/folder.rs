//! The folder of a capture: prepared before the program starts, and filled once it has ended.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::choice::{self, Chosen, KernelSummary};
use super::journal::{self, Launches};
use super::recorder::Request;
use super::recording::HEADING;
use super::{names, store};
use crate::error::{Error, Result};

const TRAIN: &str = "train";
/// Held back while the program runs, so that the workload files can be written even if it fills the disk.
const RESERVE_BYTES: usize = 256 << 10;

/// A capture under way.
pub struct Capture {
    folder: PathBuf,
    staging: TempDir,
    request: Request,
}

/// What a capture found.
#[derive(Debug, Default)]
pub struct Summary {
    /// The kernels that ran, with the most work first.
    pub kernels: Vec<KernelSummary>,
    /// What went wrong on the way.
    pub notes: Vec<String>,
}

impl Capture {
    /// Prepares to record the kernels that match one of `kernels`, or else all, in up to `max_bytes`. An earlier
    /// capture in the folder is refused unless it `may_replace` that.
    pub fn start(folder: &Path, kernels: &[String], max_bytes: u64, may_replace: bool) -> Result<Capture> {
        for glob in kernels {
            glob::Pattern::new(glob)
                .map_err(|cause| Error::bad(format!("`{glob}` is not a pattern: {}", cause.msg)))?;
        }
        if !may_replace && !recorded_in(folder).is_empty() {
            let (shown, advice) =
                (folder.display(), "`--force` replaces it, and `--out` names another folder");
            return Err(Error::bad(format!("{shown} holds an earlier capture; {advice}")));
        }
        let prepare = || {
            fs::create_dir_all(folder)?;
            let staging =
                tempfile::Builder::new().prefix(".capture-").tempdir_in(std::path::absolute(folder)?)?;
            store::FOLDERS.iter().try_for_each(|inner| fs::create_dir(staging.path().join(inner)))?;
            fs::write(staging.path().join("reserve"), vec![1; RESERVE_BYTES]).map(|()| staging)
        };
        let staging = prepare().map_err(|cause| unwritable(folder, &cause))?;
        let request = Request { staging: staging.path().into(), kernels: kernels.into(), max_bytes };
        Ok(Capture { folder: folder.into(), staging, request })
    }

    /// What the program's runtime must be told.
    pub fn request(&self) -> Request {
        self.request.clone()
    }

    /// Writes the workloads.
    pub fn finish(self) -> Result<Summary> {
        self.fill().map_err(|cause| unwritable(&self.folder, &cause))
    }

    fn fill(&self) -> io::Result<Summary> {
        let staging = self.staging.path();
        fs::remove_file(staging.join("reserve"))?;
        let is_journal = |path: &PathBuf| {
            path.file_name().is_some_and(|it| it.to_string_lossy().starts_with(journal::PREFIX))
        };
        let mut journals: Vec<_> =
            files_in(staging).filter(is_journal).map(fs::read).collect::<io::Result<_>>()?;
        // Their names are random, and must not decide what is chosen.
        journals.sort();
        let mut launches = Launches::default();
        journals.iter().for_each(|journal| launches.read(journal));
        let Launches { tallies, samples, notes } = launches;
        let kernels = choice::choose(&tallies, &samples);
        let chosen = kernels
            .iter()
            .flat_map(|(_, chosen)| chosen)
            .flat_map(|it| [it.sample].into_iter().chain(it.train));
        let needed: BTreeSet<&String> = chosen.flat_map(|sample| sample.recording.files()).collect();
        // A run that recorded nothing costs no earlier capture.
        if !needed.is_empty() {
            self.remove_earlier()?;
            store::FOLDERS.iter().try_for_each(|inner| fs::create_dir_all(self.folder.join(inner)))?;
        }
        needed.iter().try_for_each(|file| fs::rename(staging.join(file), self.folder.join(file)))?;
        let mut summary = Summary { kernels: Vec::new(), notes };
        for (mut kernel, chosen) in kernels {
            kernel.files = chosen.iter().map(|it| self.write(&kernel.name, it)).collect::<io::Result<_>>()?;
            summary.kernels.push(kernel);
        }
        Ok(summary)
    }

    /// Removes an earlier capture's workloads, and those of its files that no other workload here names.
    fn remove_earlier(&self) -> io::Result<()> {
        let folders = [self.folder.clone(), self.folder.join(TRAIN)];
        let earlier: Vec<_> = folders.iter().flat_map(|folder| recorded_in(folder)).collect();
        let text =
            |files: &[PathBuf]| files.iter().filter_map(|it| fs::read_to_string(it).ok()).collect::<String>();
        let removed = text(&earlier);
        earlier.iter().try_for_each(fs::remove_file)?;
        let kept = text(&folders.iter().flat_map(|folder| workloads_in(folder)).collect::<Vec<_>>());
        let is_orphan = |file: &PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            store::is_blob(file) && removed.contains(&*name) && !kept.contains(&*name)
        };
        store::FOLDERS
            .iter()
            .flat_map(|it| files_in(&self.folder.join(it)))
            .filter(is_orphan)
            .try_for_each(fs::remove_file)
    }

    fn write(&self, kernel: &str, chosen: &Chosen) -> io::Result<String> {
        let is_taken = |name: &str| {
            ["", TRAIN].iter().any(|it| self.folder.join(it).join(format!("{name}.toml")).exists())
        };
        let name = format!("{}.toml", names::unique(&names::safe(kernel), is_taken));
        let put = |path: &str, text: String| {
            let draft = self.staging.path().join("draft");
            fs::write(&draft, text).and_then(|()| fs::rename(&draft, self.folder.join(path)))
        };
        let mut keys = format!("weight = {}\n", chosen.weight);
        if let Some(train) = chosen.train {
            fs::create_dir_all(self.folder.join(TRAIN))?;
            put(&format!("{TRAIN}/{name}"), train.recording.to_toml("../", ""))?;
            keys += &format!("train = \"{TRAIN}/{name}\"\n");
        }
        put(&name, chosen.sample.recording.to_toml("", &keys)).map(|()| name)
    }
}

fn unwritable(folder: &Path, cause: &io::Error) -> Error {
    Error::bad(format!("cannot write into {}: {cause}", folder.display()))
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.is_file())
}

fn workloads_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    files_in(folder).filter(|path| path.extension().is_some_and(|it| it == "toml"))
}

/// The workload files that a capture wrote.
fn recorded_in(folder: &Path) -> Vec<PathBuf> {
    let is_recorded = |path: &PathBuf| {
        let mut start = [0; HEADING.len()];
        fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == HEADING.as_bytes()
    };
    workloads_in(folder).filter(is_recorded).collect()
}
