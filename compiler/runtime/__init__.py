"""One way to run any kernel: its cache, threads, a cluster, the clock and a checkpoint."""
