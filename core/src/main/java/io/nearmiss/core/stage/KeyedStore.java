package io.nearmiss.core.stage;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Where an engine keeps a stage's state and timers. Each call is about the current key, which the
 * engine sets before it gives the stage an input or a timer. Times are milliseconds.
 */
public interface KeyedStore<S> {
  @Nullable StateWithTimer<S> get() throws IOException;

  /** The store keeps this very object, so later changes to it need no further call. */
  void put(StateWithTimer<S> value) throws IOException;

  void remove();

  void setTimer(long time);

  void deleteTimer(long time);
}
