package io.nearmiss.app.monitor;

import io.nearmiss.app.command.SceneWatch;
import io.nearmiss.app.host.StopSignal;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.Printable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.job.kafka.TopicChecks;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Looks after a running monitor: tells the terminal how it is, and gives it changed scenes. */
public final class Supervisor {
  private static final Duration BETWEEN_CHECKS = Duration.ofMillis(500);

  private final EmbeddedMonitor monitor;
  private final PrintWriter err;
  private @Nullable SceneWatch scenes;
  private Consumer<Scene> onNewScene = scene -> {};

  /** The troubles that the user has been told of, without their numbers, which keep changing. */
  private final Set<String> told = new HashSet<>();

  public Supervisor(EmbeddedMonitor monitor, PrintWriter err) {
    this.monitor = monitor;
    this.err = err;
    new TopicChecks(monitor.kafka()).warnings().forEach(this::warn);
  }

  /** Takes up changed scenes. {@code follower} is given each one once the monitor uses it. */
  public Supervisor reloading(SceneWatch scenes, Consumer<Scene> follower) {
    this.scenes = scenes;
    this.onNewScene = follower;
    return this;
  }

  /**
   * Calls {@link #check} until a stop is asked for, and then stops the monitor with a savepoint.
   * Returns false if the monitor ended unasked.
   */
  public boolean runUntil(StopSignal stop) {
    while (!stop.await(BETWEEN_CHECKS)) {
      if (!check()) {
        return false;
      }
    }
    stop();
    return true;
  }

  /** Stops the monitor with a savepoint, and says where that is. */
  public void stop() {
    err.println("Taking a savepoint. Another Ctrl-C stops at once.");
    err.println(
        monitor
            .stop()
            .map(saved -> "The state is saved in " + saved + ".")
            .orElse("No savepoint could be taken; the next run resumes from the last checkpoint."));
  }

  /**
   * Tells of each new trouble and of its end, and changes the scene if that is due. Call it about
   * once a second. Returns false once the monitor has ended.
   */
  public boolean check() {
    boolean ended = monitor.hasEnded();
    Optional<String> trouble = monitor.trouble().map(Printable::of);
    if (ended) {
      err.println("nearmiss: the monitor has ended: " + trouble.orElse("the cause is unknown"));
      return false;
    }
    StatusBoard board = monitor.board();
    trouble.map(cause -> cause + "; trying again").ifPresent(this::warnOnce);
    board.trouble().ifPresent(this::warnOnce);
    if (!told.isEmpty() && trouble.isEmpty() && board.isHealthy()) {
      told.clear();
      err.println("Recovered.");
    }
    board.takeLines().forEach(line -> err.println(Printable.of(line)));
    if (scenes != null) {
      scenes.poll(monitor.scene()).ifPresent(this::changeScene);
    }
    return true;
  }

  private void warnOnce(String trouble) {
    if (told.add(trouble.replaceAll("[\\d,.]", ""))) {
      warn(trouble);
    }
  }

  private void warn(String warning) {
    err.println("warning: " + Printable.of(warning));
  }

  private void changeScene(Scene scene) {
    Duration pause;
    try {
      pause = monitor.changeScene(scene);
    } catch (UnusableInputException e) {
      warn("the old scene stays, until SIGHUP asks again: " + e.getMessage());
      return;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return;
    }
    err.printf(
        Locale.ROOT,
        "The new scene is in use. Alerts waited %.1f s.%n",
        (double) pause.toMillis() / 1_000);
    onNewScene.accept(scene);
  }
}
