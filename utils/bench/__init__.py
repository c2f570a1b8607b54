"""The benchmark: real programs, built by Hotlane and by its peers. See docs/benchmark.md."""
