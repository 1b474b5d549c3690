//! Carrying branch weights from MIR into assembly, which has no place for them but a comment.

/// The numerator of a probability of one.
const ONE: u32 = 1 << 31;

/// Marks each skip that llc does not enter with probability one half, if the source has any weights.
pub(super) fn mark_probabilities(assembly: String, mir: &str) -> String {
    let is_skip = |line: &str| line.trim_start().starts_with("s_cbranch_execz ");
    let skips = probabilities(mir);
    // Skips are matched by their order, which a long branch or inline assembly would upset.
    if !mir.contains("!\"branch_weights\"") || assembly.lines().filter(|l| is_skip(l)).count() != skips.len()
    {
        return assembly;
    }
    let mut skips = skips.into_iter();
    let mark = |line: &str| match is_skip(line).then(|| skips.next()).flatten() {
        Some(enters) if enters != ONE / 2 => {
            format!("{line} ; probability {}\n", f64::from(enters) / f64::from(ONE))
        }
        _ => format!("{line}\n"),
    };
    assembly.lines().map(mark).collect()
}

/// For each skip, the probability of its block's other edge. An edge reads `%bb.1(0x40000000)`.
fn probabilities(mir: &str) -> Vec<u32> {
    let (mut edges, mut skips) = ("", Vec::new());
    for line in mir.lines().map(str::trim_start) {
        if let Some(successors) = line.strip_prefix("successors:") {
            edges = successors;
        } else if let Some(operands) = line.strip_prefix("S_CBRANCH_EXECZ ") {
            let join = operands.split(',').next();
            let mut edges = edges.split(',').filter_map(|edge| edge.trim().split_once("(0x"));
            let region = edges.find(|&(block, _)| Some(block) != join);
            let enters = region.and_then(|(_, hex)| u32::from_str_radix(hex.trim_end_matches(')'), 16).ok());
            skips.push(enters.unwrap_or(ONE / 2));
        }
    }
    skips
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIR: &str = "
        !0 = !{!\"branch_weights\", i32 3, i32 1}
        successors: %bb.1(0x40000000), %bb.2(0x40000000)
        S_CBRANCH_EXECZ %bb.2, implicit $exec
        successors: %bb.12(0x20000000), %bb.1(0x60000000)
        S_CBRANCH_EXECZ %bb.12, implicit $exec";
    const SKIP: &str = "\ts_cbranch_execz .L\n";

    #[test]
    fn a_skip_gets_the_probability_of_entering() {
        let marked = format!("{SKIP}\ts_cbranch_execz .L ; probability 0.75\n");
        assert_eq!(mark_probabilities(SKIP.repeat(2), MIR), marked);
    }

    #[test]
    fn skips_that_cannot_be_matched_are_left() {
        assert_eq!(mark_probabilities(SKIP.repeat(3), MIR), SKIP.repeat(3));
    }
}
