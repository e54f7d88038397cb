package io.nearmiss.job.flow;

/** A key's state, with the one timer that is set for it. */
final class Alarmed<S> {
  static final long NO_ALARM = Long.MAX_VALUE;

  final S state;

  /** The watermark, in milliseconds, at which the timer fires. */
  long alarm;

  Alarmed(S state, long alarm) {
    this.state = state;
    this.alarm = alarm;
  }
}
