//! What `compare --sensitivity` adds to the report.

use super::Report;
use crate::experiments::comparison::Comparison;
use crate::experiments::saving::{Saving, Verdict};
use crate::grouping::group_by;
use crate::output::{Cell, Table, percent, row, saving_cells};

pub fn add(report: &mut Report, all: &[Comparison]) {
    const TITLE: &str = "Sensitivity to the estimated timing parameters";
    let (outcomes, results) = (outcomes(all), results(all));
    if all.len() > 1 {
        let means = means(all);
        report.highlights.section(TITLE, &means);
        report.body.section("The mean saving on other plausible machines", &means);
    } else {
        report.highlights.section(TITLE, &outcomes);
    }
    report.body.section(TITLE, &outcomes);
    report.json["sensitivity"] = results.to_json();
    if all.iter().any(|one| one.sensitivity.is_some()) {
        report.files.push(("sensitivity.csv".into(), results.to_csv()));
    }
}

fn means(all: &[Comparison]) -> Table {
    let mut table = Table::new(["target", "machine", "mean saving", "noise", "verdict"]);
    for (target, group) in group_by(all, |one| &one.record.target) {
        // Equal code was not run again, and saves nothing on any machine.
        let same = group.iter().filter_map(|one| one.saving().filter(|it| it.verdict() == Verdict::SameCode));
        let probed = group.iter().flat_map(|one| &one.sensitivity).flat_map(|it| &it.savings);
        for (machine, savings) in group_by(probed, |(machine, _)| machine) {
            let savings: Vec<_> = savings.iter().map(|it| it.1).chain(same.clone()).collect();
            table.push([row![target, machine], saving_cells(Saving::mean(&savings))].concat());
        }
    }
    table
}

fn outcomes(all: &[Comparison]) -> Table {
    let row = |one: &Comparison| {
        let (sensitivity, usual) = (one.sensitivity.as_ref()?, one.saving()?);
        let by_share = |a: &&(String, Saving), b: &&(String, Saving)| a.1.share.total_cmp(&b.1.share);
        let (least, most) =
            (sensitivity.savings.iter().min_by(by_share)?, sensitivity.savings.iter().max_by(by_share)?);
        let outcome = match (usual.verdict(), sensitivity.holds) {
            (Verdict::Faster, true) => "the saving survives",
            (Verdict::Faster, false) => "the saving does not survive",
            (Verdict::Slower, true) => "the loss persists",
            (_, true) => "no measurable change on any",
            (_, false) => "it depends on the estimates",
        };
        let end = |(machine, saving): &(String, Saving)| format!("{} ({machine})", percent(saving.share));
        Some(row![
            &one.record.workload,
            &one.record.target,
            Cell::Percent(usual.share),
            end(least),
            end(most),
            outcome
        ])
    };
    Table::new(["workload", "target", "saving", "least", "most", "outcome"])
        .with_rows(all.iter().filter_map(row))
}

/// `sensitivity.csv`.
fn results(all: &[Comparison]) -> Table {
    let columns =
        ["workload", "target", "variant", "machine", "saving_percent", "noise_percent", "verdict", "holds"];
    let mut table = Table::new(columns);
    for one in all {
        let Some(sensitivity) = &one.sensitivity else { continue };
        for (machine, saving) in &sensitivity.savings {
            let names = row![&one.record.workload, &one.record.target, &one.main, machine];
            table.push(
                [names, saving_cells(Some(*saving)), row![if sensitivity.holds { "yes" } else { "no" }]]
                    .concat(),
            );
        }
    }
    table
}
