//! The values that flags take: `NAME=VALUE`, ranges and shards.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The most settings in one sweep or grid.
pub const MAX_SETTINGS: usize = 10_000;
const MAX_SHARDS: usize = 100_000;
/// The steps into which a range of real numbers is cut, when it names no step.
const DEFAULT_STEPS: f64 = 10.0;

pub fn number(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| format!("`{text}` is not a number"))
}

pub fn percentage(text: &str) -> Result<f64, String> {
    let number = number(text.trim_end_matches('%'))?;
    if number < 0.0 { Err("a percentage cannot be negative".into()) } else { Ok(number) }
}

/// `NAME=VALUE`.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub name: String,
    pub value: String,
}

impl FromStr for Assignment {
    type Err = String;

    fn from_str(text: &str) -> Result<Assignment, String> {
        match text.split_once('=') {
            Some((name, value)) if !name.trim().is_empty() && !value.is_empty() => {
                Ok(Assignment { name: name.trim().into(), value: value.into() })
            }
            _ => Err("expected a name, `=` and a value".into()),
        }
    }
}

/// The instructions that one workgroup may execute, if there is a limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Budget(pub Option<u64>);

impl FromStr for Budget {
    type Err = String;

    fn from_str(text: &str) -> Result<Budget, String> {
        match number(text) {
            _ if text == "none" => Ok(Budget(None)),
            Ok(count) if count >= 1.0 && count.fract() == 0.0 => Ok(Budget(Some(count as u64))),
            _ => Err("expected a count of instructions, such as 1e9, or `none`".into()),
        }
    }
}

/// `NAME`, `NAME=LO..HI`, `NAME=LO..HI:STEP` or `NAME=A,B,C`. Both ends of a range belong to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub name: String,
    points: Option<Points>,
}

#[derive(Clone, Debug, PartialEq)]
enum Points {
    Range { low: f64, high: f64, step: Option<f64> },
    List(Vec<f64>),
}

impl Span {
    /// The values in rising order. `usual` is the range for a bare name.
    pub fn values(&self, is_whole: bool, usual: impl FnOnce() -> Vec<f64>) -> Result<Vec<f64>, String> {
        let mut values = match self.points {
            None => usual(),
            Some(Points::List(ref values)) => values.clone(),
            Some(Points::Range { low, high, .. }) if low == high => vec![low],
            Some(Points::Range { low, high, step }) => {
                let step = step.unwrap_or(if is_whole { 1.0 } else { (high - low) / DEFAULT_STEPS });
                let steps = ((high - low) / step + 1e-9).floor();
                if steps.is_nan() || steps >= MAX_SETTINGS as f64 {
                    let name = &self.name;
                    return Err(format!(
                        "`{name}` has over {MAX_SETTINGS} values; give a step, as in LO..HI:STEP"
                    ));
                }
                // Rounding makes three steps of 0.1 come to 0.3.
                (0..=steps as usize).map(|index| ((low + index as f64 * step) * 1e9).round() / 1e9).collect()
            }
        };
        if let Some(value) = values.iter().find(|value| is_whole && value.fract() != 0.0) {
            return Err(format!("`{}` takes whole numbers, not {value}", self.name));
        }
        values.sort_by(f64::total_cmp);
        values.dedup();
        Ok(values)
    }
}

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Span, String> {
        let Some((name, points)) = text.split_once('=') else {
            return Ok(Span { name: text.into(), points: None });
        };
        let points = match points.split_once("..") {
            None => Points::List(points.split(',').map(number).collect::<Result<_, _>>()?),
            Some((low, rest)) => {
                let (high, step) =
                    rest.split_once(':').map_or((rest, None), |(high, step)| (high, Some(step)));
                let (low, high) = (number(low)?, number(high.trim_start_matches('='))?);
                let step = step.map(number).transpose()?;
                if low > high || step.is_some_and(|step| step <= 0.0) {
                    return Err("a range must rise, by a step above 0".into());
                }
                Points::Range { low, high, step }
            }
        };
        Ok(Span { name: name.trim().into(), points: Some(points) })
    }
}

/// Wave numbers: `N` or `LO..HI`.
pub fn waves(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let range = low.parse().ok().zip(high.parse().ok()).map(|(low, high)| low..=high);
    range.filter(|range| !range.is_empty()).ok_or("expected a wave's number, or LO..HI")
}

/// `K/N`: the Kth of N parts of a sweep, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub number: usize,
    pub of: usize,
}

impl Part {
    pub const WHOLE: Part = Part { number: 1, of: 1 };

    pub fn is_valid(self) -> bool {
        (1..=self.of).contains(&self.number) && self.of <= MAX_SHARDS
    }

    /// Whether the `index`th job is this part's.
    pub fn has(self, index: usize) -> bool {
        index % self.of + 1 == self.number
    }
}

impl FromStr for Part {
    type Err = String;

    fn from_str(text: &str) -> Result<Part, String> {
        let parse =
            |(number, of): (&str, &str)| Some(Part { number: number.parse().ok()?, of: of.parse().ok()? });
        let part = text.split_once('/').and_then(parse).filter(|part| part.is_valid());
        part.ok_or_else(|| format!("expected K/N, with K from 1 to N and N at most {MAX_SHARDS}"))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str, is_whole: bool) -> Result<Vec<f64>, String> {
        text.parse::<Span>()?.values(is_whole, || vec![7.0])
    }

    #[test]
    fn ranges_include_both_ends() {
        assert_eq!(values("t=0..32", true).unwrap().len(), 33);
        assert_eq!(values("t=0..10:4", true).unwrap(), [0.0, 4.0, 8.0]);
        assert_eq!(values("p=0..0.3:0.1", false).unwrap(), [0.0, 0.1, 0.2, 0.3]);
        assert_eq!(values("p=0..1", false).unwrap().len(), 11);
        assert_eq!(values("p=3..3", false).unwrap(), [3.0]);
        assert_eq!(values("t=8,2,8", true).unwrap(), [2.0, 8.0]);
        assert_eq!(values("t", true).unwrap(), [7.0]);
    }

    #[test]
    fn bad_ranges_are_refused_before_they_are_listed() {
        for text in
            ["t=5..1", "t=0..1e18", "t=0..1:0", "t=", "t=a..b", "t=0..inf", "t=0.5", "t=-1e308..1e308"]
        {
            assert!(values(text, true).is_err(), "{text}");
        }
        assert!(values("p=-1e308..1e308", false).is_err());
    }

    #[test]
    fn shards_count_from_one_and_share_out_every_job() {
        for text in ["0/2", "3/2", "1/0", "1", "a/b"] {
            assert!(text.parse::<Part>().is_err(), "{text}");
        }
        for job in 0..9 {
            assert_eq!((1..=4).filter(|&number| Part { number, of: 4 }.has(job)).count(), 1);
        }
    }
}
