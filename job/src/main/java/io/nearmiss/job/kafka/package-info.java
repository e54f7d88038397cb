/** Reaches the topics and the schema registry, and encodes and decodes their records. */
package io.nearmiss.job.kafka;
