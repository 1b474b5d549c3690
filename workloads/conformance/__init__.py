"""Black-box conformance suites for the `wavetune` command. See docs/conformance.md."""
