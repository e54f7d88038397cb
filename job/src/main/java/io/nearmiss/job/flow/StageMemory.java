package io.nearmiss.job.flow;

import io.nearmiss.job.era.Era;
import io.nearmiss.job.era.Eras;
import io.nearmiss.job.track.Tracker;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeutils.base.LongSerializer;

/**
 * What a stage saves besides its keys' states. Keys move when the parallelism changes, so each
 * instance reads what all have saved.
 */
final class StageMemory {
  private final ListState<Long> floors;
  private final ListState<Long> changeovers;
  private final ListState<Era> eras;

  /**
   * The first moment at which all instances could begin a new era, as of the restore. Only the
   * first stage can tell; in the others it is {@link Era#OPEN}.
   */
  private final long restoredChangeover;

  StageMemory(OperatorStateStore store) throws Exception {
    floors = store.getUnionListState(new ListStateDescriptor<>("floor", LongSerializer.INSTANCE));
    changeovers =
        store.getUnionListState(new ListStateDescriptor<>("changeover", LongSerializer.INSTANCE));
    eras =
        store.getUnionListState(
            new ListStateDescriptor<>("eras", new FormatSerializer<>(Format.ERA)));
    // A stop with --drain has ended time and emptied all state, so time may begin again.
    boolean drained = list(floors).stream().allMatch(floor -> floor == Stage.NEVER);
    restoredChangeover = drained ? Tracker.NO_FLOOR : latest(list(changeovers).stream());
  }

  /** Flink starts watermarks afresh, which would let late poses pass as punctual. */
  long floor() throws Exception {
    return latest(list(floors).stream().filter(floor -> floor != Stage.NEVER));
  }

  /** Whether the job was saved under another scene or cell size than the given ones. */
  boolean differsFrom(Eras given) throws Exception {
    return given.differsFrom(list(eras));
  }

  /** The saved eras that may still be met, and then the given one. */
  Eras erasUpTo(Eras given) throws Exception {
    List<Era> saved = list(eras);
    long lowestFloor = list(floors).stream().min(Long::compare).orElse(Tracker.NO_FLOOR);
    return given.after(saved, restoredChangeover, checkedTo(saved, lowestFloor));
  }

  /** A time before which all motion has been checked, under whichever scene it was held back. */
  static long checkedTo(List<Era> eras, long floor) {
    long delay = eras.stream().mapToLong(era -> Tracker.longestDelay(era.scene())).max().orElse(0);
    return floor == Tracker.NO_FLOOR ? Tracker.NO_FLOOR : floor - delay;
  }

  /** One instance saves the eras for all, since a scene can be large. */
  void save(long floor, long changeover, Eras known, int instance) throws Exception {
    floors.update(List.of(floor));
    changeovers.update(List.of(Math.max(changeover, restoredChangeover)));
    eras.update(instance == 0 ? known.all() : List.of());
  }

  private static long latest(Stream<Long> times) {
    return times.reduce(Tracker.NO_FLOOR, Math::max);
  }

  private static <T> List<T> list(ListState<T> state) throws Exception {
    List<T> values = new ArrayList<>();
    state.get().forEach(values::add);
    return values;
  }
}
