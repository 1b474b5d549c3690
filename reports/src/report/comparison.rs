//! The report of `compare`.

use super::Report;
use super::details;
use crate::charts;
use crate::experiments::comparison::Comparison;
use crate::experiments::record::{INPUT, LLVM, Record, Variant};
use crate::experiments::saving::{Saving, Tally, Verdict, saving_cells};
use crate::grouping::group_by;
use crate::output::{Block, Cell, Document, Table, counted, percent, row};

pub fn report(all: &[Comparison]) -> Report {
    let mut report = Report { title: "wavetune: simulated cycles before and after", ..Report::default() };
    let groups = groups(all);
    conclude(&mut report.summary, &groups);
    if all.windows(2).all(|pair| pair[0].record.workload == pair[1].record.workload) {
        for Comparison { record, .. } in all {
            report.body.section(&format!("{} on {}", record.workload, record.target), &by_variant(record));
        }
    } else {
        report.summary.section("By target and variant", &summary(all));
        for ((target, main, baseline), group) in &groups {
            report.body.section(&format!("{target}: {main} against {baseline}"), &by_workload(group));
        }
    }
    report.add_caveats(&all.iter().map(|one| &one.record).collect::<Vec<_>>(), true);
    report.body.section("Sensitivity to the estimated timing parameters", &sensitivity(all));
    report.body.section("Notes", &notes(all));
    for one in all {
        report.sections.push(details::section(&one.record, one.record.baseline(), one.main()));
        for variant in &one.record.variants {
            if variant.name == INPUT || one.record.measurement(variant).check.failure().is_none() {
                report.add_assembly(&one.record, variant, &variant.name);
            }
        }
    }
    report.files.push(("results.csv".into(), results(all).to_csv()));
    if all.iter().any(|one| one.sensitivity.is_some()) {
        report.files.push(("sensitivity.csv".into(), sensitivity_results(all).to_csv()));
    }
    let charts = [charts::savings, charts::widths, charts::predictions, charts::stalls, charts::sizes];
    report.charts.extend(charts.iter().filter_map(|chart| chart(all)));
    report
}

type Group<'a> = ((&'a str, &'a str, &'a str), Vec<&'a Comparison>);

/// The comparisons of one target, main variant and baseline.
fn groups(all: &[Comparison]) -> Vec<Group<'_>> {
    group_by(all, |one| (one.record.target.as_str(), one.main.as_str(), one.record.baseline.as_str()))
}

/// How one variant fares against another, on the workloads that have both.
fn tally<'a>(group: &[&'a Comparison], before: &str, after: &str) -> Option<Tally<'a>> {
    Tally::of(group.iter().filter_map(|&Comparison { record, .. }| {
        Some((record.workload.as_str(), record.saving(record.variant(before)?, record.variant(after)?)?))
    }))
}

