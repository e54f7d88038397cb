package io.nearmiss.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    assertThat(home.resolve("THIRD-PARTY.txt"))
        .content(UTF_8)
        .contains("org.apache.avro:avro:")
        .doesNotContain("junit");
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
