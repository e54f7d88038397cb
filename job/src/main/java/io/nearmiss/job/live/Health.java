package io.nearmiss.job.live;

import static io.nearmiss.job.source.ReaderReport.NEVER;

import io.nearmiss.core.text.Durations;
import io.nearmiss.core.text.Micros;
import io.nearmiss.job.source.ReaderReport;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The one judgement of the monitor's health. A {@code HEARTBEAT} needs recent proof that the pose
 * topics were read to their end, that the broker has the events of what was read, and, where events
 * are written in transactions, that those were committed. Without new proof {@code behind} grows by
 * itself, so whatever stops on the way is noticed. Each {@code now} is in milliseconds on any
 * steady clock.
 */
final class Health {
  /** How far behind the monitor may be, beyond the delay that its settings ask for. */
  private static final long TOLERATED_MILLIS = 5_000;

  /** An alert that comes later than this does not come "within seconds", whoever asked for that. */
  private static final long MOST_CHOSEN_MILLIS = 10_000;

  /** Less would raise an alarm between the poses of a fleet that reports once a second. */
  private static final long LEAST_SILENCE = 2_000;

  /** Pose times that pass this many times slower than real time are as good as stopped. */
  private static final int CRAWL = 200;

  /** Two machines' steady clocks drift apart by less than one part in this many. */
  private static final double DRIFT = 1e-3;

  /**
   * The settings that bear on health, in milliseconds.
   *
   * @param patience how long the source may rightly hold event time back
   * @param transactional whether events wait for a checkpoint
   */
  record Timing(long patience, long reorder, long checkpointInterval, boolean transactional)
      implements Serializable {
    long chosenDelay() {
      return reorder + (transactional ? checkpointInterval : 0);
    }
  }

  private static final class Reader {
    long poses;
    long millis;
    long lastAt;

    /** Our clock less the reader's, judged by its quickest report. Others may have queued. */
    double offset = Double.POSITIVE_INFINITY;

    long toOurClock(long at, long now) {
      offset = Math.min(offset + DRIFT * (double) Math.max(0, at - lastAt), (double) (now - at));
      lastAt = at;
      return at + (long) offset;
    }
  }

  private final Timing timing;
  private final long longestSilence;
  private final long longestStandstill;
  private final Map<Integer, Reader> readers = new HashMap<>();

  /** For each watermark on its way, the moment as of which the topics had been read before it. */
  private final NavigableMap<Long, Long> probes = new TreeMap<>();

  /** Likewise for each checkpoint under way. */
  private final NavigableMap<Long, Long> checkpoints = new TreeMap<>();

  /** For each instance of the last stage, the moment as of which the broker had all its events. */
  private final Map<Integer, Long> deliveries = new HashMap<>();

  private final long started;

  private long watermark = NEVER;
  private long readAsOf = NEVER;
  private long passedAsOf = NEVER;
  private long committedAsOf = NEVER;
  private long reportedAt;
  private ReaderReport.Lag lag = new ReaderReport.Lag(0, false, "", NEVER);
  private long checkpointedAt;

  private long newestPose = NEVER;
  private long lastPoseAt;
  private long movedTo = NEVER;
  private long movedAt;

  Health(Timing timing, long now) {
    this.timing = timing;
    longestSilence = Math.max(timing.patience(), LEAST_SILENCE);
    longestStandstill = 2 * timing.patience() + TOLERATED_MILLIS;
    started = now;
    reportedAt = now;
    checkpointedAt = now;
    lastPoseAt = now;
    movedAt = now;
  }

  void report(ReaderReport report, long now) {
    Reader reader = readers.computeIfAbsent(report.reader(), unused -> new Reader());
    long at = reader.toOurClock(report.at(), now);
    reader.poses += report.poses();
    reader.millis += report.millis();
    if (at >= reportedAt) {
      reportedAt = at;
      lag = report.lag();
    }
    if (report.lag().caughtUp()) {
      long asOf = at - report.lag().millis();
      readAsOf = Math.max(readAsOf, asOf);
      probes.merge(report.watermark(), asOf, Math::max);
      passed(watermark);
    }
    if (report.poses() > 0) {
      if (at - lastPoseAt >= longestSilence) {
        movedAt = at; // Event time had no reason to move meanwhile.
      }
      lastPoseAt = Math.max(lastPoseAt, at);
      newestPose = Math.max(newestPose, report.newest());
    }
    if (report.fleetTime() > movedTo + Math.max(0, at - movedAt) / CRAWL) {
      movedTo = report.fleetTime();
      movedAt = Math.max(movedAt, at);
    }
  }

