/** The monitor as a Flink dataflow: its topology, operators and serializers. */
package io.nearmiss.job.flow;
