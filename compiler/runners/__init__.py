"""What runs the kernel: the engine, threads and a cluster."""
