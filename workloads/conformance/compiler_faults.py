"""The findings of `check` on compiled code that are the compiler's own faults."""

# The rule, and what its message and the code hold.
_FAULTS = (
    # LLVM 22 adds these waits to the same kernels.
    ("uncommitted-sgpr", "", "clang version 19"),
    ("mask-read-then-write", "", "clang version 19"),
    # LLVM does not see what inline assembly writes.
    ("uncommitted-sgpr", "", ";;#ASMSTART"),
    # It pads the same instruction when that is not half of a pair.
    ("trans-then-source-write", "`v_dual_", "gfx1250"),
)


def is_compiler_fault(rule: str, message: str, code: str) -> bool:
    return any(
        rule == known and said in message and holds in code for known, said, holds in _FAULTS
    )
