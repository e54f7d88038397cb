package io.nearmiss.app.summary;

import io.nearmiss.app.incident.WarningTotals;
import io.nearmiss.core.coverage.Coverage;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import io.nearmiss.schemas.StatusType;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a replay found, and what it could not see. Times are microseconds.
 *
 * @param start the time of the first pose used
 * @param end the time of the last
 * @param firstRejections the first few, by file and line
 * @param encounters by class pair, most collisions first
 * @param possibleContacts the near misses that the noise cannot tell from collisions
 * @param closestCalls the ENDED events of least distance, closest first; breaches are left out
 * @param forecasts how the WARNING events turned out; null if no rule has a {@code warn}
 * @param bodies most unwatched first
 * @param coverage what went unwatched, and why
 * @param sites those on which a body was seen, in order
 * @param breachable whether the scene has a fence, or an obstacle that is not solid
 * @param pairWatched whether any pair at all was watched at any time
 * @param warnings reasons why few events may not mean safety
 */
public record Summary(
    long used,
    long repeated,
    Map<RejectionReason, Long> rejectedByReason,
    List<Rejection> firstRejections,
    long start,
    long end,
    List<ClassPair> encounters,
    long possibleContacts,
    List<Event> closestCalls,
    @Nullable WarningTotals forecasts,
    List<Body> bodies,
    Coverage coverage,
    List<String> sites,
    boolean breachable,
    boolean pairWatched,
    List<String> warnings) {

  /** An encounter counts once, as the worst that happened in it. */
  public record ClassPair(
      String classA, String classB, long nearMisses, long breaches, long collisions) {
    ClassPair plus(ClassPair other) {
      return new ClassPair(
          classA,
          classB,
          nearMisses + other.nearMisses,
          breaches + other.breaches,
          collisions + other.collisions);
    }
  }

  /**
   * How well one body was watched.
   *
   * @param outliers those of its poses that its {@code noise} showed to be wild or stale
   * @param duration from its first pose to its last
   * @param unwatched the part of that in which it was absent, doubtfully held or crowded
   * @param held the part in which it was assumed to stand still
   * @param silentAtEnd how long before the recording's end it was lost for good, or 0
   * @param gaps intervals over {@code max_gap}
   * @param advice the settings that would help; empty if none is needed
   */
  public record Body(
      String id,
      long poses,
      long outliers,
      long rejected,
      long duration,
      long unwatched,
      long held,
      long silentAtEnd,
      long gaps,
      long jumps,
      String advice) {}

  public long rejected() {
    return rejectedByReason.values().stream().mapToLong(Long::longValue).sum();
  }

  public long read() {
    return used + repeated + rejected();
  }

  public long nearMisses() {
    return encounters.stream().mapToLong(ClassPair::nearMisses).sum();
  }

  public long breaches() {
    return encounters.stream().mapToLong(ClassPair::breaches).sum();
  }

  public long collisions() {
    return encounters.stream().mapToLong(ClassPair::collisions).sum();
  }

  public long outliers() {
    return bodies.stream().mapToLong(Body::outliers).sum();
  }

  public long jumps() {
    return bodies.stream().mapToLong(Body::jumps).sum();
  }

  /** The share of the time from each body's first pose to the end that went unwatched. */
  public double unwatchedShare() {
    return coverage.unwatchedShare(start, end);
  }

  /** The bodies and classes that were unwatched at some time, or watched against nothing. */
  public List<String> unwatched() {
    Stream<String> lapsed =
        bodies.stream()
            .filter(
                body ->
                    body.poses() == 0 || body.unwatched() + body.silentAtEnd() + body.jumps() > 0)
            .map(Body::id);
    Stream<String> unpaired =
        coverage.notices().stream()
            .filter(notice -> notice.getType() == StatusType.UNPAIRED)
            .map(notice -> notice.getBody() == null ? notice.getModel() : notice.getBody());
    return Stream.concat(lapsed, unpaired).distinct().toList();
  }
}
