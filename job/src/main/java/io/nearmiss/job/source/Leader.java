package io.nearmiss.job.source;

import static io.nearmiss.job.source.PartitionReport.NEVER;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Decides whether the body with the newest pose in any partition can be believed on its own. It can
 * when it is the only one left; it cannot when its clock is merely ahead.
 */
final class Leader {
  private final long patience;
  private String body = "";
  private long agreed = NEVER;
  private long agreedAt;
  private long leadThen = NEVER;
  private long aheadSince;

  Leader(long patience, long now) {
    this.patience = patience;
    agreedAt = now;
    aheadSince = now;
  }

  /** The newest time that two bodies have reached, in one partition or in two. */
  static long agreedAmong(List<PartitionReport> reports) {
    String leader = first(reports).map(PartitionReport::leader).orElse("");
    long second = NEVER;
    for (PartitionReport report : reports) {
      second = Math.max(second, report.leader().equals(leader) ? report.agreed() : report.lead());
    }
    return second;
  }

  void update(List<PartitionReport> latest, long now) {
    long agreedNow = agreedAmong(latest);
    if (agreedNow > agreed) {
      PartitionReport first = first(latest).orElseThrow();
      boolean stayedAhead =
          first.leader().equals(body)
              && first.lead() > agreedNow + patience
              && leadThen > agreed + patience;
      aheadSince = stayedAhead ? aheadSince : now;
      body = first.leader();
      leadThen = first.lead();
      agreed = agreedNow;
      agreedAt = now;
    }
  }

  /**
   * Whether the others have fallen silent. A leader that was ahead all the while they reported must
   * also have gone on since, or a pause in all input would hand it the clock.
   *
   * @param heldBack whether it may have gone on in records that wait to be read
   */
  boolean isAlone(List<PartitionReport> settled, boolean heldBack, long now) {
    boolean runsFast = agreedAt - aheadSince >= patience;
    boolean wentOn = first(settled).map(PartitionReport::lead).orElse(NEVER) >= leadThen + patience;
    return now - agreedAt >= patience && (!runsFast || wentOn || heldBack);
  }

  private static Optional<PartitionReport> first(List<PartitionReport> reports) {
    return reports.stream().max(Comparator.comparingLong(PartitionReport::lead));
  }
}
