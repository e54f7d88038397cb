package io.nearmiss.core.stage;

import io.nearmiss.core.era.Era;
import io.nearmiss.core.track.Tracker;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a stage saves besides its keys' states. Keys move when the parallelism changes, so on a
 * restore each instance gets the lists of all instances, joined.
 *
 * @param watermarks each instance's, in microseconds
 * @param changeovers for each instance, the first moment at which it could begin a new era
 * @param eras those that may still be met, oldest first
 */
public record SavedProgress(List<Long> watermarks, List<Long> changeovers, List<Era> eras) {
  /** What a first run starts from. */
  public static final SavedProgress NONE = new SavedProgress(List.of(), List.of(), List.of());

  /** Flink starts watermarks afresh after a restore, which would let late poses pass. */
  long watermark() {
    return latest(watermarks.stream().filter(watermark -> watermark != Stage.NEVER));
  }

  /**
   * The first moment at which all instances could begin a new era. Only the first stage can tell;
   * in the others it is {@link Era#OPEN}.
   */
  long changeover() {
    // A stop with --drain has ended time and emptied all state, so time may begin again.
    boolean drained = watermarks.stream().allMatch(watermark -> watermark == Stage.NEVER);
    return drained ? Tracker.NO_WATERMARK : latest(changeovers.stream());
  }

  /** A time before which all motion has been checked, under whichever scene it was held back. */
  long checkedTo() {
    long lowest = watermarks.stream().min(Long::compare).orElse(Tracker.NO_WATERMARK);
    long delay = eras.stream().mapToLong(era -> Tracker.longestDelay(era.scene())).max().orElse(0);
    return lowest == Tracker.NO_WATERMARK ? Tracker.NO_WATERMARK : lowest - delay;
  }

  private static long latest(Stream<Long> times) {
    return times.reduce(Tracker.NO_WATERMARK, Math::max);
  }
}
