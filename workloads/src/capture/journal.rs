//! What one process has launched: a file with a line of JSON for each entry.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::recording::Recording;

pub(super) const PREFIX: &str = "journal-";

/// A kernel of one build, and about how many instructions a launch of it ran.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Class {
    pub code: String,
    pub kernel: String,
    pub log2_instructions: u32,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub launches: u64,
    pub instructions: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Sample {
    pub class: Class,
    pub instructions: u64,
    /// Whether it changed memory. If not, its `expect` proves little.
    pub has_effect: bool,
    pub recording: Recording,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Entry {
    Count(Tally, Class),
    Sample(Box<Sample>),
    /// Something that went wrong, for the summary.
    Note(String),
}

pub(super) struct Journal {
    file: File,
    end: u64,
}

impl Journal {
    pub fn create(folder: &Path) -> io::Result<Journal> {
        let (file, _) = tempfile::Builder::new().prefix(PREFIX).tempfile_in(folder)?.keep()?;
        Ok(Journal { file, end: 0 })
    }

    pub fn append(&mut self, entry: &Entry) -> io::Result<()> {
        self.append_line(&serde_json::to_string(entry)?)
    }

    /// Adds a count of no launches, and gives its place.
    pub fn start_count(&mut self, class: &Class) -> io::Result<u64> {
        let place = self.end;
        self.append_line(&format!("{},{}]}}", count_start(Tally::default()), serde_json::to_string(class)?))?;
        Ok(place)
    }

    /// Rewrites a count in place, so that the file does not grow with the launches.
    pub fn count(&mut self, place: u64, tally: Tally) -> io::Result<()> {
        self.write_at(place, &count_start(tally))
    }

    /// After a failure, the next line overwrites what was written of this one.
    fn append_line(&mut self, line: &str) -> io::Result<()> {
        self.write_at(self.end, &format!("{line}\n"))?;
        self.end += line.len() as u64 + 1;
        Ok(())
    }

    fn write_at(&mut self, place: u64, text: &str) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(place))?;
        self.file.write_all(text.as_bytes())
    }
}

/// How an `Entry::Count` starts, at a fixed width.
fn count_start(Tally { launches, instructions }: Tally) -> String {
    format!(r#"{{"Count":[{{"launches":{launches:20},"instructions":{instructions:20}}}"#)
}

/// What all the processes of a program have launched.
#[derive(Default)]
pub(super) struct Launches {
    pub tallies: BTreeMap<Class, Tally>,
    pub samples: Vec<Sample>,
    pub notes: Vec<String>,
}

impl Launches {
    /// Adds a journal. A last line that was cut short is left out.
    pub fn read(&mut self, journal: &[u8]) {
        for entry in journal.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok())
        {
            match entry {
                Entry::Count(tally, class) => {
                    let sum = self.tallies.entry(class).or_default();
                    sum.launches = sum.launches.saturating_add(tally.launches);
                    sum.instructions = sum.instructions.saturating_add(tally.instructions);
                }
                Entry::Sample(sample) => self.samples.push(*sample),
                Entry::Note(note) if !self.notes.contains(&note) => self.notes.push(note),
                Entry::Note(_) => {}
            }
        }
    }
}
