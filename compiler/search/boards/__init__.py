"""The caller of the kernel for several boards. `kernels/boards/` has the search."""
