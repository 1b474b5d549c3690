//! The adjustable properties of an input.

use wavetune_sim::did_you_mean;

use crate::error::{Error, Result};

/// One adjustable property of a workload's input, such as its size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Knob {
    /// Its name.
    pub name: &'static str,
    /// What it sets.
    pub about: &'static str,
    /// Its current value.
    pub value: f64,
    /// Its lowest value.
    pub min: f64,
    /// Its highest value.
    pub max: f64,
    /// Whether values are rounded to whole numbers.
    pub integer: bool,
}

impl Knob {
    pub(crate) const SEED: Knob = Knob::count("seed", "picks the random data", 0, 0, u32::MAX);

    pub(crate) const fn count(
        name: &'static str,
        about: &'static str,
        value: u32,
        min: u32,
        max: u32,
    ) -> Knob {
        Knob { name, about, value: value as f64, min: min as f64, max: max as f64, integer: true }
    }

    pub(crate) const fn size(about: &'static str, value: u32, max: u32) -> Knob {
        Knob::count("size", about, value, 1, max)
    }

    pub(crate) const fn share(name: &'static str, about: &'static str, value: f64) -> Knob {
        Knob { name, about, value, min: 0.0, max: 1.0, integer: false }
    }
}

/// All the knobs of one workload.
#[derive(Clone, Debug, Default)]
pub(crate) struct Knobs(pub Vec<Knob>);

impl Knobs {
    /// A knob's value, or 0 if the workload lacks it.
    pub fn get(&self, name: &str) -> f64 {
        self.0.iter().find(|knob| knob.name == name).map_or(0.0, |knob| knob.value)
    }

    pub fn set(&mut self, workload: &str, name: &str, value: f64) -> Result<()> {
        let Some(knob) = self.0.iter_mut().find(|knob| knob.name == name) else {
            let hint = did_you_mean(name, self.0.iter().map(|knob| knob.name));
            return Err(Error::bad(format!("`{workload}` has no knob `{name}`{hint}")));
        };
        let Knob { min, max, .. } = *knob;
        if !(min..=max).contains(&value) {
            return Err(Error::bad(format!("`{name}` of `{workload}` must be {min} to {max}, not {value}")));
        }
        knob.value = if knob.integer { value.round() } else { value };
        Ok(())
    }
}
