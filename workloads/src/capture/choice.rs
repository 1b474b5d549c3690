//! Choosing, for each kernel, the launches that stand for the others.

use std::collections::BTreeMap;

use super::journal::{Class, Sample, Tally};
use super::names;

const MAX_PER_KERNEL: usize = 4;
/// A kernel gets another workload only for launches that are this share of its work.
const MIN_SHARE: f64 = 0.02;

/// One kernel of one build, over the whole program.
#[derive(Clone, Debug)]
pub struct KernelSummary {
    /// Its name in the source.
    pub name: String,
    /// Its name in the code.
    pub symbol: String,
    /// How often it ran to its end.
    pub launches: u64,
    /// The wavefront instructions of all those launches.
    pub instructions: u64,
    /// The names of its workload files.
    pub files: Vec<String>,
}

pub(super) struct Chosen<'a> {
    pub sample: &'a Sample,
    /// The launches that it stands for.
    pub weight: u64,
    pub train: Option<&'a Sample>,
}

/// Every kernel, with the most work first.
pub(super) fn choose<'a>(
    tallies: &BTreeMap<Class, Tally>,
    samples: &'a [Sample],
) -> Vec<(KernelSummary, Vec<Chosen<'a>>)> {
    let is_same = |a: &Class, b: &Class| a.code == b.code && a.kernel == b.kernel;
    let tallies: Vec<_> = tallies.iter().filter(|(_, tally)| tally.launches > 0).collect();
    let mut kernels = Vec::new();
    for classes in tallies.chunk_by(|a, b| is_same(a.0, b.0)) {
        let first = classes[0].0;
        let summary = KernelSummary {
            name: names::plain(&first.kernel).into(),
            symbol: first.kernel.clone(),
            launches: classes.iter().map(|(_, tally)| tally.launches).fold(0, u64::saturating_add),
            instructions: classes.iter().map(|(_, tally)| tally.instructions).fold(0, u64::saturating_add),
            files: Vec::new(),
        };
        let own: Vec<_> = samples.iter().filter(|sample| is_same(&sample.class, first)).collect();
        let chosen = for_kernel(classes.to_vec(), &own, summary.instructions);
        kernels.push((summary, chosen));
    }
    kernels.sort_by_key(|(summary, _)| std::cmp::Reverse(summary.instructions));
    kernels
}

/// How unlike two amounts of work are.
fn distance(a: u64, b: u64) -> u64 {
    (1000 * u128::from(a.max(b)) / u128::from(a.min(b).max(1))) as u64
}

fn for_kernel<'a>(mut classes: Vec<(&Class, &Tally)>, samples: &[&'a Sample], total: u64) -> Vec<Chosen<'a>> {
    let mean = |tally: &Tally| tally.instructions / tally.launches;
    classes.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.instructions));
    let mut chosen: Vec<Chosen> = Vec::new();
    for &(class, tally) in &classes {
        // Many small launches matter too: each would otherwise count as a large one.
        let nearest =
            chosen.iter().map(|it| it.sample.instructions).min_by_key(|&it| distance(it, mean(tally)));
        let error = nearest.map(|it| it.abs_diff(mean(tally)) as f64 * tally.launches as f64);
        if chosen.len() < MAX_PER_KERNEL && error.is_none_or(|error| error >= MIN_SHARE * total as f64) {
            let within = samples.iter().filter(|sample| sample.class == *class);
            let best =
                within.min_by_key(|sample| (!sample.has_effect, distance(sample.instructions, mean(tally))));
            chosen.extend(best.map(|&sample| Chosen { sample, weight: 0, train: None }));
        }
    }
    for (_, tally) in classes {
        if let Some(nearest) =
            chosen.iter_mut().min_by_key(|it| distance(it.sample.instructions, mean(tally)))
        {
            nearest.weight = nearest.weight.saturating_add(tally.launches);
        }
    }
    chosen.retain(|it| it.weight > 0);
    for Chosen { sample, train, .. } in &mut chosen {
        let others = samples.iter().filter(|other| other.recording.has_other_input_than(&sample.recording));
        *train = others.min_by_key(|other| distance(other.instructions, sample.instructions)).copied();
    }
    chosen
}
