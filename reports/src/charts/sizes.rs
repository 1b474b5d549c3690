//! R600 code size against cycles.

use super::chart::{Axis, Chart, Look, Mark, Panel, Series};
use super::{show_variant, variant_series};
use crate::experiments::comparison::Comparison;
use crate::grouping::group_by;
use crate::output::{Cell, Table, row};

pub fn sizes(all: &[Comparison]) -> Option<Chart> {
    let columns = ["workload", "target", "variant", "code_bytes", "cycles", "size_percent", "cycles_percent"];
    let (mut data, mut variants, mut panels) = (Table::new(columns), Vec::new(), Vec::new());
    let structurized =
        all.iter().map(|one| &one.record).filter(|record| record.baseline().structure.is_some());
    for (target, group) in group_by(structurized, |record| &record.target) {
        let mut panel = Panel::new(target);
        panel.add(Look::REFERENCE, Mark::Vertical(100.0));
        for record in group {
            let before = record.baseline();
            for variant in &record.variants {
                let sizes = record.build(before).bytes.zip(record.build(variant).bytes);
                let Some(((whole, bytes), saving)) = sizes.zip(record.saving(before, variant)) else {
                    continue;
                };
                let shares = [bytes as f64 / whole.max(1) as f64, saving.ratio()];
                let counts = row![
                    &record.workload,
                    target,
                    &variant.name,
                    bytes,
                    record.measurement(variant).unperturbed()
                ];
                data.push([counts, shares.map(Cell::Percent).into()].concat());
                let dot = Mark::Dot {
                    at: (shares[0] * 100.0, shares[1] * 100.0),
                    noise: (0.0, saving.noise * 100.0),
                };
                panel.add(show_variant(&mut variants, &variant.name), dot);
            }
        }
        panels.push(panel);
    }
    let dots = variant_series(&variants);
    (!data.rows.is_empty()).then(|| Chart {
        name: "code-size".into(),
        title: "R600 code size against cycles".into(),
        note: "One mark per workload and strategy, relative to guards everywhere. Lower left is better."
            .into(),
        x_label: "code bytes (% of guards)".into(),
        y_axis: Axis::Values("simulated cycles (% of guards)".into()),
        series: dots.chain([Series::new("the size of guards", Look::REFERENCE)]).collect(),
        panels,
        data,
    })
}
