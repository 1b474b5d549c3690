//! Carrying branch weights from MIR into assembly, which has no place for them but a comment.

use std::collections::BTreeMap;

/// The numerator of a probability of one.
const ONE: u32 = 1 << 31;

/// Marks each skip that llc does not enter with probability one half, if the source has any weights.
pub(super) fn mark_probabilities(assembly: String, mir: &str) -> String {
    if !mir.contains("!\"branch_weights\"") {
        return assembly;
    }
    // Skips are matched by their target, and then by their order. llc may have made some into long branches,
    // but only the farthest, which come first.
    let mut skips = probabilities(mir);
    let mut mark = |line: &str| {
        let target = line.trim_start().strip_prefix("s_cbranch_execz ");
        match target.and_then(|target| skips.get_mut(target.trim())?.pop()) {
            Some(enters) if enters != ONE / 2 => {
                format!("{line} ; probability {}\n", f64::from(enters) / f64::from(ONE))
            }
            _ => format!("{line}\n"),
        }
    };
    let marked: Vec<String> = assembly.lines().rev().map(&mut mark).collect();
    marked.into_iter().rev().collect()
}

/// The probabilities of entering behind the skips to each label.
fn probabilities(mir: &str) -> BTreeMap<String, Vec<u32>> {
    let mut skips: BTreeMap<String, Vec<u32>> = BTreeMap::new();
    for (function, body) in mir.split("\nbody:").skip(1).enumerate() {
        let lines = || body.lines().map(str::trim_start);
        // llc numbers the blocks afresh, in their order.
        let blocks = lines().filter_map(|line| line.strip_prefix("bb.")?.split([' ', ':', '.']).next());
        let (positions, mut edges): (BTreeMap<&str, usize>, _) = (blocks.zip(0..).collect(), "");
        for line in lines() {
            if let Some(successors) = line.strip_prefix("successors:") {
                edges = successors;
            } else if let Some((join, _)) =
                line.strip_prefix("S_CBRANCH_EXECZ %bb.").and_then(|l| l.split_once(','))
                && let Some(position) = positions.get(join)
            {
                let enters = other_edge(edges, join).unwrap_or(ONE / 2);
                skips.entry(format!(".LBB{function}_{position}")).or_default().push(enters);
            }
        }
    }
    skips
}

/// The probability of the edge that does not go to `join`. An edge reads `%bb.1(0x40000000)`.
fn other_edge(edges: &str, join: &str) -> Option<u32> {
    let mut edges = edges.split(',').filter_map(|edge| edge.trim().strip_prefix("%bb.")?.split_once("(0x"));
    u32::from_str_radix(edges.find(|&(block, _)| block != join)?.1.trim_end_matches(')'), 16).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIR: &str = "!0 = !{!\"branch_weights\", i32 3, i32 1}\nbody: |\nbody: |
        bb.0 (%ir-block.3):
        successors: %bb.7(0x20000000), %bb.12(0x60000000)
        S_CBRANCH_EXECZ %bb.12, implicit $exec
        bb.7.then:
        successors: %bb.12(0x20000000), %bb.1(0x60000000)
        S_CBRANCH_EXECZ %bb.12, implicit $exec
        bb.1:
        bb.12:";
    const SKIP: &str = "\ts_cbranch_execz .LBB1_3";

    #[test]
    fn a_skip_gets_the_probability_of_entering() {
        let marked = format!("{SKIP} ; probability 0.25\n{SKIP} ; probability 0.75\n");
        assert_eq!(mark_probabilities(format!("{SKIP}\n{SKIP}\n"), MIR), marked);
    }

    #[test]
    fn long_branches_and_inline_assembly_upset_no_other_skip() {
        let inline = "\ts_cbranch_execz .Lmine\n";
        let marked = format!("{SKIP} ; probability 0.75\n{inline}");
        assert_eq!(mark_probabilities(format!("{SKIP}\n{inline}"), MIR), marked);
    }
}
