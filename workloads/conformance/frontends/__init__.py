"""Kernels of our own in Triton and HIP, checked against numpy."""
