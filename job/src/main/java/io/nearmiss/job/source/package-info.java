/**
 * The pose topics as a Flink source, with watermarks of its own.
 *
 * <p>Flink's watermarks call a partition idle when nothing has been read from it for a while. After
 * an outage every partition is idle, so the first to be read again moves event time past the
 * others' backlogs. Here no partition is ever idle: readers report how far each has got, and one
 * {@link FleetClock} lets a quiet partition follow the rest only once the broker has confirmed that
 * it holds nothing more.
 */
package io.nearmiss.job.source;
