package io.nearmiss.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import io.nearmiss.app.live.SuiteKafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReleaseIT {
  private static final Path TARGET = Path.of(System.getProperty("nearmiss.root"), "app", "target");

  @TempDir Path folder;

  @Test
  void theArchiveRunsFromAPathWithSpacesThroughALink() throws Exception {
    String version = System.getProperty("nearmiss.version");
    Path opt = Files.createDirectory(folder.resolve("my programs"));
    run("tar", "-xzf", "" + TARGET.resolve("nearmiss-" + version + ".tar.gz"), "-C", "" + opt);
    Path home = opt.resolve("nearmiss-" + version);
    String launcher =
        "" + Files.createSymbolicLink(folder.resolve("nm"), home.resolve("bin/nearmiss"));
    Path examples = home.resolve("examples");

    assertThat(run(launcher, "--version")).isEqualTo("nearmiss " + version + "\n");
    assertThat(run(launcher, "completion")).contains("complete -F", "--cell-size");
    assertThat(
            run(
                    launcher,
                    "replay",
                    "" + examples.resolve("drones.csv"),
                    "--scene",
                    "" + examples.resolve("drones.yaml"),
                    "--out",
                    "-")
                .lines())
        .allMatch(line -> line.startsWith("{\"encounter\":"))
        .anyMatch(line -> line.contains("NEAR_MISS"));
    assertThat(home.resolve("flink/nearmiss-job.jar")).isNotEmptyFile();
    try (Stream<Path> jars = Files.list(home.resolve("lib"))) {
      assertThat(Files.readAllLines(home.resolve("THIRD-PARTY.txt")))
          .filteredOn(line -> line.matches("\\S+:\\S+:\\S+"))
          .map(line -> line.substring(line.indexOf(':') + 1).replace(':', '-') + ".jar")
          .containsExactlyInAnyOrderElementsOf(
              jars.map(jar -> jar.getFileName().toString())
                  .filter(name -> !name.startsWith("nearmiss-"))
                  .toList());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"$0\" simulate --duration 100h", "yes \"$1\" | \"$0\" distance"})
  void endsQuietlyWhenAPipeClosesButTellsOfAFullDisk(String command) throws Exception {
    String launcher = "" + TARGET.resolve("nearmiss/bin/nearmiss");
    String ball = "{\"type\": \"sphere\", \"radius\": 1}";
    String pair = "{\"a\": " + ball + ", \"b\": " + ball + "}";
    String told = "exec 3>&1; { " + command + " 2>&3; echo status $? >&3; }";

    assertThat(run("sh", "-c", told + " | head -n 1 >/dev/null", launcher, pair))
        .isEqualTo("status 3\n");
    assumeThat(Path.of("/dev/full")).exists();
    assertThat(run("sh", "-c", told + " >/dev/full", launcher, pair))
        .contains("closed or full")
        .endsWith("status 3\n");
  }

  @Test
  void aServiceThatRunsOutOfMemorySaysSoAndEnds() throws Exception {
    String launcher = "" + TARGET.resolve("nearmiss/bin/nearmiss");

    assertThat(
            run(
                "sh",
                "-c",
                "NEARMISS_JAVA_OPTS=-Xmx8m \"$0\" up --port 0 2>&1; echo status $?",
                launcher))
        .contains("OutOfMemoryError")
        .endsWith("status 3\n");
  }

  @Test
  void aServiceThatCannotHearSighupSaysSo() throws Exception {
    String launcher = "" + TARGET.resolve("nearmiss/bin/nearmiss");
    String scene = "" + TARGET.resolve("nearmiss/examples/warehouse.yaml");
    // A broker with no port ends it at once.
    String script = "trap '' HUP; \"$0\" run --scene \"$1\" --kafka localhost $2 2>&1 || true";

    assertThat(run("sh", "-c", script, launcher, scene, "")).contains("SIGHUP is ignored");
    assertThat(run("sh", "-c", script, launcher, scene, "--watch-scene")).doesNotContain("SIGHUP");
  }

  /**
   * A limit on the size of files stands for the disk: first at once, then for Flink's own files.
   */
  @ParameterizedTest
  @ValueSource(ints = {0, 64})
  @Tag("slow")
  void aFullDiskAtTheStartIsToldOfWithItsPlace(int blocks) throws Exception {
    String script =
        "ulimit -f $1; \"$0\" run --kafka $2 --topic-prefix full. --state state 2>&1; echo status $?";

    assertThat(
            run(
                "sh",
                "-c",
                script,
                "" + TARGET.resolve("nearmiss/bin/nearmiss"),
                "" + blocks,
                SuiteKafka.bootstrap()))
        .containsPattern("--state: cannot use \\S*state: .*File too large")
        .doesNotContain("\tat ")
        .endsWith("status 2\n");
  }

  private String run(String... command) throws IOException, InterruptedException {
    Path errors = folder.resolve("errors.txt");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    Process process = builder.redirectError(errors.toFile()).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    int status = process.waitFor();
    assertThat(status).as(Files.readString(errors)).isZero();
    return output;
  }
}
