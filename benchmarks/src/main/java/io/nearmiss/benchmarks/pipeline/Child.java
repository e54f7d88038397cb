package io.nearmiss.benchmarks.pipeline;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A process under measurement. What it says on standard error passes through. */
final class Child implements AutoCloseable {
  /** More JVM options for the monitor, such as a flight recording. */
  private static final String EXTRA =
      Objects.requireNonNullElse(System.getenv("BENCHMARK_JAVA_OPTS"), "");

  /** What the launcher gives to {@code run}, beyond the options of this JVM. */
  private static final List<String> RUN_OPTIONS =
      List.of(
          "-Xms2g",
          "-Xmx2g",
          "-XX:MetaspaceSize=128m",
          "-XX:NewRatio=3",
          "-XX:MaxTenuringThreshold=1",
          "-XX:+AlwaysPreTouch");

  static final Path LAUNCHER = Path.of("bin/nearmiss");

  private final Process process;

  private Child(ProcessBuilder builder) throws IOException {
    process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }

  /** The product's own launcher, with its standard output dropped. */
  static Child nearmiss(String heap, Object... arguments) throws IOException {
    return launch(LAUNCHER, heap, arguments);
  }

  private static Child launch(Path launcher, String heap, Object... arguments) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(words(List.of(launcher.toString()), arguments));
    boolean measured =
        arguments[0].equals("run") || arguments[0].equals("up") || arguments[0].equals("replay");
    builder
        .environment()
        .put("NEARMISS_JAVA_OPTS", "-Xms" + heap + " -Xmx" + heap + " " + (measured ? EXTRA : ""));
    return new Child(builder.redirectOutput(ProcessBuilder.Redirect.DISCARD));
  }

  /** How long a command takes from start to exit, in a 1 GB heap. */
  static double secondsOf(Path launcher, Object... arguments)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    try (Child child = launch(launcher, "1g", arguments)) {
      child.finish();
    }
    return (double) (System.nanoTime() - start) / 1e9;
  }

  /** A main class of the benchmarks, with the options that the launcher gives to {@code run}. */
  static Child java(Class<?> main, Object... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(RUN_OPTIONS);
    Stream.of(EXTRA.split(" ", -1)).filter(word -> !word.isEmpty()).forEach(command::add);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    return new Child(new ProcessBuilder(words(command, arguments)));
  }

  /** A program on the PATH. */
  static Child program(String name, Object... arguments) throws IOException {
    return new Child(new ProcessBuilder(words(List.of(name), arguments)));
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  double cpuSeconds() {
    return (double) process.info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
  }

  /** Waits for a clean exit, and returns the standard output. */
  String finish() throws IOException, InterruptedException {
    List<String> lines = process.inputReader().lines().toList();
    if (process.waitFor() != 0) {
      throw new IOException("a child process exited with " + process.exitValue());
    }
    return String.join("\n", lines);
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }

  private static List<String> words(List<String> first, Object... rest) {
    return Stream.concat(first.stream(), Stream.of(rest).map(String::valueOf)).toList();
  }
}
