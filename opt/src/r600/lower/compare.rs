//! Makes the `PRED_SET` operation of a test, from the comparison behind it where it can.
//!
//! ```text
//! SETGT_INT t, a, b
//! PRED_SETNE_INT t, 0        PRED_SETGT_INT a, b
//! ```

use wavetune_sim::r600::ir::{Alu, Inst, Op, Opcode, Source, Value, windows};

use super::clauses::Unit;
use crate::r600::analysis::{Effects, pure};
use crate::r600::tree::{Relation, Test};

/// How far back the comparison is looked for.
const LOOK_BACK: usize = 32;

/// The opposite predicate, and whether it takes the sources swapped.
type Negation = Option<(Op, bool)>;

/// Each comparison with its predicate form. An ordering of floats has no negation, as a NaN fails both.
const FORMS: &[(Op, Op, Negation)] = &[
    (Op::SetEInt, Op::PredEInt, Some((Op::PredNeInt, false))),
    (Op::SetNeInt, Op::PredNeInt, Some((Op::PredEInt, false))),
    (Op::SetGtInt, Op::PredGtInt, Some((Op::PredGeInt, true))),
    (Op::SetGeInt, Op::PredGeInt, Some((Op::PredGtInt, true))),
    (Op::SetGtUint, Op::PredGtUint, Some((Op::PredGeUint, true))),
    (Op::SetGeUint, Op::PredGeUint, Some((Op::PredGtUint, true))),
    (Op::SetEDx10, Op::PredE, Some((Op::PredNe, false))),
    (Op::SetNeDx10, Op::PredNe, Some((Op::PredE, false))),
    (Op::SetGtDx10, Op::PredGt, None),
    (Op::SetGeDx10, Op::PredGe, None),
];

/// The operation that holds where `test` does, to run after `before`. A comparison that it makes needless
/// is taken out of `before`.
pub fn operation(test: Test, before: &mut Vec<Unit>) -> Alu {
    let (reg, value) = (Value::Reg(test.reg).into(), Value::number(test.value).into());
    let (op, sources) = folded(test, before).unwrap_or(match test.relation {
        Relation::Equal => (Op::PredEInt, [reg, value]),
        Relation::Differs => (Op::PredNeInt, [reg, value]),
        Relation::Below => (Op::PredGtUint, [value, reg]),
        Relation::AtLeast => (Op::PredGeUint, [reg, value]),
    });
    Alu::new(Opcode::Compute(op), None, &sources, test.line)
}

fn folded(test: Test, before: &mut Vec<Unit>) -> Option<(Op, [Source; 2])> {
    let back = before.iter().rev().take(LOOK_BACK).position(|unit| unit.effects.writes.contains(test.reg))?;
    let at = before.len() - 1 - back;
    let [inst] = before[at].insts[..] else { return None };
    // Only the first window of constants is sure to be within reach of a predicated if.
    let is_plain =
        |alu: &Alu| !alu.clamp && alu.omod == 0 && windows([alu]).iter().all(|&window| window == 0);
    let (op, alu) = pure(&inst).filter(|(_, alu)| is_plain(alu))?;
    let &(_, same, negation) = FORMS.iter().find(|form| form.0 == op)?;
    let (op, swaps) = if test.holds_if_set()? { (same, false) } else { negation? };
    let since =
        Effects::of_all(&before[at + 1..].iter().flat_map(|unit| unit.insts.clone()).collect::<Vec<Inst>>());
    let (sources, is_needless) =
        (before[at].effects.reads, test.is_last_use && !since.reads.contains(test.reg));
    if since.writes.meets(&sources) || sources.contains(test.reg) && !is_needless {
        return None;
    }
    if is_needless {
        before.remove(at);
    }
    let [a, b, _] = alu.operands;
    Some((op, if swaps { [b, a] } else { [a, b] }))
}
