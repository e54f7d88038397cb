/**
 * The job between Kafka topics: its options, sinks and health, and its entry point on a cluster.
 */
package io.nearmiss.job.live;