fn conclude(document: &mut Document, groups: &[Group<'_>]) {
    for ((target, main, baseline), group) in groups {
        let against = |before: &str| {
            let Tally { mean, helped, hurt, unchanged, .. } = tally(group, before, main)?;
            Some(match helped + hurt + unchanged {
                1 => format!("against {before}, {mean}"),
                all => format!("against {before}, {mean} ({helped} helped and {hurt} hurt of {all})"),
            })
        };
        // On code that is past the peephole, `llvm` is a second run of it, which no compiler makes.
        let others = [LLVM, INPUT].into_iter().filter(|other| other != baseline && *baseline != INPUT);
        let clauses = [*baseline].into_iter().chain(others).filter(|other| other != main).filter_map(against);
        let clauses: Vec<String> = clauses.collect();
        if !clauses.is_empty() {
            document.push(Block::Conclusion(format!("{target}, {main}: {}.", clauses.join("; "))));
        }
    }
}

/// One row per target and variant.
pub fn summary(all: &[Comparison]) -> Table {
    let mut table = Table::new([
        "target",
        "variant",
        "baseline",
        "saving",
        "noise",
        "verdict",
        "vs input",
        "helped",
        "hurt",
        "unchanged",
        "worst regression",
    ]);
    for ((target, _, baseline), group) in groups(all) {
        let variants = group.iter().flat_map(|one| &one.record.variants);
        for (name, _) in group_by(variants, |variant| variant.name.as_str()) {
            let Some(ours) = tally(&group, baseline, name).filter(|_| name != INPUT) else { continue };
            let raw = tally(&group, INPUT, name).filter(|_| baseline != INPUT).map(|tally| tally.mean.share);
            let rest = row![Cell::percent(raw), ours.helped, ours.hurt, ours.unchanged, ours.worst_text()];
            let mut cells = [row![target, name, baseline], saving_cells(Some(ours.mean)), rest].concat();
            if name == baseline {
                cells[5] = "baseline".into();
            }
            table.push(cells);
        }
    }
    table
}

fn by_workload(group: &[&Comparison]) -> Table {
    let (main, baseline) = (&group[0].main, &group[0].record.baseline);
    let is_r600 = group.iter().any(|one| one.main().structure.is_some());
    let other = if is_r600 { LLVM } else { INPUT };
    let head = ["workload".into(), format!("{baseline} cycles"), format!("{main} cycles")];
    let tail =
        ["saving", "noise", "verdict", &format!("vs {other}"), "waves/SIMD", "check"].map(String::from);
    Table::new(head.into_iter().chain(tail)).with_rows(group.iter().map(|one| {
        let record = &one.record;
        let cycles = |variant| record.measurement(variant).unperturbed();
        let beside =
            record.variant(other).filter(|_| other != baseline).and_then(|it| record.saving(it, one.main()));
        let check =
            if record.problems().is_empty() { record.measurement(one.main()).check.name() } else { "failed" };
        let head = row![&record.workload, cycles(record.baseline()), cycles(one.main())];
        let waves = record.measurement(record.baseline()).occupancy().map(|it| it.waves);
        [head, saving_cells(one.saving()), row![Cell::percent(beside.map(|it| it.share)), waves, check]]
            .concat()
    }))
}

fn saving_columns(record: &Record, variant: &Variant) -> Vec<Cell> {
    let mut cells = saving_cells(record.saving(record.baseline(), variant));
    if variant.name == record.baseline {
        cells[2] = "baseline".into();
    }
    cells.push(Cell::percent(record.saving(record.input(), variant).map(|saving| saving.share)));
    cells
}

/// Structurizing rewrites a whole graph, and has no sites to count.
fn changes(variant: &Variant) -> Option<usize> {
    Some(variant.changes().count()).filter(|&count| count > 0 || variant.structure.is_none())
}

fn by_variant(record: &Record) -> Table {
    let columns =
        ["variant", "cycles", "instructions", "saving", "noise", "verdict", "vs input", "changes", "check"];
    Table::new(columns).with_rows(record.variants.iter().map(|variant| {
        let run = record.measurement(variant);
        let head = row![&variant.name, run.unperturbed(), run.instructions];
        let mut savings = saving_columns(record, variant);
        if record.baseline == INPUT {
            // It would repeat the saving.
            savings[3] = Cell::Empty;
        }
        [head, savings, row![changes(variant), run.check.name()]].concat()
    }))
}

/// `results.csv`.
pub fn results(all: &[Comparison]) -> Table {
    let mut table = Table::new([
        "workload",
        "target",
        "variant",
        "cycles",
        "instructions",
        "check",
        "baseline",
        "saving_percent",
        "noise_percent",
        "verdict",
        "saving_vs_input_percent",
        "changes",
        "code_bytes",
        "waves_per_simd",
        "safety",
        "profile",
        "blocks_cloned",
        "instructions_cloned",
        "stack_depth",
    ]);
    for Comparison { record, .. } in all {
        for variant in &record.variants {
            let (run, structure) = (record.measurement(variant), variant.structure.as_ref());
            let names = row![&record.workload, &record.target, &variant.name];
            let counts = row![run.unperturbed(), run.instructions, run.check.name(), &record.baseline];
            let rest = row![
                changes(variant),
                record.build(variant).bytes,
                run.occupancy().map(|occupancy| occupancy.waves),
                variant.safety.as_ref(),
                record.training.label(),
                structure.map(|structure| structure.blocks_cloned),
                structure.map(|structure| structure.instructions_cloned),
                structure.map(|structure| structure.stack_depth),
            ];
            table.push([names, counts, saving_columns(record, variant), rest].concat());
        }
    }
    table
}

fn sensitivity(all: &[Comparison]) -> Table {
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
pub fn sensitivity_results(all: &[Comparison]) -> Table {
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

pub fn notes(all: &[Comparison]) -> Table {
    let notes = all.iter().flat_map(|one| one.record.notes.iter().map(move |note| (note, &one.record)));
    Table::new(["where", "note"]).with_rows(group_by(notes, |&(note, _)| note).into_iter().map(
        |(note, records)| {
            let (first, others) = (records[0].1, records.len() - 1);
            let others =
                if others > 0 { format!(" and {}", counted(others, "other")) } else { String::new() };
            row![format!("{} on {}{others}", first.workload, first.target), note]
        },
    ))
}
