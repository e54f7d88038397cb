package io.nearmiss.app.command;

/** What the process's exit status means. */
public final class ExitStatus {
  public static final int DONE = 0;

  /** {@code --fail-on} or {@code --strict} was hit. */
  public static final int GATE_FAILED = 1;

  public static final int UNUSABLE = 2;
  public static final int FAILED = 3;

  private ExitStatus() {}
}
