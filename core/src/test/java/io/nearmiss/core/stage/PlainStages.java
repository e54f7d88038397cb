package io.nearmiss.core.stage;

import io.nearmiss.core.binary.Packer;
import io.nearmiss.core.detect.RecentSweeps;
import io.nearmiss.core.detect.Span;
import io.nearmiss.core.encounter.PairHistory;
import io.nearmiss.core.era.Era;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.core.track.Track;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The three stages with no Flink. Between two watermarks it can deliver sweeps and spans in any
 * order, which is worse than any real shuffle does.
 */
public final class PlainStages {
  public final List<Event> events = new ArrayList<>();
  public final List<Status> statuses = new ArrayList<>();
  public final List<Rejection> rejections = new ArrayList<>();
  public final List<PresenceInterval> presences = new ArrayList<>();
  Predicate<Span> lost = span -> false;

  private final Map<Tally, Long> tallies = new EnumMap<>(Tally.class);
  private final List<CellSweep> sweeps = new ArrayList<>();
  private final List<Span> spans = new ArrayList<>();
  private final Engine<String, ReceivedPose, Track, CellSweep> track =
      new Engine<>(TrackStage::new, ReceivedPose::body, Format.TRACK, sweeps::add);
  private final Engine<Long, CellSweep, RecentSweeps, Span> detect =
      new Engine<>(DetectStage::new, CellSweep::cell, Format.CELL, spans::add);
  private final Engine<String, Span, PairHistory, Event> encounter =
      new Engine<>(EncounterStage::new, Span::pair, Format.PAIR, events::add);
  private final List<Engine<?, ?, ?, ?>> engines = List.of(track, detect, encounter);
  private final Random disorder;
  private FlowSettings settings;

  public PlainStages(Scene scene, double cellSize, Random disorderOrNull) {
    disorder = disorderOrNull;
    settings = FlowSettings.inOrder(scene, cellSize);
    engines.forEach(engine -> engine.open(SavedProgress.NONE));
  }

  public static List<Event> eventsOf(Scene scene, ReceivedPose... poses) {
    PlainStages stages = new PlainStages(scene, 2, null);
    stages.accept(poses);
    return stages.finish();
  }

  public void accept(ReceivedPose... poses) {
    Stream.of(poses).forEach(track::accept);
  }

  /** Raises the watermark to the end of the millisecond that holds this microsecond. */
  public void advance(long micros) {
    long millis = micros == Long.MAX_VALUE ? micros : Math.floorDiv(micros, 1000);
    for (Engine<?, ?, ?, ?> engine : engines) {
      engine.advance(millis);
      deliver();
    }
  }

  public void deliver() {
    drain(sweeps).forEach(sweep -> detect.accept(stored(Format.CELL_SWEEP, sweep)));
    drain(spans).stream()
        .filter(lost.negate())
        .forEach(span -> encounter.accept(stored(Format.SPAN, span)));
  }

  /** Starts new stages from the stored form of all state, as a checkpoint and a restore do. */
  public void checkpointAndRestore() {
    deliver();
    engines.forEach(Engine::restore);
  }

  /** Returns the moment at which the scene and the cell size take over. */
  public long restoreWith(Scene scene, double cellSize) {
    long changeover = track.stage.progress(0).changeover();
    settings = FlowSettings.inOrder(scene, cellSize);
    checkpointAndRestore();
    return changeover;
  }

  List<Era> saved(int stage) {
    return engines.get(stage).stage.progress(0).eras();
  }

  public List<Event> finish() {
    advance(Long.MAX_VALUE);
    events.sort(
        Comparator.comparing(Event::getTime)
            .thenComparing(Event::getEncounter)
            .thenComparing(Event::getSeq));
    return events;
  }

  public long count(Tally tally) {
    return tallies.getOrDefault(tally, 0L);
  }

  public long backstops() {
    return count(Tally.BACKSTOPS);
  }

  /** How many states and timers the stages hold. */
  public int keys() {
    return engines.stream().mapToInt(each -> each.states.size() + each.timers.size()).sum();
  }

  private <T> List<T> drain(List<T> queue) {
    List<T> drained = new ArrayList<>(queue);
    queue.clear();
    if (disorder != null) {
      Collections.shuffle(drained, disorder);
    }
    return drained;
  }

  private static <T> T stored(Format<T> format, T value) {
    Packer<T> packer = new Packer<>(format.writer(), format::read);
    return packer.unpack(packer.pack(format.copier().apply(value)), 0);
  }

  private interface Call {
    void run() throws IOException;
  }

  private record Timer<K>(long time, K key) {}

  /** Does for one stage what Flink does: keeps states and timers by key, and fires the timers. */
  private final class Engine<K extends Comparable<K>, I, S, O>
      implements KeyedStore<S>, StageOutput<O>, Metrics {
    final Map<K, StateWithTimer<S>> states = new TreeMap<>();
    final TreeSet<Timer<K>> timers =
        new TreeSet<>(Comparator.<Timer<K>>comparingLong(Timer::time).thenComparing(Timer::key));
    final Stage.Factory<I, S, O> factory;
    final Function<I, K> keyOf;
    final Format<StateWithTimer<S>> format;
    final Consumer<O> next;
    Stage<I, S, O> stage;
    K key;

    Engine(
        Stage.Factory<I, S, O> factory,
        Function<I, K> keyOf,
        Format<StateWithTimer<S>> format,
        Consumer<O> next) {
      this.factory = factory;
      this.keyOf = keyOf;
      this.format = format;
      this.next = next;
    }

    void open(SavedProgress restored) {
      stage = factory.create(new StageContext<>(settings, restored, this, this, this));
      List.copyOf(states.keySet()).forEach(each -> withKey(each, stage::onRestore));
    }

    void restore() {
      SavedProgress saved = stage.progress(0);
      List<Era> eras = saved.eras().stream().map(era -> stored(Format.ERA, era)).toList();
      states.replaceAll((each, state) -> stored(format, state));
      open(new SavedProgress(saved.watermarks(), saved.changeovers(), eras));
    }

    void accept(I input) {
      withKey(keyOf.apply(input), () -> stage.onInput(input));
    }

    void advance(long millis) {
      if (stage.onWatermark(millis)) {
        while (!timers.isEmpty() && timers.first().time() <= millis) {
          withKey(timers.pollFirst().key(), stage::onTimer);
        }
      }
    }

    void withKey(K current, Call call) {
      key = current;
      try {
        call.run();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public StateWithTimer<S> get() {
      return states.get(key);
    }

    @Override
    public void put(StateWithTimer<S> value) {
      states.put(key, value);
    }

    @Override
    public void remove() {
      states.remove(key);
    }

    @Override
    public void setTimer(long time) {
      timers.add(new Timer<>(time, key));
    }

    @Override
    public void deleteTimer(long time) {
      timers.remove(new Timer<>(time, key));
    }

    @Override
    public void emit(O record) {
      next.accept(record);
    }

    @Override
    public void status(Status status) {
      statuses.add(status);
    }

    @Override
    public void rejection(Rejection rejection) {
      rejections.add(rejection);
    }

    @Override
    public void presence(PresenceInterval presence) {
      presences.add(presence);
    }

    @Override
    public LongConsumer counter(Tally tally) {
      return count -> tallies.merge(tally, count, Long::sum);
    }

    @Override
    public <E extends Enum<E>> Consumer<E> counters(String name, String label, Class<E> values) {
      return value -> {};
    }

    @Override
    public LongConsumer histogram(String name) {
      return value -> {};
    }

    @Override
    public void gauge(String name, Supplier<? extends Number> value) {}
  }
}
