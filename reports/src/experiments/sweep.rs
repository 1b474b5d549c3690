//! One case under every setting of some cost parameters.

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};
use wavetune_opt::{Model, Param, Params};
use wavetune_sim::Target;

use super::record::{Record, Variant};
use super::subject::Subject;
use super::swept_values::MAX_SETTINGS;
use super::variants::Variants;
use super::{Case, Setup, SweptValues};
use crate::failure::{Failure, Result};
use crate::grouping::group_by;

/// What is swept, one parameter at a time, when the user names nothing.
const USUAL: &[Param] = &[
    Param::Threshold,
    Param::TakenCost,
    Param::Probability,
    Param::AcoLimit,
    Param::ThreadBudget,
    Param::CloneSize,
    Param::CloneGrowth,
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub param: Param,
    /// In rising order.
    pub values: Vec<f64>,
    /// The value without tuning.
    pub default: f64,
}

impl Axis {
    fn is_valid(&self) -> bool {
        let is_allowed = |&value: &f64| Params::default().set(self.param, value).is_ok();
        self.values.is_sorted_by(|a, b| a < b) && self.values.iter().chain([&self.default]).all(is_allowed)
    }
}

/// Every combination of its axes' values. Settings are numbered with the last axis counting fastest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub model: Model,
    pub axes: Vec<Axis>,
}

impl Grid {
    pub fn size(&self) -> usize {
        self.axes.iter().fold(1, |size, axis| size.saturating_mul(axis.values.len()))
    }

    /// How far apart two settings are numbered when they differ by one step along an axis.
    pub fn stride(&self, axis: usize) -> usize {
        self.axes[axis + 1..].iter().map(|axis| axis.values.len()).product()
    }

    /// The index of a setting's value along an axis.
    pub fn position(&self, setting: usize, axis: usize) -> usize {
        setting / self.stride(axis) % self.axes[axis].values.len()
    }

    /// The settings that differ from one only along an axis, itself included.
    pub fn line(&self, setting: usize, axis: usize) -> Vec<usize> {
        let first = setting - self.position(setting, axis) * self.stride(axis);
        (0..self.axes[axis].values.len()).map(|position| first + position * self.stride(axis)).collect()
    }

    pub fn values(&self, setting: usize) -> Vec<f64> {
        self.axes.iter().enumerate().map(|(index, axis)| axis.values[self.position(setting, index)]).collect()
    }

    pub fn defaults(&self) -> Vec<f64> {
        self.axes.iter().map(|axis| axis.default).collect()
    }

    pub fn name(&self) -> String {
        self.axes.iter().map(|axis| axis.param.name()).collect::<Vec<_>>().join(" x ")
    }

    pub fn describe(&self, values: &[f64]) -> String {
        let pairs = self.axes.iter().zip(values).map(|(axis, value)| format!("{}={value}", axis.param));
        pairs.collect::<Vec<_>>().join(",")
    }
}

/// Whether a parameter is one of a model's own. Those of `measured` set passes, which any model may be given.
fn reads(model: Model, param: Param) -> bool {
    model == param.model() || (model, param.model()) == (Model::LlvmPgo, Model::Llvm)
}

/// What the user asked to sweep.
pub struct Request {
    swept: Vec<(Param, SweptValues)>,
    model: Option<Model>,
}

impl Request {
    pub fn new(swept: &[SweptValues], model: Option<Model>) -> Result<Request> {
        let mut parsed: Vec<(Param, SweptValues)> = Vec::new();
        for asked in swept {
            let param: Param = asked.name.parse()?;
            if parsed.iter().any(|(other, _)| *other == param) {
                return Err(Failure::usage(format!("`{param}` is swept twice")));
            }
            if let Some(model) =
                model.filter(|&model| param.model() != Model::Measured && !reads(model, param))
            {
                let own = param.model();
                return Err(Failure::usage(format!(
                    "`{model}` never reads `{param}`, which belongs to `{own}`"
                )));
            }
            parsed.push((param, asked.clone()));
        }
        if model == Some(Model::Search) {
            return Err(Failure::usage("`search` has no cost parameters to tune"));
        }
        Ok(Request { swept: parsed, model })
    }

