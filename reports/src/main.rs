//! The `wavetune` command.

fn main() -> std::process::ExitCode {
    wavetune::main()
}
