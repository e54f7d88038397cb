package io.nearmiss.app.faults;

import static io.nearmiss.app.faults.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.cli.Main;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A child Java process, with its output and its temporary files in a folder. */
final class Jvm implements AutoCloseable {
  private static final int KILLED_BY_SIGKILL = 128 + 9;
  private static final List<String> SMALL_AND_QUICK =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx384m");

  private final Process process;
  private final Path output;

  /** {@code arguments} are those of {@code java}, after the class path. */
  Jvm(Path folder, List<String> classPath, Map<String, String> environment, List<String> arguments)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(SMALL_AND_QUICK);
    command.add("--add-opens=java.base/java.util=ALL-UNNAMED");
    command.add("-Djava.io.tmpdir=" + folder);
    command.addAll(arguments);
    output = Files.createTempFile(folder, "output-", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
    builder.environment().putAll(environment);
    builder.environment().put("CLASSPATH", String.join(File.pathSeparator, classPath));
    process = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
  }

  static Jvm nearmiss(Path folder, String command, List<String> options) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(Main.class.getName(), command));
    arguments.addAll(options);
    return new Jvm(folder, ownClassPath(), Map.of(), arguments);
  }

  static List<String> ownClassPath() {
    return List.of(System.getProperty("java.class.path").split(File.pathSeparator));
  }

  String output() {
    try {
      return new String(Files.readAllBytes(output), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void awaitOutput(String text) {
    await("the output '" + text + "'").until(() -> !process.isAlive() || output().contains(text));
    assertThat(output()).contains(text);
  }

  int awaitExit() {
    await("the process to end").until(() -> !process.isAlive());
    return process.exitValue();
  }

  void assertAlive() {
    assertThat(process.isAlive()).withFailMessage(() -> "it has ended:\n" + output()).isTrue();
  }

  /** Sends SIGTERM, and expects the process to go. */
  void stop() {
    assertAlive();
    process.destroy();
    awaitExit();
  }

  void hangUp() throws IOException, InterruptedException {
    String command = "kill -HUP " + process.pid();
    assertThat(new ProcessBuilder("sh", "-c", command).start().waitFor()).isZero();
  }

  void kill() {
    assertAlive();
    close();
    assertThat(process.exitValue()).isEqualTo(KILLED_BY_SIGKILL);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
