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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BreachSummaryTest {
  private static final String BALL =
      "max_gap: 10s\nmodels: {ball: {match: '*', shape: {type: sphere, radius: 0.5}}}\n";
  private static final String FENCED =
      BALL + "obstacles: {yard: {keep_in: true, shape: {type: box, size: [20, 20, 20]}}}";
  private static final String ONE_STRAYS = "0,a,0,0\n5,a,90,0\n0,b,0,5\n5,b,0,9.4\n";

  @TempDir Path folder;
  private final StringWriter err = new StringWriter();

  @Test
  void breachesAreCountedApart() throws IOException {
    Path file = folder.resolve("summary.json");
    assertThat(replay(ONE_STRAYS, FENCED, "--summary=" + file)).isZero();
    JsonNode summary = new ObjectMapper().readTree(file.toFile());
    assertThat(summary.findValuesAsText("breaches")).containsExactly("1", "1");
    assertThat(summary.findValuesAsText("near_misses")).containsExactly("1", "1");
    assertThat(summary.get("closest_calls").findValuesAsText("a")).containsExactly("b");
    assertThat(err.toString()).contains("0 collisions, 1 breach and 1 near miss");
  }

  @ParameterizedTest
  @CsvSource({"breach, 90, 1", "near-miss, 90, 1", "collision, 90, 0", "breach, 9.4, 0"})
  void aBreachFailsItsOwnGateAndThatOfNearMisses(String gate, double x, int status)
      throws IOException {
    assertThat(replay("0,a,0,0\n5,a," + x + ",0\n", FENCED, "--fail-on=" + gate)).isEqualTo(status);
  }

  @Test
  void theGateDoesNotPassOnASceneWithNothingToBreach() throws IOException {
    assertThat(replay(ONE_STRAYS, BALL, "--fail-on=breach")).isEqualTo(2);
    assertThat(err.toString()).contains("--fail-on breach checks nothing");
  }

  private int replay(String poses, String scene, String option) throws IOException {
    Path posesFile = Files.writeString(folder.resolve("poses.csv"), "time,body,x,y\n" + poses);
    Path sceneFile = Files.writeString(folder.resolve("scene.yaml"), scene);
    return Main.run(
        new PrintWriter(new StringWriter()),
        new PrintWriter(err),
        "replay",
        "" + posesFile,
        "--scene=" + sceneFile,
        option);
  }
}