  /** This watermark has left every instance of the last stage. */
  void passed(long watermark) {
    this.watermark = watermark;
    Map<Long, Long> done = probes.headMap(watermark, true);
    done.values().forEach(asOf -> passedAsOf = Math.max(passedAsOf, asOf));
    done.clear();
  }

  void delivered(int instance, long asOf) {
    deliveries.put(instance, asOf);
  }

  void checkpointBegun(long id) {
    checkpoints.put(id, passedAsOf);
  }

  void checkpointAborted(long id) {
    checkpoints.remove(id);
  }

  void checkpointCompleted(long id, long now) {
    Map<Long, Long> done = checkpoints.headMap(id, true);
    done.values().forEach(asOf -> committedAsOf = Math.max(committedAsOf, asOf));
    done.clear();
    checkpointedAt = now;
  }

  /** How many milliseconds an incident now would take to reach the event topic. */
  long behind(long now) {
    return age(provenAsOf(), now) + timing.reorder();
  }

  /** Returns nothing in the first moments, when neither word would be known to be true. */
  @Nullable Status beat(long now, Instant wallClock, boolean memoryIsFull) {
    double rate = 0;
    for (Reader reader : readers.values()) {
      rate += 1_000.0 * (double) reader.poses / (double) Math.max(1, reader.millis);
      reader.poses = 0;
      reader.millis = 0;
    }
    String trouble = trouble(now);
    if (trouble == null && (newestPose == NEVER || provenAsOf() == NEVER)) {
      return null;
    }
    List<String> details = new ArrayList<>();
    if (trouble != null) {
      details.add(trouble);
    }
    if (memoryIsFull) {
      details.add(
          "memory is nearly full; give the monitor more, as with NEARMISS_JAVA_OPTS=-Xmx8g");
    }
    if (trouble == null && now - checkpointedAt > 3 * timing.checkpointInterval() + 10_000) {
      details.add(
          "no checkpoint has completed for %s, so a crash would repeat that much work; check the disk of --state"
              .formatted(seconds(now - checkpointedAt)));
    }
    Status status = new Status();
    status.setType(trouble == null ? StatusType.HEARTBEAT : StatusType.STALLED);
    status.setTime(wallClock);
    status.setNewestPose(newestPose == NEVER ? null : Micros.toInstant(newestPose));
    status.setPosesPerSecond(Math.rint(rate * 10) / 10);
    status.setBehind((double) behind(now) / 1_000);
    status.setDetail(String.join("; ", details));
    return status;
  }

  private long provenAsOf() {
    return Math.min(deliveredAsOf(), timing.transactional() ? committedAsOf : passedAsOf);
  }

  private long deliveredAsOf() {
    return deliveries.values().stream().reduce(passedAsOf, Math::min);
  }

  /** Before any proof, all that is known is the readers' backlog and the time since the start. */
  private long age(long asOf, long now) {
    return asOf != NEVER ? now - asOf : Math.max(now - started, now - reportedAt + lag.millis());
  }

  private @Nullable String trouble(long now) {
    long tolerated = TOLERATED_MILLIS + Math.min(timing.chosenDelay(), MOST_CHOSEN_MILLIS);
    if (behind(now) > tolerated) {
      return "alerts are %s behind: %s".formatted(seconds(behind(now)), causeOfDelay(now));
    }
    // The rest is judged as of the last reading to the end, so that no producer is blamed for
    // poses that are in the topic and unread.
    if (readAsOf == NEVER) {
      return null;
    }
    if (readAsOf - lastPoseAt >= longestSilence) {
      return "no usable pose has come for %s, so nothing is being watched; check the producers and the rejected topic"
          .formatted(seconds(now - lastPoseAt));
    }
    if (readAsOf - movedAt >= longestStandstill) {
      return "poses are coming, but event time has stood still for %s; their times are old, stuck, or in the wrong unit"
          .formatted(seconds(now - movedAt));
    }
    return null;
  }

  /** Names the step at which the most time is lost. */
  private String causeOfDelay(long now) {
    long read = age(readAsOf, now);
    long passed = age(deliveredAsOf(), now);
    if (2 * passed < behind(now)) {
      boolean overdue = now - checkpointedAt > timing.checkpointInterval() + 2_000;
      return timing.transactional() && overdue
          ? "with --exactly-once they wait for a checkpoint, and none has completed for %s; check the disk of --state"
              .formatted(seconds(now - checkpointedAt))
          : "they wait for --reorder, or with --exactly-once for --checkpoint-interval; lower it";
    }
    boolean readersAreHeard = 2 * (now - reportedAt) < read;
    return readersAreHeard && 2 * read > passed && !lag.cause().isEmpty()
        ? lag.cause()
        : "the monitor is overloaded, or cannot write to its topics";
  }

  private static String seconds(long millis) {
    return Durations.format(millis / 1_000 * 1_000_000);
  }
}
