package io.nearmiss.core.stage;

import static java.util.Objects.requireNonNull;

import io.nearmiss.core.era.Era;
import io.nearmiss.core.era.Eras;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One instance of a keyed stage, and the wiring that all three share. Each key has one state and at
 * most one timer, and both go when the state has nothing more to wait for.
 *
 * <p>An engine drives it through the public methods, from one thread. Times are microseconds, but
 * for the engine's watermarks and timers, which are milliseconds.
 *
 * @param <I> the input
 * @param <S> a key's state
 * @param <O> the output
 */
public abstract class Stage<I, S, O> {
  /** Makes an instance. It is serializable because an engine sends it to its workers. */
  public interface Factory<I, S, O> extends Serializable {
    Stage<I, S, O> create(StageContext<S, O> context);
  }

  /** What {@link #nextDue} returns for a state that holds nothing. */
  static final long NEVER = Long.MAX_VALUE;

  private static final long END_OF_TIME_MILLIS = Long.MAX_VALUE / 1000;

  final Eras eras;
  final StageOutput<O> output;
  private final KeyedStore<S> store;
  private final boolean reconfigured;
  private final long restoredChangeover;
  private long watermark;

  @SuppressWarnings("UnusedVariable") // Writing it keeps the compiler from dropping the reads.
  private long prefetched;

  Stage(StageContext<S, O> context) {
    SavedProgress restored = context.restored();
    Eras given = context.settings().eras();
    restoredChangeover = restored.changeover();
    reconfigured = given.differsFrom(restored.eras());
    eras = given.after(restored.eras(), restoredChangeover, restored.checkedTo());
    watermark = restored.watermark();
    store = context.store();
    output = context.output();
  }

  abstract S newState(I first);

  abstract void accept(S state, I input);

  /** Called once the watermark has reached the time that {@link #nextDue} gave, or sooner. */
  abstract void advance(S state);

  /** The watermark at which the state needs {@link #advance}, or {@link #NEVER} to drop it. */
  abstract long nextDue(S state);

  /**
   * Reads a little of what some inputs will need, in loops so short that the processor waits for
   * much memory at once. The result means nothing.
   */
  long touch(List<I> inputs, Function<Object, @Nullable StateWithTimer<S>> states) {
    return 0;
  }

  /** Called for each restored key, saying whether the scene or the cell size has changed. */
  void restored(S state, boolean reconfigured) {}

  /** The first moment at which this instance could begin a new era, if it can tell. */
  long changeover() {
    return Era.OPEN;
  }

  /** The time up to which all poses have arrived. */
  final long watermark() {
    return watermark;
  }

  /** The engine calls this for each restored key, before any input. */
  public final void onRestore() throws IOException {
    StateWithTimer<S> stored = requireNonNull(store.get());
    restored(stored.state, reconfigured);
    reschedule(stored);
  }

  /** Readies the processor's cache for inputs that are about to come. It changes nothing. */
  public final void prefetch(List<I> inputs, Function<Object, @Nullable StateWithTimer<S>> states) {
    prefetched = touch(inputs, states);
  }

  public final void onInput(I input) throws IOException {
    StateWithTimer<S> stored = store.get();
    if (stored == null) {
      stored = new StateWithTimer<>(newState(input), StateWithTimer.NO_TIMER);
      store.put(stored);
    }
    accept(stored.state, input);
    reschedule(stored);
  }

  /**
   * Whether some output waits for {@link #flush}. The engine must then call that soon, and before a
   * checkpoint.
   */
  public boolean holdsBack() {
    return false;
  }

  /** Gives all that follows from the inputs so far. */
  public void flush() {}

  /** Returns whether the watermark rose. Only then does the engine fire the timers. */
  public final boolean onWatermark(long millis) {
    flush();
    long raised = millis < END_OF_TIME_MILLIS ? millis * 1000 + 999 : NEVER;
    if (millis <= -END_OF_TIME_MILLIS || raised <= watermark) {
      return false;
    }
    watermark = raised;
    return true;
  }

  public final void onTimer() throws IOException {
    StateWithTimer<S> stored = requireNonNull(store.get());
    stored.timer = StateWithTimer.NO_TIMER;
    advance(stored.state);
    reschedule(stored);
  }

  /** What this instance saves. The first saves the eras for all, since a scene can be large. */
  public final SavedProgress progress(int instance) {
    return new SavedProgress(
        List.of(watermark),
        List.of(Math.max(changeover(), restoredChangeover)),
        instance == 0 ? eras.all() : List.of());
  }

  /**
   * When the deadline moves later we keep the old timer, and set a new one when it fires. That is
   * cheaper than moving it for every pose.
   */
  private void reschedule(StateWithTimer<S> stored) {
    long due = nextDue(stored.state);
    long timer = due == NEVER ? StateWithTimer.NO_TIMER : Math.floorDiv(due, 1000);
    if (stored.timer != StateWithTimer.NO_TIMER && (due == NEVER || timer < stored.timer)) {
      store.deleteTimer(stored.timer);
    }
    if (due == NEVER) {
      store.remove();
    } else if (timer < stored.timer) {
      store.setTimer(timer);
      stored.timer = timer;
    }
  }
}
