package io.nearmiss.app.live;

import io.nearmiss.app.cli.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A nearmiss command on a thread of this JVM. An interrupt stands for Ctrl-C. */
public final class Command implements AutoCloseable {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private final Thread thread;

  private Command(String... arguments) {
    thread =
        new Thread(
            () -> status.complete(Main.run(new PrintWriter(out), new PrintWriter(err), arguments)));
    thread.setUncaughtExceptionHandler((unused, failure) -> status.completeExceptionally(failure));
  }

  public static Command start(String... arguments) {
    Command command = new Command(arguments);
    command.thread.start();
    return command;
  }

  /** Runs a command that must succeed. */
  public static Command run(String... arguments) {
    Command command = start(arguments);
    if (command.status() != 0) {
      throw new AssertionError("exit status " + command.status() + ": " + command.err());
    }
    return command;
  }

  /** Waits for this text on standard error. */
  public Command awaitSaying(String text) {
    String unused = TestTopics.awaitThat(this::err, said -> said.contains(text) || status.isDone());
    if (!err().contains(text)) {
      throw new AssertionError("it ended without saying '" + text + "': " + err());
    }
    return this;
  }

  /** Waits for the end. */
  public int status() {
    return status.orTimeout(TestTopics.DEADLINE.toSeconds(), TimeUnit.SECONDS).join();
  }

  /** Presses Ctrl-C, and waits for the end. */
  public int stop() {
    thread.interrupt();
    return status();
  }

  public String out() {
    return out.toString();
  }

  public String err() {
    return err.toString();
  }

  @Override
  public void close() {
    stop();
  }
}
