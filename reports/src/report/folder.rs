//! The output folder of `compare` and `tune`.

use std::path::Path;

use rayon::prelude::*;

use crate::charts::Chart;
use crate::experiments::Method;
use crate::experiments::record::{Record, Training, Variant};
use crate::failure::Result;
use crate::grouping::group_by;
use crate::output::{Block, Document, counted, escape, files, html};

/// A page with more sections than this is too heavy for a browser.
const MAX_SECTIONS: usize = 300;
const MAX_NAMED: usize = 10;
const ASSEMBLY: &str = "asm";

#[derive(Default)]
pub struct Report {
    pub title: &'static str,
    /// The conclusion and what sums it up. It opens both the page and the Markdown.
    pub summary: Document,
    /// The tables by workload.
    pub body: Document,
    pub charts: Vec<Chart>,
    /// The page's section for each workload.
    pub sections: Vec<Block>,
    /// Names, relative to the folder, and contents.
    pub files: Vec<(String, Vec<u8>)>,
}

impl Report {
    pub fn add_assembly(&mut self, record: &Record, variant: &Variant, name: &str) {
        let text = &record.build(variant).text;
        // Only an unstructured graph has no size.
        let extension = if record.build(variant).bytes.is_some() { "s" } else { "mir" };
        let stem = [&record.workload, &record.target, name].map(escape::file_name).join(".");
        self.files.push((format!("{ASSEMBLY}/{stem}.{extension}"), text.clone().into_bytes()));
    }

    /// Warns of what can flatter a saving: a profile of the very input, and few waves to hide latency.
    pub fn add_caveats(&mut self, records: &[&Record], uses_profile: bool) {
        let seen = records.iter().filter(|record| uses_profile && record.training == Training::Measured);
        let names: Vec<&str> = group_by(seen, |it| it.workload.as_str()).iter().map(|it| it.0).collect();
        if !names.is_empty() {
            let (label, verb) = (Training::Measured.label(), if names.len() == 1 { "was" } else { "were" });
            let others = names.len().saturating_sub(MAX_NAMED);
            let mut names = names[..names.len() - others].join(", ");
            if others > 0 {
                names += &format!(" and {}", counted(others, "other"));
            }
            self.summary.text(format!("{names} {verb} {label}, which can flatter a saving; see --train."));
        }
        let (all, idle) = (records.len(), records.iter().filter(|record| record.leaves_chip_idle()).count());
        if idle > 0 {
            let cases = if all == 1 { "The".into() } else { format!("In {idle} of {all} cases the") };
            self.summary.text(format!(
                "{cases} grid is too small to fill the chip, so few waves hide a branch's latency. For \
                 savings at full occupancy, use a larger grid, or lower chip.compute_units with --set."
            ));
        }
    }

    /// What the terminal shows. The summary comes last, where the eye lands.
    pub fn to_text(&self, folder: &Path) -> String {
        let mut document = self.body.clone();
        document.append(&self.summary);
        document.text(format!("Cycles are simulated. See {}", folder.join("report.html").display()));
        document.to_text()
    }

    pub fn write(&self, folder: &Path, method: &Method, targets: &[&str]) -> Result<()> {
        files::create_folder(&folder.join(ASSEMBLY))?;
        for (name, contents) in &self.files {
            files::write(&folder.join(name), contents)?;
        }
        let figures: Vec<_> = self.charts.par_iter().map(|chart| write_chart(chart, folder)).collect();
        let method = describe(method, targets);

        let mut markdown = self.summary.clone();
        markdown.append(&self.body);
        markdown.append(&method);
        files::write(&folder.join("summary.md"), markdown.to_markdown(self.title))?;

        let mut page = self.summary.clone();
        if !figures.is_empty() {
            page.push(Block::Heading("Charts".into()));
            page.blocks.extend(figures.into_iter().collect::<Result<Vec<_>>>()?);
        }
        page.append(&self.body);
        page.push(Block::Heading("Workloads in detail".into()));
        if self.sections.len() > MAX_SECTIONS {
            page.text(format!(
                "The first {MAX_SECTIONS} of {}; the CSV files have them all.",
                self.sections.len()
            ));
        }
        page.blocks.extend(self.sections.iter().take(MAX_SECTIONS).cloned());
        page.append(&method);
        files::write(&folder.join("report.html"), html::page(self.title, &page))
    }
}

fn write_chart(chart: &Chart, folder: &Path) -> Result<Block> {
    let path = |extension: &str| folder.join(format!("{}.{extension}", chart.name));
    let svg = chart.to_svg();
    files::write(&path("svg"), &svg)?;
    files::write(&path("png"), chart.to_png())?;
    files::write(&path("csv"), chart.data.to_csv())?;
    Ok(Block::Figure { description: format!("{}. The data is in {}.csv.", chart.title, chart.name), svg })
}

fn describe(method: &Method, targets: &[&str]) -> Document {
    let listed = |items: Vec<&str>| match items[..] {
        [] => "the defaults".to_owned(),
        _ => format!("the defaults, but for {}", items.join("; ")),
    };
    let params = method.params.lines().filter(|line| !line.is_empty() && !line.starts_with("format"));
    let targets: Vec<&str> = group_by(targets, |&&target| target).into_iter().map(|group| group.0).collect();
    let mut document = Document::default();
    document.push(Block::Heading("Method".into()));
    document.text(format!(
        "Cycles are simulated by wavetune {}, not measured on a GPU. A saving is the share of cycles saved, and \
         a loss is negative. Noise is two standard deviations of that difference, over the plain run and {} with \
         perturbed launch and arbitration order; a change within it is no measurable change. Means are geometric.",
        method.version,
        counted(method.seeds as usize, "run")
    ));
    document.text(format!(
        "Targets: {}. Cost parameters: {}. Timing parameters: {}.",
        targets.join(", "),
        listed(params.collect()),
        listed(method.machine.iter().map(String::as_str).collect())
    ));
    document.push(Block::Command(method.command.clone()));
    document
}
