//! A wave timeline in the Trace Event format, which Perfetto opens.

use std::fmt::{Arguments, Display};
use std::io::{self, BufWriter, Write};
use std::ops::{Range, RangeInclusive};

use serde_json::Value;

use super::Stall;
use crate::{Error, LineNumber, TimingOptions};

/// About 200 MB, which Perfetto still opens in a browser.
const MAX_EVENTS: u64 = 2_000_000;

/// Streams events as they happen. Each wave is a thread of its compute unit's process.
pub(crate) struct Timeline<'a> {
    out: BufWriter<&'a mut dyn Write>,
    waves: Vec<RangeInclusive<u64>>,
    events: u64,
    status: io::Result<()>,
}

/// A wave's row in a [`Timeline`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    compute_unit: usize,
    wave: u64,
}

impl<'a> Timeline<'a> {
    /// The timeline that the options ask for, if any.
    pub fn open(options: &'a mut TimingOptions<'_>) -> Option<Timeline<'a>> {
        let mut out = BufWriter::new(options.timeline.as_deref_mut()? as &mut dyn Write);
        let status = out.write_all(br#"{"format":1,"otherData":{"time":"simulated cycles"},"traceEvents":["#);
        Some(Timeline { out, waves: options.timeline_waves.clone(), events: 0, status })
    }

    /// Starts the row of the run's `wave`th wave, if it is one of those chosen.
    pub fn track(&mut self, wave: u64, compute_unit: usize, simd: usize, group: [u32; 3]) -> Option<Track> {
        self.waves.iter().find(|range| range.contains(&wave))?;
        let track = Track { compute_unit, wave };
        for (key, name) in [
            ("process_name", format!("compute unit {compute_unit}")),
            ("thread_name", format!("wave {wave}, workgroup {group:?}, SIMD {simd}")),
        ] {
            self.event(track, format_args!(r#""ph":"M","name":"{key}","args":{{"name":"{name}"}}"#));
        }
        Some(track)
    }

    /// Adds an instruction. A track's spans must not overlap.
    pub fn instruction(&mut self, track: Track, cycles: Range<u64>, text: impl Display, line: LineNumber) {
        if self.events < MAX_EVENTS {
            let name = Value::from(text.to_string());
            self.span(track, cycles, format_args!(r#""cat":"issue","name":{name},"args":{{"line":{line}}}"#));
        }
    }

    /// Adds a stall, unless it is empty.
    pub fn stall(&mut self, track: Track, cycles: Range<u64>, cause: Stall) {
        if !cycles.is_empty() {
            self.span(track, cycles, format_args!(r#""cat":"stall","name":"stall: {cause}""#));
        }
    }

    /// Ends the file, and reports the first write that failed.
    pub fn finish(mut self) -> Result<(), Error> {
        let end = format!("\n],\"truncated\":{}}}\n", self.events >= MAX_EVENTS);
        let status =
            self.status.and_then(|()| self.out.write_all(end.as_bytes())).and_then(|()| self.out.flush());
        status.map_err(|error| Error::Invalid(format!("cannot write the timeline: {error}")))
    }

    fn span(&mut self, track: Track, Range { start, end }: Range<u64>, fields: Arguments<'_>) {
        self.event(track, format_args!(r#""ph":"X","ts":{start},"dur":{},{fields}"#, end - start));
    }

    fn event(&mut self, track: Track, fields: Arguments<'_>) {
        if self.status.is_ok() && self.events < MAX_EVENTS {
            let comma = if self.events == 0 { "" } else { "," };
            // Perfetto reserves id 0, and gives a thread with its process's id a special place.
            let (pid, tid) = (track.compute_unit + 1, track.wave + 1000);
            self.status = write!(self.out, "{comma}\n{{\"pid\":{pid},\"tid\":{tid},{fields}}}");
            self.events += 1;
        }
    }
}
