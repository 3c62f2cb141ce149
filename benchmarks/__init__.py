"""Speed and memory, as ratios beside a peer in one run. Run a script as `python -m benchmarks.NAME`."""
