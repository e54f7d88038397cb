/** Measures the whole monitor: its throughput, its latency, and how its cost grows. */
package io.nearmiss.benchmarks.pipeline;
