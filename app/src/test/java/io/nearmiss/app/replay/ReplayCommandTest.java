package io.nearmiss.app.replay;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.app.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayCommandTest {
  private static final String PASSING =
      """
      time,body,x,y
      1,a,5,0
      0,a,-5,0
      0,b,0,1
      1,b,0,1
      """;

  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void aNearMissFailsOnlyTheGateForNearMisses() throws IOException {
    assertThat(replay(PASSING, "--fail-on", "collision", "--strict", "--out", "-")).isZero();
    // The default spheres are near at 1.1 m between centres: 0.458 m before a passes b.
    assertThat(out.toString().lines())
        .satisfiesExactly(
            first -> assertThat(first).contains("\"type\":\"NEAR_MISS\",\"time\":0.45417"),
            last -> assertThat(last).contains("\"type\":\"ENDED\"", "\"min_distance\":0.4,"));

    assertThat(replay(PASSING, "--fail-on", "near-miss")).isEqualTo(1);
  }

  @Test
  void theSummaryAccountsForEveryPoseAndEveryUnwatchedSecond() throws IOException {
    String poses = PASSING + "1,b,0,1\n1,b,0,2\n2,b,NaN,1\nsoon,b,0,1\n5.5,b,0,1\n6,b,90,1\n";
    Path summaryFile = folder.resolve("summary.json");
    Path rejectedFile = folder.resolve("rejected.jsonl");

    int status =
        replay(poses, "--strict", "--summary", "" + summaryFile, "--rejected", "" + rejectedFile);

    assertThat(status).isEqualTo(1);
    JsonNode summary = new ObjectMapper().readTree(summaryFile.toFile());
    assertThat(summary.get("poses").toString())
        .isEqualTo(
            "{\"read\":10,\"used\":6,\"outliers\":0,\"repeated\":1,\"rejected\":3,\"rejected_by_reason\":"
                + "{\"UNDECODABLE\":1,\"NOT_FINITE\":1,\"CONFLICT\":1}}");
    assertThat(summary.get("encounters").toString())
        .isEqualTo(
            "[{\"class_a\":\"body\",\"class_b\":\"body\",\"near_misses\":1,\"collisions\":0,\"breaches\":0}]");
    JsonNode worst = summary.get("bodies").get(0);
    assertThat(worst.get("body").asText()).isEqualTo("b");
    assertThat(worst.get("duration").asDouble()).isEqualTo(6);
    assertThat(worst.get("unwatched").asDouble()).isEqualTo(5);
    assertThat(worst.get("advice").asText()).contains("max_gap: 4.5s", "max_speed: 180");
    assertThat(err.toString()).contains("poses.csv:7: another pose", "poses.csv:8", "poses.csv:9");
    assertThat(err.toString())
        .contains("Lost before the end: 1 body", "a: unwatched since 1.000, for the last 5.0 s");
    // a was away for its last 5 s, and b for 5 s of its 6.
    assertThat(summary.get("unwatched_share").asDouble()).isEqualTo(10.0 / 12);
    assertThat(Files.readAllLines(rejectedFile)).hasSize(3);
  }

  @Test
  void aGateDoesNotPassOnBodiesThatNeverShareAMoment() throws IOException {
    String poses = "time,body,x,y\n0,a,0,0\n10,a,0,0\n20,a,0,0\n900,b,0,0\n910,b,0,0\n";

    assertThat(replay(poses, "--fail-on", "collision")).isEqualTo(2);
    assertThat(err.toString())
        .contains("3 of 3 intervals between poses exceed max_gap", "never overlap in time");
  }

  @Test
  void saysWhenFleetsAreOnDifferentSites() throws IOException {
    assertThat(replay("time,body,x,y,site\n0,a,0,0,east\n0,b,0,0,west\n")).isZero();
    assertThat(err.toString()).contains("Sites: 2 ('east', 'west')", "no pair was ever watched");
  }

  @Test
  void aGateDoesNotPassOnPairsThatAreAllIgnored() throws IOException {
    Path scene =
        Files.writeString(
            folder.resolve("scene.yaml"),
            """
            models: {ball: {match: "*", shape: {type: sphere, radius: 1}}}
            rules: [{between: [ball, ball], ignore: true}]
            """);

    assertThat(replay(PASSING, "--scene", "" + scene, "--fail-on", "collision")).isEqualTo(2);
    assertThat(err.toString()).contains("no pair was ever watched");
  }

  @Test
  void aFailedRunKeepsTheOldOutput() throws IOException {
    Path events = Files.writeString(folder.resolve("events.jsonl"), "precious");

    assertThat(replay("time,body,x,y\n0,a,NaN,0\n", "--out", "" + events)).isEqualTo(2);
    assertThat(events).hasContent("precious");
    assertThat(err.toString()).contains("no usable pose").doesNotContain("Exception");
  }

  @Test
  void refusesToWriteOverItsInput() throws IOException {
    assertThat(replay(PASSING, "--out", "" + folder.resolve("poses.csv"))).isEqualTo(2);
    assertThat(folder.resolve("poses.csv")).hasContent(PASSING);
  }

  @Test
  void namesABadOption() throws IOException {
    assertThat(replay(PASSING, "--cell-size", "0")).isEqualTo(2);
    assertThat(replay(PASSING, "--parallelism", "0")).isEqualTo(2);
    assertThat(replay(PASSING, "--scen", "x")).isEqualTo(2);
    assertThat(err.toString()).contains("--cell-size must", "--parallelism must", "--scene");
  }

  private int replay(String csv, String... options) throws IOException {
    Path poses = Files.writeString(folder.resolve("poses.csv"), csv);
    List<String> arguments = new ArrayList<>(List.of("replay", poses.toString()));
    arguments.addAll(List.of(options));
    return Main.run(new PrintWriter(out), new PrintWriter(err), arguments.toArray(String[]::new));
  }
}
