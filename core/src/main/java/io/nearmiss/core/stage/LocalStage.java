package io.nearmiss.core.stage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Does for one stage, on one thread, what Flink does: keeps states and timers by key. */
final class LocalStage<K extends Comparable<K>, I, S, O> implements KeyedStore<S> {
  private record Timer<K extends Comparable<K>>(long time, K key) implements Comparable<Timer<K>> {
    @Override
    public int compareTo(Timer<K> other) {
      return time != other.time ? Long.compare(time, other.time) : key.compareTo(other.key);
    }
  }

  final Map<K, StateWithTimer<S>> states = new HashMap<>();
  private final NavigableSet<Timer<K>> timers = new TreeSet<>();
  private final Stage.Factory<I, S, O> factory;
  private final Function<I, K> keyOf;
  private final StageOutput<O> output;
  private final Metrics metrics;
  private Stage<I, S, O> stage;
  private @Nullable K key;

  LocalStage(
      Stage.Factory<I, S, O> factory,
      Function<I, K> keyOf,
      FlowSettings settings,
      StageOutput<O> output,
      Metrics metrics) {
    this.factory = factory;
    this.keyOf = keyOf;
    this.output = output;
    this.metrics = metrics;
    this.stage =
        factory.create(
            new StageContext<>(
                settings,
                SavedProgress.NONE,
                this,
                output,
                metrics,
                Runtime.getRuntime().maxMemory()));
  }

  /** Starts the stage anew on the states that are here. */
  void restore(FlowSettings settings, SavedProgress restored, long heap) throws IOException {
    stage = factory.create(new StageContext<>(settings, restored, this, output, metrics, heap));
    for (K each : new TreeSet<>(states.keySet())) {
      key = each;
      stage.onRestore();
    }
  }

  SavedProgress progress() {
    return stage.progress(0);
  }

  int timers() {
    return timers.size();
  }

  void acceptAll(List<I> inputs) {
    stage.prefetch(inputs, states::get);
    inputs.forEach(this::accept);
  }

  void accept(I input) {
    key = keyOf.apply(input);
    try {
      stage.onInput(input);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void advance(long millis) {
    boolean rose = stage.onWatermark(millis);
    try {
      while (rose && !timers.isEmpty() && timers.first().time() <= millis) {
        key = requireNonNull(timers.pollFirst()).key();
        stage.onTimer();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public @Nullable StateWithTimer<S> get() {
    return states.get(key);
  }

  @Override
  public void put(StateWithTimer<S> value) {
    states.put(requireNonNull(key), value);
  }

  @Override
  public void remove() {
    states.remove(key);
  }

  @Override
  public void setTimer(long time) {
    timers.add(new Timer<>(time, requireNonNull(key)));
  }

  @Override
  public void deleteTimer(long time) {
    timers.remove(new Timer<>(time, requireNonNull(key)));
  }
}
