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

class WarningSummaryTest {
  private static final String SCENE =
      """
      max_gap: 10s
      models: {ball: {match: "*", shape: {type: sphere, radius: 0.5}, margin: 0}}
      rules: [{between: [ball, ball], warn: 2s}]
      """;

  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void saysHowManyWarningsCameTrueAndHowEarly() throws IOException {
    String poses =
        approach("hits", 0, 6, 0.5)
            + approach("hits-too", 10, 5, 0.5)
            + approach("starts-close", 20, 1.5, 0.5)
            + approach("stops", 30, 6, 1.75)
            + approach("stops-late", 40, 6, 1.2)
            + "0,cut,6,50\n3.75,cut,2.25,50\n0,post,0,50\n9,post,0,50\n";
    Path summary = folder.resolve("summary.json");

    assertThat(replay(poses, SCENE, "--summary", "" + summary)).isZero();

    JsonNode forecasts = new ObjectMapper().readTree(summary.toFile()).get("forecasts");
    assertThat(forecasts.get("warnings").asInt()).isEqualTo(6);
    assertThat(forecasts.get("came_true").asInt()).isEqualTo(3);
    assertThat(forecasts.get("undecided").asInt()).isEqualTo(1);
    assertThat(forecasts.get("lead_time"))
        .hasToString("{\"least\":0.5,\"median\":2.0,\"most\":2.0}");
    assertThat(forecasts.get("min_time_to_contact").findValuesAsText("warnings"))
        .containsExactly("1", "0", "1", "1");
    assertThat(err.toString())
        .contains(
            "3 collisions and 0 near misses",
            "Warnings: 6 raised, 3 came true, 1 undecided when the watch ended",
            "lead time: median 2.00 s, from 0.50 to 2.00 s",
            "1 at 0-0.25 s, 1 at 0.5-1 s, 1 at 1-1.5 s");
  }

  @Test
  void theTableSaysHowLongThereWasToGo() throws IOException {
    replay(approach("hits", 0, 6, 0.5) + approach("stops", 10, 6, 1.75), SCENE);
    assertThat(out.toString())
        .contains("2.00 s to go, closing at 1.00 m/s", "came true", "least time to go 0.75 s");
  }

  @Test
  void aWarningFailsOnlyItsOwnGate() throws IOException {
    String stopsShort = approach("stops", 0, 6, 1.75);
    assertThat(replay(stopsShort, SCENE, "--fail-on", "near-miss,collision")).isZero();
    assertThat(replay(stopsShort, SCENE, "--fail-on", "warning")).isEqualTo(1);
    assertThat(replay(approach("stops", 0, 6, 3.5), SCENE, "--fail-on", "warning")).isZero();
  }

  @Test
  void theGateDoesNotPassOnASceneThatNeverWarns() throws IOException {
    String scene = SCENE.replace("warn: 2s", "near: 0.1");
    assertThat(replay(approach("hits", 0, 6, 0.5), scene, "--fail-on", "warning")).isEqualTo(2);
    assertThat(err.toString())
        .contains("no rule of the scene has a 'warn'")
        .doesNotContain("Warnings:");
  }

  /** A ball rolls at 1 m/s from one x to another and stays, by a post that it touches at x = 1. */
  private static String approach(String id, int y, double from, double to) {
    return "0,%1$s,%3$s,%2$s\n%5$s,%1$s,%4$s,%2$s\n9,%1$s,%4$s,%2$s\n0,%1$s-post,0,%2$s\n9,%1$s-post,0,%2$s\n"
        .formatted(id, y, from, to, from - to);
  }

  private int replay(String rows, String scene, String... options) throws IOException {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "replay",
                "" + Files.writeString(folder.resolve("poses.csv"), "time,body,x,y\n" + rows),
                "--scene",
                "" + Files.writeString(folder.resolve("scene.yaml"), scene)));
    arguments.addAll(List.of(options));
    return Main.run(new PrintWriter(out), new PrintWriter(err), arguments.toArray(String[]::new));
  }
}