    /// The parameters of one model form a grid, and those of different models are swept apart.
    pub fn grids(&self, target: Target, params: &Params) -> Result<Vec<Grid>> {
        let axis = |param, values| Axis { param, values, default: params.get(param, target) };
        let model = |param: Param| self.model.unwrap_or(param.model());
        if self.swept.is_empty() {
            let matters = |&param: &Param| param.applies_to(target) && reads(model(param), param);
            let grid = |param| Grid { model: model(param), axes: vec![axis(param, param.sweep(target))] };
            return Ok(USUAL.iter().copied().filter(matters).map(grid).collect());
        }
        let mut axes = Vec::new();
        for (param, asked) in &self.swept {
            let values = asked.values(param.is_integer(), || param.sweep(target)).map_err(Failure::usage)?;
            values.iter().try_for_each(|&value| Params::default().set(*param, value))?;
            axes.push(axis(*param, values));
        }
        axes.retain(|axis| axis.param.applies_to(target));
        let groups = group_by(axes, |axis| model(axis.param));
        let grids: Vec<Grid> = groups.into_iter().map(|(model, axes)| Grid { model, axes }).collect();
        match grids.iter().find(|grid| grid.size() > MAX_SETTINGS) {
            Some(grid) => Err(Failure::usage(format!(
                "the grid {} has {} settings, over the limit of {MAX_SETTINGS}",
                grid.name(),
                grid.size()
            ))),
            None => Ok(grids),
        }
    }
}

/// What one grid made of one case. The numbers are indices into the record's variants.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swept {
    pub grid: Grid,
    pub default: usize,
    pub settings: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    /// Beside the input and the baseline, it has one variant per grid and distinct code, named after the
    /// first setting that gave it.
    pub record: Record,
    pub grids: Vec<Swept>,
}

impl Sweep {
    pub fn variant(&self, index: usize) -> &Variant {
        &self.record.variants[index]
    }

    /// Whether every index and value is in range, as it must be in a sweep read from a file.
    pub fn is_consistent(&self) -> bool {
        let is_sound = |swept: &Swept| {
            let exists = |&index: &usize| index < self.record.variants.len();
            let is_full = !swept.settings.is_empty() && swept.settings.len() == swept.grid.size();
            is_full
                && swept.grid.axes.iter().all(Axis::is_valid)
                && exists(&swept.default)
                && swept.settings.iter().all(exists)
        };
        self.record.is_consistent() && self.grids.iter().all(is_sound)
    }
}

pub fn sweep(setup: &Setup, case: &Case, request: &Request) -> Result<Sweep> {
    let grids = |target| {
        let grids = request.grids(target, &setup.rewrite.params)?;
        let idle = || Failure::inapplicable(format!("no swept parameter applies to {target}"));
        if grids.is_empty() { Err(idle()) } else { Ok(grids) }
    };
    case.options.target.map(grids).transpose()?;
    let subject = Subject::open(setup, case)?;
    if subject.target.is_r600() && !subject.is_graph() {
        return Err(Failure::inapplicable("R600 code that is already structured has nothing to tune"));
    }
    let mut variants = Variants::new(&subject)?;
    let grids = grids(subject.target)?.into_iter().map(|grid| sweep_grid(&subject, &mut variants, grid));
    let grids = grids.collect::<Result<_>>()?;
    Ok(Sweep { record: variants.measure(|_| true)?, grids })
}

fn sweep_grid(subject: &Subject<'_>, variants: &mut Variants<'_>, grid: Grid) -> Result<Swept> {
    let mut seen = HashMap::new();
    let mut variant = |values: Vec<f64>| -> Result<usize> {
        let mut options = subject.options(grid.model);
        for (axis, &value) in grid.axes.iter().zip(&values) {
            options.params.set(axis.param, value)?;
        }
        let (name, optimized) = (grid.describe(&values), subject.optimize(&options)?);
        let next = variants.list.len();
        let index = *seen.entry(variants.intern(&name, &optimized.code)).or_insert(next);
        if index == next {
            variants.add(&name, optimized);
            variants.retrace(&options)?;
        }
        Ok(index)
    };
    let default = variant(grid.defaults())?;
    let settings = (0..grid.size()).map(|setting| variant(grid.values(setting))).collect::<Result<_>>()?;
    Ok(Swept { grid, default, settings })
}
