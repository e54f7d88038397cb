package io.nearmiss.job.flow;

import io.nearmiss.core.stage.KeyedStore;
import io.nearmiss.core.stage.StateWithTimer;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.jspecify.annotations.Nullable;

/**
 * A stage's states and timers in Flink. The topology keeps state on the heap, so Flink holds the
 * very object that it is given, and a plain map can find it again for less.
 */
final class FlinkStore<S> implements KeyedStore<S> {
  private final Consumer<Object> setCurrentKey;
  private final ValueState<StateWithTimer<S>> state;
  private final InternalTimerService<VoidNamespace> timers;
  private final Map<Object, StateWithTimer<S>> sinceSnapshot = new HashMap<>();
  private Object key = "";

  FlinkStore(
      Consumer<Object> setCurrentKey,
      ValueState<StateWithTimer<S>> state,
      InternalTimerService<VoidNamespace> timers) {
    this.setCurrentKey = setCurrentKey;
    this.state = state;
    this.timers = timers;
  }

  void select(Object newKey) {
    key = newKey;
  }

  /** A snapshot reads the states later. Flink copies each for us, but only if we ask it anew. */
  void snapshotBegins() {
    sinceSnapshot.clear();
  }

  /** A key's state, if it is at hand. */
  @Nullable StateWithTimer<S> peek(Object ofKey) {
    return sinceSnapshot.get(ofKey);
  }

  @Override
  public @Nullable StateWithTimer<S> get() throws IOException {
    StateWithTimer<S> value = sinceSnapshot.get(key);
    if (value == null) {
      setCurrentKey.accept(key);
      value = state.value();
      if (value != null) {
        sinceSnapshot.put(key, value);
      }
    }
    return value;
  }

  @Override
  public void put(StateWithTimer<S> value) throws IOException {
    setCurrentKey.accept(key);
    state.update(value);
    sinceSnapshot.put(key, value);
  }

  @Override
  public void remove() {
    setCurrentKey.accept(key);
    state.clear();
    sinceSnapshot.remove(key);
  }

  @Override
  public void setTimer(long time) {
    setCurrentKey.accept(key);
    timers.registerEventTimeTimer(VoidNamespace.INSTANCE, time);
  }

  @Override
  public void deleteTimer(long time) {
    setCurrentKey.accept(key);
    timers.deleteEventTimeTimer(VoidNamespace.INSTANCE, time);
  }
}
