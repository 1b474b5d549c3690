//! The `wavetune` command.

fn main() {}
