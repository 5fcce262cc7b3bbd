"""The small language that the kernel is written in. It alone touches Numba's internals."""
