package io.nearmiss.app.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.nearmiss.app.cli.Main;
import io.nearmiss.app.host.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  @TempDir Path logs;
  @TempDir Path scratch;

  @Test
  void showsNearMissesAndCollisionsThenStopsOnASignalLeavingNothing() throws Exception {
    Process demo = start("--port", "0");
    try {
      await()
          .atMost(PATIENCE)
          .failFast(() -> assertThat(demo.isAlive()).as(log("err")).isTrue())
          .untilAsserted(() -> assertThat(log("out")).contains("NEAR_MISS", "COLLISION"));
      Matcher address = Pattern.compile("http://\\S+").matcher(log("err"));
      assertThat(address.find()).isTrue();
      await()
          .atMost(PATIENCE)
          .untilAsserted(
              () ->
                  assertThat(fetch(address.group() + "api/health"))
                      .contains("\"state\":\"LIVE\"", "\"bodies\":50"));

      demo.destroy();

      assertStopsCleanly(demo);
    } finally {
      demo.destroyForcibly();
    }
  }

  @Test
  @Tag("slow")
  void endsByItselfHavingShownWhatAReplayFinds(@TempDir Path files) throws Exception {
    Process demo = start("--port", "0", "--bodies", "4000", "--duration", "5s");
    try {
      assertStopsCleanly(demo);
    } finally {
      demo.destroyForcibly();
    }

    String poses = "" + files.resolve("poses.csv");
    String scene = "" + files.resolve("scene.yaml");
    StringWriter replayed = new StringWriter();
    PrintWriter out = new PrintWriter(replayed);
    PrintWriter err = new PrintWriter(new StringWriter());
    Main.run(
        out,
        err,
        "simulate",
        "--bodies",
        "4000",
        "--duration",
        "5s",
        "--out",
        poses,
        "--scene-out",
        scene);
    Main.run(out, err, "replay", poses, "--scene", scene, "--out", "-");
    // Only a replay plays out the holds at the end.
    long encounters =
        replayed
            .toString()
            .lines()
            .filter(line -> line.contains("NEAR_MISS") && line.contains("\"held\":false"))
            .count();
    assertThat(log("out").lines().filter(line -> line.contains("NEAR_MISS")))
        .isNotEmpty()
        .hasSize((int) encounters);
  }

  @Test
  void refusesATakenPortBeforeStartingAnything() throws IOException {
    try (ServerSocket taken = Ports.reserve(Ports.LOOPBACK, 0, "")) {
      StringWriter err = new StringWriter();
      String port = String.valueOf(taken.getLocalPort());

      int status =
          Main.run(
              new PrintWriter(new StringWriter()), new PrintWriter(err), "demo", "--port", port);

      assertThat(status).isEqualTo(2);
      assertThat(err.toString()).contains(port, "--port").doesNotContain("Starting");
    }
  }

  private void assertStopsCleanly(Process demo) throws Exception {
    assertThat(demo.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
    // On a busy machine it rightly warns that it is behind, but the job must never fail.
    assertThat(log("err")).contains("Near misses: ").doesNotContain("Exception", "trying again");
    assertThat(demo.exitValue()).isZero();
    assertThat(scratch).isEmptyDirectory();
  }

  private Process start(String... options) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of("--add-opens", "java.base/java.util=ALL-UNNAMED"));
    command.add("-Djava.io.tmpdir=" + scratch);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.add("demo");
    command.addAll(List.of(options));
    return new ProcessBuilder(command)
        .redirectOutput(logs.resolve("out").toFile())
        .redirectError(logs.resolve("err").toFile())
        .start();
  }

  private String log(String name) throws IOException {
    return Files.readString(logs.resolve(name));
  }

  private static String fetch(String url) throws IOException {
    try (InputStream in = URI.create(url).toURL().openStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
