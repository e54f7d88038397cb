package io.nearmiss.app.distance;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.cli.Main;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DistanceCommandTest {
  private static final String PAIR =
      """
      {"id": "p", "note": 1, "a": {"type": "box", "size": [2, 2, 2]}, \
      "b": {"type": "sphere", "radius": 1, "position": [1.5, 0, 0]}}
      """;
  private static final String ANSWER =
      """
      {"id":"p","distance":-0.5,"point_a":[1.0,0.0,0.0],"point_b":[0.5,0.0,0.0],\
      "normal":[1.0,0.0,0.0]}
      """;

  @TempDir Path folder;

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void answersEachLine() throws IOException {
    assertThat(runOn(PAIR + "\n" + PAIR, UTF_8)).isZero();
    assertThat(out).hasToString(ANSWER + ANSWER);
    assertThat(err).hasToString("");
  }

  @Test
  void readsAListThatWindowsSaved() throws IOException {
    String list = "\ufeff[" + PAIR + "," + PAIR + "]";
    assertThat(runOn(list.replace(", ", ",\r\n"), UTF_16LE)).isZero();
    assertThat(out).hasToString(ANSWER + ANSWER);
  }

  @Test
  void readsStandardInput() {
    InputStream before = System.in;
    System.setIn(new ByteArrayInputStream(PAIR.getBytes(UTF_8)));
    try {
      assertThat(run("distance")).isZero();
    } finally {
      System.setIn(before);
    }
    assertThat(out).hasToString(ANSWER);
  }

  @Test
  void namesAPairWithNoIdByItsLine() throws IOException {
    assertThat(runOn("\n" + PAIR.replace("\"id\": \"p\",", ""), UTF_8)).isZero();
    assertThat(out.toString()).startsWith("{\"id\":2,");
  }

  @Test
  void namesBadPairsAndAnswersTheRest() throws IOException {
    assertThat(runOn(PAIR.replace("\"radius\": 1", "\"radius\": -1") + PAIR + "{}\n7\n", UTF_8))
        .isEqualTo(2);
    assertThat(out).hasToString(ANSWER);
    assertThat(err.toString())
        .contains(":1: shape b: radius", ":3: \"a\" is missing", ":4: ", "skipped 3 of 4 pairs");
  }

  @Test
  void skipsAPairWithANumberThatIsNotFinite() throws IOException {
    assertThat(runOn(PAIR.replace("1.5", "NaN") + PAIR, UTF_8)).isEqualTo(2);
    assertThat(out).hasToString(ANSWER);
    assertThat(err.toString()).contains(":1: shape b: position");
  }

  @Test
  void stopsAtBrokenJsonAndNamesTheLineItBeganOn() throws IOException {
    assertThat(runOn(PAIR + "{\"id\": 2, \"a\": {\n" + PAIR, UTF_8)).isEqualTo(2);
    assertThat(out).hasToString(ANSWER);
    assertThat(err.toString()).contains(":2: stopped at unusable JSON").hasLineCount(1);
  }

  @Test
  void refusesAPairOverTheLimit() throws IOException {
    assertThat(runOn("{\"id\": 1" + " ".repeat(17 << 20) + "}", UTF_8)).isEqualTo(2);
    assertThat(err.toString()).contains(":1: ", "over the limit of 16 MiB");
  }

  @Test
  void namesAMissingFile() {
    assertThat(run("distance", folder.resolve("gone.jsonl").toString())).isEqualTo(2);
    assertThat(err.toString()).contains("gone.jsonl: no such file");
  }

  private int runOn(String text, Charset charset) throws IOException {
    return run(
        "distance", Files.writeString(folder.resolve("pairs.jsonl"), text, charset).toString());
  }

  private int run(String... arguments) {
    return Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
  }
}
