package io.nearmiss.app.cli;

/** What the process's exit status means. */
final class ExitStatus {
  static final int DONE = 0;

  /** {@code --fail-on} or {@code --strict} was hit. */
  static final int GATE_FAILED = 1;

  static final int UNUSABLE = 2;
  static final int FAILED = 3;

  private ExitStatus() {}
}
