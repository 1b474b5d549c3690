//! Compares the timing model with figures measured on hardware: `make validate [TRACES=folder]`.

mod figures;
mod probe;
mod traces;

use std::process::ExitCode;

use figures::{FIGURES, Figure, Measured};
use wavetune_sim::gcn::Costs;
use wavetune_sim::{Machine, Target};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// One figure on one processor.
struct Row {
    text: String,
    agrees: bool,
    explained: bool,
}

/// A target's machine. The name may be followed by assignments that make it another product.
fn machine(name: &str) -> Result<Machine> {
    let mut words = name.split(' ');
    let mut machine = Machine::for_target(words.next().unwrap_or(name).parse::<Target>()?);
    words.try_for_each(|assignment| machine.set(assignment))?;
    Ok(machine)
}

fn row(figure: &Figure, &Measured { on, low, high, why }: &Measured) -> Result<Row> {
    let machine = machine(on)?;
    let simulated = figure.probe.run(&machine).map_err(|error| format!("{on}: {}: {error}", figure.name))?;
    let nearest = simulated.clamp(low, high);
    let agrees = simulated.abs_diff(nearest) <= (nearest / 10).max(Costs::new(&machine)?.turn().into());
    let hardware = if low == high { low.to_string() } else { format!("{low}-{high}") };
    let verdict = if agrees { "ok" } else { why.unwrap_or("FAILED") };
    let text = format!("{:<8} {:<58} {simulated:>9} {hardware:>9}  {verdict}", machine.target(), figure.name);
    Ok(Row { text, agrees, explained: why.is_some() })
}

fn rows() -> Result<Vec<Row>> {
    FIGURES
        .iter()
        .flat_map(|figure| figure.measured.iter().map(move |measured| row(figure, measured)))
        .collect()
}

fn validate() -> Result<bool> {
    let rows = rows()?;
    println!(
        "{:<8} {:<58} {:>9} {:>9}",
        "target", "cycles, unless another unit is given", "simulated", "hardware"
    );
    rows.iter().for_each(|row| println!("{}", row.text));
    let agree = rows.iter().filter(|row| row.agrees).count();
    let failed = rows.iter().filter(|row| !row.agrees && !row.explained).count();
    let explained = rows.len() - agree - failed;
    println!("\n{agree} within 10% or one issue slot, {explained} explained, {failed} failed");
    let traces_agree =
        std::env::args_os().nth(1).map_or(Ok(true), |folder| traces::replay(folder.as_ref()))?;
    Ok(failed == 0 && traces_agree)
}

fn main() -> ExitCode {
    match validate() {
        Ok(agrees) => ExitCode::from(u8::from(!agrees)),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

#[test]
fn each_figure_agrees_with_hardware_or_is_explained_and_not_both() {
    let wrong: Vec<_> =
        rows().unwrap().into_iter().filter(|row| row.agrees == row.explained).map(|row| row.text).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
