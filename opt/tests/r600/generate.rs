//! Writes random graphs for [`super::kernel`]. They always end, as every backward jump spends fuel.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

const DATA: [&str; 8] = ["T2.X", "T2.Y", "T2.Z", "T2.W", "T3.X", "T3.Y", "T3.Z", "T3.W"];
const COMPARISONS: [&str; 8] = [
    "SETE_INT",
    "SETNE_INT",
    "SETGT_INT",
    "SETGE_INT",
    "SETGT_UINT",
    "SETGE_UINT",
    "SETGT_DX10",
    "SETNE_DX10",
];

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub blocks: usize,
    /// How many blocks a jump may span.
    pub reach: usize,
    /// The percentage of branches that go back.
    pub backward: usize,
}

struct Writer(TestRng);

pub fn graph(seed: u64, Shape { blocks, reach, backward }: Shape) -> String {
    let mut w = Writer(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)));
    let mut text = String::new();
    for block in 1..=blocks {
        text += &format!("bb.{block}:\n");
        for _ in 0..[0, 0, 1, 1, 2, 2, 3, 4, 6, 14][w.below(10)] {
            text += &(w.work() + "\n");
        }
        let [near, far] = [2, reach].map(|reach| block + 1 + w.below(reach));
        let [near, far] = [near, far].map(|to| if to > blocks { 99999 } else { to });
        let exit = match w.below(100) {
            0..15 => format!("GOTO bb.{far}"),
            15..17 if blocks < 50 => "RETURN".into(),
            _ if w.below(100) < backward => {
                let back = block - w.below(reach.min(block));
                let spend = "ADD_INT T4.X, T4.X, #-1\nCNDGT_INT T4.Y, T4.X, T4.Y, 0.0";
                format!("{}\n{spend}\nBRANCH T4.Y, bb.{back}, bb.{near}", w.condition())
            }
            17..30 => format!("BRANCH {}, bb.{near}, bb.{far}", w.pick(&["T4.Z", "T4.Z", "T3.X", "T4.Y"])),
            30..65 => format!("{}\nBRANCH T4.Y, bb.{far}, bb.{near}", w.condition()),
            _ => format!("{}\nBRANCH T4.Y, bb.{near}, bb.{far}", w.condition()),
        };
        text += &(exit + "\n");
    }
    text
}

impl Writer {
    fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }

    fn source(&mut self) -> String {
        match self.below(8) {
            0 => format!("#{}", self.0.next_u32() as i32 >> self.below(32)),
            1 => self.pick(&["KC0[2].Z", "KC0[1].Z", "KC0[0].X", "1", "T4.Y"]).into(),
            _ => self.pick(&DATA).into(),
        }
    }

    fn work(&mut self) -> String {
        let (to, a, b, c) = (self.pick(&DATA), self.pick(&DATA), self.source(), self.source());
        let slot = format!("ADD_INT T6.X, T4.W, #{}", 4 + self.below(4));
        let index = format!("AND_INT T5.Y, {a}, #3\nMOVA_INT AR.x (MASKED), T5.Y");
        match self.below(24) {
            0 => format!("{slot}\nMOV T5.X, {a}\nMEM_RAT_CACHELESS STORE_RAW T5.X, T6.X, 0"),
            1 => format!(
                "{slot}\nLSHL T7.X, T6.X, #2\nVTX_READ_32 T7.X, T7.X, 0, #1\nADD_INT {to}, {to}, T7.X"
            ),
            2 => format!("LSHL T5.Z, T0.X, #2\nLDS_ADD_RET OQAP, T5.Z, {a}\nMOV {to}, OQAP"),
            3 => format!("{index}\nMOV T(8 + AR.x).X+, {b}\nXOR_INT {to}, {to}, T9.X"),
            4 => format!("MOV T10.X, {b}\n{index}\nMOV {to}, T(8 + AR.x).X+"),
            5..8 => format!("MOV T4.Z, {}", self.pick(&["0.0", "1"])),
            8..11 => format!("MOV {to}, {b}"),
            11..14 => format!("{} {to}, {a}, {b}, {c}", self.pick(&["CNDE_INT", "BFI_INT", "MULADD_UINT24"])),
            14..16 => format!("{} {to}, {to}, {b}", self.pick(&["MULLO_INT", "MULHI"])),
            16 => format!("UINT_TO_FLT {to}, {b}"),
            _ => format!("{} {to}, {to}, {b}", self.pick(&["ADD_INT", "SUB_INT", "XOR_INT"])),
        }
    }

    /// Sets T4.Y, and at times goes on to overwrite what it was made from.
    fn condition(&mut self) -> String {
        let (a, b, comparison) = (self.pick(&DATA), self.source(), self.pick(&COMPARISONS));
        match self.below(8) {
            0 => format!("AND_INT T4.Y, KC0[2].Z, #{}", 1 << self.below(8)),
            1 => format!("AND_INT T4.Y, {a}, #{}", 1 << self.below(8)),
            2 => format!("AND_INT T4.Y, {a}, #5\n{comparison} T4.Y, T4.Y, 1"),
            3 => format!("{} T4.Y, T4.Z, {}", self.pick(&COMPARISONS[..2]), self.pick(&["0.0", "1"])),
            4 => format!("{comparison} T4.Y, {a}, {b}\nADD_INT {a}, {a}, {}", self.source()),
            _ => format!("{comparison} T4.Y, {a}, {b}"),
        }
    }
}
