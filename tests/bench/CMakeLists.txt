# Benchmarks that are programs of their own.
