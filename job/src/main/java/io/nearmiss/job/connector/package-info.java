/**
 * All that leans on the internals of Flink's Kafka connector, which may change with any release of
 * it. The rest of the job uses only the connector's public builders, and {@link
 * io.nearmiss.job.connector.PartitionReader}.
 */
package io.nearmiss.job.connector;
