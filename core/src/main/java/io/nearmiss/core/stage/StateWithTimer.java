package io.nearmiss.core.stage;

/** A key's state, with the one timer that is set for it. */
public final class StateWithTimer<S> {
  static final long NO_TIMER = Long.MAX_VALUE;

  final S state;

  /** The watermark, in milliseconds, at which the timer fires. */
  long timer;

  StateWithTimer(S state, long timer) {
    this.state = state;
    this.timer = timer;
  }
}
