"""Kernels of our own in Triton, HIP and OpenCL C, checked against numpy."""
