"""Benchmarks. Speed is shown here, as ratios within one run, and never asserted in a test."""
