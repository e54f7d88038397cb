package io.nearmiss.job.live.source;

import static io.nearmiss.job.live.source.Standing.NEVER;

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
  static long agreedAmong(List<Standing> standings) {
    String leader = first(standings).map(Standing::leader).orElse("");
    long second = NEVER;
    for (Standing standing : standings) {
      second =
          Math.max(second, standing.leader().equals(leader) ? standing.agreed() : standing.lead());
    }
    return second;
  }

  void update(List<Standing> latest, long now) {
    long agreedNow = agreedAmong(latest);
    if (agreedNow > agreed) {
      Standing first = first(latest).orElseThrow();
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
  boolean isAlone(List<Standing> settled, boolean heldBack, long now) {
    boolean runsFast = agreedAt - aheadSince >= patience;
    boolean wentOn = first(settled).map(Standing::lead).orElse(NEVER) >= leadThen + patience;
    return now - agreedAt >= patience && (!runsFast || wentOn || heldBack);
  }

  private static Optional<Standing> first(List<Standing> standings) {
    return standings.stream().max(Comparator.comparingLong(Standing::lead));
  }
}
