package io.nearmiss.formats.progress;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar. It appears only on a terminal, once the work has run a second, and then goes. */
public final class Progress implements AutoCloseable {
  private static final int WIDTH = 78;
  private static final int REFRESH_MILLIS = 200;
  private static final long MILLION = 1_000_000;

  private final String task;
  private final long total;
  private final PrintWriter err;
  private final boolean wanted;
  private final Duration delay;
  private final long startNanos = System.nanoTime();
  private @Nullable ProgressBar bar;
  private long done;
  private long nextUpdate;

  /**
   * Starts timing a task.
   *
   * @param total how many steps it has, such as bytes or poses
   */
  public Progress(String task, long total, PrintWriter err) {
    this(task, total, err, standardErrorIsTerminal(), Duration.ofSeconds(1));
  }

  Progress(String task, long total, PrintWriter err, boolean wanted, Duration delay) {
    this.task = task;
    this.total = total;
    this.err = err;
    this.wanted = wanted;
    this.delay = delay;
  }

  /** Cheap enough to call for every step, from one thread. */
  public void advance(long steps) {
    done += steps;
    if (wanted && done >= nextUpdate) {
      nextUpdate = done + total / 1000;
      update();
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      bar = null;
      draw(" ".repeat(WIDTH) + "\r");
    }
  }

  private void update() {
    Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
    if (bar == null && elapsed.compareTo(delay) >= 0) {
      boolean inMillions = total >= 10 * MILLION;
      bar =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(total)
              .setUnit(inMillions ? "M" : "", inMillions ? MILLION : 1)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(REFRESH_MILLIS)
              .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
              .build();
    }
    if (bar != null) {
      bar.stepTo(Math.min(done, total));
    }
  }

  private void draw(String line) {
    err.print("\r" + line);
    err.flush();
  }

  // System.console() asks about standard input and output, which are often redirected.
  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal, its replacement, needs Java 22.
  private static boolean standardErrorIsTerminal() {
    if ("dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException | UnsupportedOperationException e) {
      return System.console() != null;
    }
  }
}
