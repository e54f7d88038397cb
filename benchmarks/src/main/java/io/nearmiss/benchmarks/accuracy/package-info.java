/** Scores the alerts from noisy poses against those from the true poses. */
package io.nearmiss.benchmarks.accuracy;
