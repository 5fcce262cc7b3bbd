"""The small language that the kernel is written in. No other part of the kernel uses Numba's internals."""
