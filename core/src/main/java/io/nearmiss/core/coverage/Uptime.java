package io.nearmiss.core.coverage;

import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The pose times for which a heartbeat shows that the monitor was alerting. A monitor that is down
 * writes nothing, so only what is missing can show an outage. Records may come in any order. Times
 * are microseconds since the epoch.
 */
public final class Uptime {
  /** Heartbeats come every second. A silence of up to this long is no outage. */
  private static final long SLACK = 5_000_000;

  /**
   * A time that no heartbeat vouches for.
   *
   * @param cause the monitor's own words, if it said that it had stalled
   */
  public record Outage(long start, long end, @Nullable String cause) {}

  private final Intervals vouched = new Intervals();
  private final NavigableMap<Long, String> stalls = new TreeMap<>();
  private final LongSummaryStatistics poseTimes = new LongSummaryStatistics();
  private @Nullable Status previous;
  private @Nullable Instant lastHeartbeat;
  private @Nullable Status last;

  /** Takes a {@code HEARTBEAT} or a {@code STALLED}. */
  public void add(Status status) {
    if (last == null || status.getTime().isAfter(last.getTime())) {
      last = status;
    }
    if (status.getType() == StatusType.HEARTBEAT
        && (lastHeartbeat == null || status.getTime().isAfter(lastHeartbeat))) {
      lastHeartbeat = status.getTime();
    }
    if (status.getNewestPose() == null) {
      return;
    }
    long newest = Micros.of(status.getNewestPose());
    poseTimes.accept(newest);
    if (status.getType() == StatusType.STALLED) {
      stalls.put(newest, status.getDetail());
      previous = null;
      return;
    }
    vouched.add(newest - SLACK, newest);
    // A recording that is published quickly moves further than the slack between two heartbeats.
    if (previous != null
        && Math.abs(Micros.of(status.getTime()) - Micros.of(previous.getTime())) <= SLACK) {
      vouched.add(Micros.of(previous.getNewestPose()), newest);
    }
    previous = status;
  }

  /** The earliest and the latest pose time that the monitor has reported, if it has any. */
  public LongStream span() {
    return poseTimes.getCount() == 0
        ? LongStream.empty()
        : LongStream.of(poseTimes.getMin(), poseTimes.getMax());
  }

  /**
   * The outage that follows the last heartbeat, if there is one. Pose time stands still in it, so
   * its times are the wall clock's.
   *
   * @param readAt when the records were read from the topic; null if they were stored
   */
  public @Nullable Outage outageAtEnd(@Nullable Instant readAt) {
    if (last == null || lastHeartbeat == null) {
      return null;
    }
    long start = Micros.of(lastHeartbeat);
    long end = Micros.of(readAt == null ? last.getTime() : readAt);
    String cause = last.getType() == StatusType.STALLED ? last.getDetail() : null;
    return start < end - SLACK ? new Outage(start, end, cause) : null;
  }

  /** The outages between two times, in order. */
  public List<Outage> outages(long from, long to) {
    List<Outage> outages = new ArrayList<>();
    vouched
        .gaps(from, to)
        .forEach(
            (start, end) -> {
              // The newest poses are always a moment ahead of the last heartbeat.
              boolean awaited = start == poseTimes.getMax() && end - start <= SLACK;
              if (!awaited) {
                var stall = stalls.subMap(start, true, end, true).firstEntry();
                outages.add(new Outage(start, end, stall == null ? null : stall.getValue()));
              }
            });
    return outages;
  }
}
