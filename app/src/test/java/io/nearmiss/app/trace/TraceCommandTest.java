package io.nearmiss.app.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.app.cli.Main;
import io.nearmiss.app.docs.Recipe;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceCommandTest {
  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void givesEachPoseTheClosestMomentAndTheGaps() throws IOException {
    // At 2 m/s a drives at b, and passes through it at 1.5 s. Then b is out of view for 8 s.
    assertThat(
            trace(
                "a,b",
                "0,a,-3,0",
                "1,a,-1,0",
                "2,a,1,0",
                "10,a,4,0",
                "0,b,0,0",
                "1,b,0,0",
                "2,b,0,0",
                "10,b,0,0",
                "1,c,0,0"))
        .isZero();

    assertThat(out.toString().lines().skip(1))
        .satisfiesExactly(
            row -> assertThat(row).isEqualTo("0.000000,2,0.5,,2,1,false,"),
            row -> assertThat(row).isEqualTo("1.000000,0,0.5,,2,0,false,"),
            row -> assertThat(row).startsWith("1.500000,-1,"),
            row -> assertThat(row).isEqualTo("2.000000,0,0.5,,,,false,"),
            row -> assertThat(row).isEqualTo("2.000001,,,,,,,"),
            row -> assertThat(row).isEqualTo("10.000000,3,0.5,,,,false,"));
    assertThat(err.toString()).contains("5 moments and 1 unwatched gap; closest -1.000 m at 1.500");
  }

  @Test
  void followsABodyAgainstAnObstacle() throws IOException {
    assertThat(trace("wall,a", "0,a,10,0", "1,a,12,0")).isZero();

    assertThat(out.toString()).contains("\n0.000000,8.5,0.25,,2,4.25,false,\n1.000000,6.5,");
  }

  @Test
  void refusesAPairThatHasNoSeries() throws IOException {
    assertThat(trace("amr-1,b", "0,amr-10,0,0", "0,b,5,0")).isEqualTo(2);
    assertThat(trace("a,b", "0,a,0,0", "9,b,5,0")).isEqualTo(2);
    assertThat(trace("a", "0,a,0,0")).isEqualTo(2);

    assertThat(err.toString())
        .contains(
            "'amr-1' has no usable pose",
            "include amr-10, b",
            "never on one site at one time",
            "takes two bodies");
  }

  @Test
  void theRecipeFindsTheLeastDistanceOfTheEvents() throws IOException {
    new Recipe("runs.md", "Trace a pair").run(folder);
    String example = Recipe.ROOT.resolve("examples/warehouse").toString();
    Main.run(
        new PrintWriter(out),
        new PrintWriter(err),
        "replay",
        example + ".csv",
        "--scene",
        example + ".yaml",
        "--out",
        "-");

    double ofEvents =
        out.toString()
            .lines()
            .filter(event -> event.matches(".*\"ENDED\".*\"amr-01\".*\"forklift-01\".*"))
            .mapToDouble(
                event ->
                    Double.parseDouble(event.replaceFirst(".*\"min_distance\":([^,]*),.*", "$1")))
            .min()
            .orElseThrow();
    double ofTrace =
        Files.readAllLines(folder.resolve("pair.csv")).stream()
            .skip(1)
            .mapToDouble(row -> Double.parseDouble(row.split(",", -1)[1]))
            .min()
            .orElseThrow();
    assertThat(ofTrace).isNegative().isCloseTo(ofEvents, within(2e-4));
  }

  private int trace(String pair, String... rows) throws IOException {
    Path poses =
        Files.writeString(
            folder.resolve("poses.csv"), "time,body,x,y\n" + String.join("\n", rows) + "\n");
    Path scene =
        Files.writeString(
            folder.resolve("scene.yaml"),
            """
        models:
          ball: {match: "*", shape: {type: sphere, radius: 0.5}}
        obstacles:
          wall: {shape: {type: prism, outline: [[19, -9], [20, -9], [20, 9], [19, 9]], bottom: -1, top: 3}}
        """);
    return Main.run(
        new PrintWriter(out),
        new PrintWriter(err),
        "trace",
        "" + poses,
        "--scene",
        "" + scene,
        "--pair",
        pair);
  }
}
