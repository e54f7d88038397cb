package io.nearmiss.app.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimulateCommandTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  @TempDir private Path folder;

  private int simulate(String options, String... more) {
    String[] arguments =
        Stream.concat(Stream.of(("simulate " + options).split(" ")), Stream.of(more))
            .toArray(String[]::new);
    return Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
  }

  @ParameterizedTest
  @ValueSource(strings = {"warehouse", "drones"})
  void theExamplesAreWhatTheirCommandWrites(String scenario) {
    Path examples = Path.of(System.getProperty("nearmiss.root"), "examples");
    Path poses = folder.resolve("poses.csv");
    Path scene = folder.resolve("scene.yaml");
    String options = "--scenario " + scenario + " --bodies 18 --rate 5 --duration 30s";

    int status = simulate(options, "--out", poses.toString(), "--scene-out", scene.toString());

    assertThat(status).isZero();
    assertThat(err.toString()).startsWith("Wrote 2,700 poses of 18 bodies");
    assertThat(poses).hasSameTextualContentAs(examples.resolve(scenario + ".csv"));
    assertThat(scene).hasSameTextualContentAs(examples.resolve(scenario + ".yaml"));
  }

  @Test
  void sensorsReportTheSameFleetAndItsCollisionsAreFoundThroughThem() throws IOException {
    String fleet = "--bodies 30 --rate 5 --duration 40s";
    String[] files =
        Stream.of("exact.csv", "exact.yaml", "noisy.csv", "noisy.yaml", "truth.csv")
            .map(name -> folder.resolve(name).toString())
            .toArray(String[]::new);

    simulate(fleet, "--out", files[0], "--scene-out", files[1]);
    simulate(
        fleet + " --sensors", "--out", files[2], "--scene-out", files[3], "--truth-out", files[4]);

    assertThat(Path.of(files[4])).hasSameTextualContentAs(Path.of(files[0]));
    assertThat(Path.of(files[2])).content().contains("driver-01");
    List<String> real = pairs(files[0], files[1], "COLLISION");
    assertThat(pairs(files[2], files[3], "NEAR_MISS"))
        .containsAll(real)
        .hasSizeLessThan(2 * pairs(files[0], files[1], "NEAR_MISS").size());
    assertThat(real).isNotEmpty();
    assertThat(err.toString()).contains("passed over, as outliers or as stale");
  }

  private List<String> pairs(String poses, String scene, String type) {
    StringWriter events = new StringWriter();
    Main.run(
        new PrintWriter(events),
        new PrintWriter(err),
        "replay",
        poses,
        "--scene",
        scene,
        "--out",
        "-");
    return events
        .toString()
        .lines()
        .filter(line -> line.contains("\"type\":\"" + type))
        .map(line -> line.replaceAll(".*(\"a\":.*?),\"class_a.*", "$1"))
        .toList();
  }

  @Test
  void writesToStandardOutputUnlessToldOtherwise() {
    assertThat(simulate("--bodies 3 --duration 1s")).isZero();
    assertThat(out.toString()).startsWith("time,body,x,y,z,qx,qy,qz,qw,model\n").hasLineCount(31);
  }

  @Test
  void writesOnlyTheSceneIfThatIsAllItIsAskedFor() {
    Path scene = folder.resolve("scene.yaml");

    assertThat(simulate("--scene-out", scene.toString())).isZero();
    assertThat(scene).content().contains("rack-10-3:");
    assertThat(out.toString()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--bodies 0|--bodies must be from 1 to 250000",
        "--bodies 250001|--bodies must be from 1 to 250000",
        "--rate NaN|--rate must be from 1 to 1000",
        "--noise 0|--noise must be from 0.001 to 10 metres",
        "--duration 0|--duration must be more than 0",
        "--scenario harbour|Invalid value for option '--scenario'",
        "--kafka-config client.properties|not both"
      })
  void aRefusalLeavesAnExistingFileAlone(String options, String cause) throws IOException {
    Path poses = Files.writeString(folder.resolve("poses.csv"), "precious");

    assertThat(simulate(options, "--out", poses.toString())).isEqualTo(2);
    assertThat(err.toString()).contains(cause);
    assertThat(poses).hasContent("precious");
  }

  @Test
  void refusesFileNamesThatWouldMislead() {
    String poses = folder.resolve("poses.csv").toString();

    assertThat(simulate("--out", poses, "--scene-out", poses)).isEqualTo(2);
    assertThat(simulate("--out", folder.resolve("poses.avro").toString())).isEqualTo(2);
    assertThat(folder).isEmptyDirectory();
  }
}
