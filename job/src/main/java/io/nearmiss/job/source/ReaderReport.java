package io.nearmiss.job.source;

import java.io.Serializable;
import java.util.List;

/**
 * What one reader tells the operators after it, ten times a second. It is the probe by which health
 * is measured: once {@code watermark} has left the last stage, so have the poses before it. Pose
 * times are milliseconds, or {@link #NEVER}.
 *
 * @param at when it was made, in milliseconds on the reader's own steady clock
 * @param poses how many usable poses it has read in the {@code millis} since its last report
 * @param newest the time of its newest pose, in microseconds
 * @param fleetTime the pose time up to which every partition has been read
 * @param watermark the last that it sent
 * @param lag how far all the readers together are behind the topics
 * @param gaps what it has found deleted since its last report
 */
public record ReaderReport(
    int reader,
    long at,
    long poses,
    long millis,
    long newest,
    long fleetTime,
    long watermark,
    Lag lag,
    List<Gap> gaps) {
  public static final long NEVER = PartitionReport.NEVER;

  /**
   * How long ago the topics last held nothing that has not been read by now.
   *
   * @param caughtUp false until the topics have once been read to an end, and so long {@code
   *     millis} may be too small
   * @param cause what holds the readers up, in words; empty if they are not behind
   * @param newest the newest pose time that the fleet is known to have reached
   */
  public record Lag(long millis, boolean caughtUp, String cause, long newest)
      implements Serializable {
    Lag plus(long moreMillis) {
      return new Lag(millis + moreMillis, caughtUp, cause, newest);
    }
  }

  /** A partition no longer had the offset {@code from}, and was read on from {@code to}. */
  public record Gap(String topic, int partition, long from, long to) {}

  ReaderReport withFleetTime(long time) {
    return new ReaderReport(reader, at, poses, millis, newest, time, watermark, lag, gaps);
  }
}
