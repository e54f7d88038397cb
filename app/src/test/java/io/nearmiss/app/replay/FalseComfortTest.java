package io.nearmiss.app.replay;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.live.Command;
import io.nearmiss.app.live.Promise;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A replay says what it could not watch, and no setting of one model makes it endless. */
class FalseComfortTest {
  @TempDir private Path folder;

  @Test
  @Promise
  void aBodyThatFallsSilentForGoodIsNamed() throws IOException {
    String said =
        replay(
            "",
            200,
            row ->
                Math.floorDiv(row, 2) / 10.0
                    + (row % 2 == 0 && row < 20
                        ? ",amr-10,50"
                        : row % 2 == 0 ? ",amr-2,20" : ",amr-1,0"));
    assertThat(said)
        .contains("Unwatched: 31.4%", "amr-10: unwatched since 0.900, for the last 9.0 s");
  }

  @Test
  @Promise
  void aStoppingDistanceOfKilometresIsPointedOut() throws IOException {
    assertThat(replay("deceleration: 2,", 2, row -> row + ",amr-1,0"))
        .contains("stopping distance is 2,500 m", "max_speed");
  }

  /** Cut into half seconds, these holds would be hundreds of millions of sweeps. */
  @Test
  @Promise
  void aDaysHoldOfAFleetIsSweptToItsEnd() throws IOException {
    assertThat(
            replay("hold: 24h,", 2_000, row -> "0,amr-" + row + "," + (row == 1 ? 0.1 : 5 * row)))
        .contains("1 collision");
  }

  /** Fitted afresh at each pose, these lines would take a hundred billion steps. */
  @Test
  @Promise
  void tenMinutesOfPosesAreSmoothed() throws IOException {
    assertThat(replay("smooth: 10m,", 400_000, row -> row / 1e3 + ",amr-1," + row / 1e3))
        .contains("400,000");
  }

  /** Replays rows of time, body and x, and returns all that was said. */
  private String replay(String modelKeys, int rows, IntFunction<String> row) throws IOException {
    Path scene =
        Files.writeString(
            folder.resolve("scene.yaml"),
            "models: {amr: {match: '*', %s shape: {type: sphere, radius: 0.3}}}"
                .formatted(modelKeys));
    Stream<String> lines = IntStream.range(0, rows).mapToObj(row).map(each -> each + ",1");
    Path poses =
        Files.write(
            folder.resolve("poses.csv"), Stream.concat(Stream.of("time,body,x,y"), lines).toList());
    Command replay = Command.run("replay", "" + poses, "--scene", "" + scene);
    return replay.err() + replay.out();
  }
}
