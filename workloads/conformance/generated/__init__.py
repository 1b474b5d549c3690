"""Seeded random kernels, checked against PoCL and against llc's own peephole."""
