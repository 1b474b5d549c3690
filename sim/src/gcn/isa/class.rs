//! What timing and the optimizer need to know of an opcode.

/// The kind of work that an instruction does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Class {
    /// Scalar ALU, `s_getreg` and `s_getpc` included.
    Scalar,
    /// Scalar memory. `s_memtime` and its kin count as loads.
    ScalarMemory(Access),
    /// Vector ALU.
    Vector(Rate),
    /// `v_readlane`, `v_readfirstlane` and `v_writelane`, which ignore EXEC.
    Lane,
    /// An MFMA or WMMA of `blocks` products of an `m` by `k` and a `k` by `n` matrix.
    #[allow(missing_docs)]
    Matrix { m: u8, n: u8, k: u8, blocks: u8 },
    /// LDS. Permutes and swizzles count as loads.
    Lds(Access),
    /// Global, scratch and buffer memory.
    VectorMemory(Access),
    /// Flat memory, which may be global or LDS.
    Flat(Access),
    /// Cache invalidation and write-back.
    Cache,
    /// Images, formatted buffers and ray tracing.
    Image,
    /// Exports, GWS and ordered counts.
    Export,
    /// Branches, calls and returns.
    Branch,
    /// `s_endpgm`.
    End,
    /// A wait for a memory counter.
    Wait,
    /// `s_barrier`, and gfx12's signal and wait.
    Barrier,
    /// `s_nop`, `v_nop` and `s_sleep`.
    Nop,
    /// Advice to the sequencer: `s_clause`, `s_delay_alu`, `s_wait_alu`, `s_setprio`, prefetches.
    Hint,
    /// A write of MODE: `s_setreg`, `s_round_mode`, `s_denorm_mode`, `s_set_gpr_idx_*`.
    Mode,
    /// Messages, traps, halts and event waits.
    Message,
    /// Not in the tables. It may read or write anything.
    Unknown,
}

/// What a memory instruction does. An atomic returns a value if it writes a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Access {
    Load,
    Store,
    Atomic,
}

/// The part of the vector ALU that an instruction uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rate {
    /// Ordinary 16- and 32-bit arithmetic, packed math and moves.
    Full,
    /// 64-bit integer shifts, adds, moves and compares.
    Wide,
    /// 32-bit integer multiplies.
    Quarter,
    /// Conversions between 32-bit floats and integers.
    Convert,
    /// Transcendentals of 16 and 32 bits.
    Trans,
    /// Doubles: adds, compares and conversions.
    Double,
    /// Doubles: multiplies and fused multiply-adds.
    DoubleMul,
    /// Doubles: transcendentals.
    DoubleTrans,
}

/// How closely the simulator follows hardware on an opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fidelity {
    /// The same bits, the payloads of computed NaNs aside.
    Exact,
    /// Within this bound of what hardware gives.
    Approximate(&'static str),
    /// It can be read and rewritten, but not run.
    Unsupported,
}
