"""What every game shares: kernels, content, names, batches, statistics and saved runs."""
