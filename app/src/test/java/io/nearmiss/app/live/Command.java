package io.nearmiss.app.live;

import io.nearmiss.app.cli.Main;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A nearmiss command on a thread of this JVM. An interrupt stands for Ctrl-C. */
public final class Command implements AutoCloseable {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private final Thread thread;

  private Command(String... arguments) {
    thread = new Thread(() -> status.complete(execute(arguments)));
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

  private int execute(String... arguments) {
    String other = System.getProperty(Promise.AGAINST);
    if (other == null) {
      return Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
    }
    try {
      return launch(other + "/bin/nearmiss", arguments);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private int launch(String launcher, String... arguments) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(Stream.of(launcher), Stream.of(arguments)).toList());
    builder.environment().put("NEARMISS_JAVA_OPTS", "-Xmx1g");
    Process process = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    CompletableFuture<?> copied =
        CompletableFuture.allOf(copy(process.inputReader(), out), copy(process.errorReader(), err));
    try {
      process.waitFor();
    } catch (InterruptedException e) {
      process.toHandle().destroy();
    }
    copied.join();
    return process.onExit().join().exitValue();
  }

  private static CompletableFuture<?> copy(BufferedReader from, StringWriter to) {
    return CompletableFuture.runAsync(
        () -> from.lines().forEach(line -> to.write(line + "\n")),
        work -> new Thread(work).start());
  }
}
