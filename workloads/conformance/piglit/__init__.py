"""piglit's OpenCL program tests, from Debian's package."""
