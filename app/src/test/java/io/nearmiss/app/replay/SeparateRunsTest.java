package io.nearmiss.app.replay;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.cli.Main;
import io.nearmiss.app.docs.Recipe;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeparateRunsTest {
  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  /** The robot passes a standing person between two poses, so many metres to the side. */
  private static String passing(double aside) {
    return IntStream.rangeClosed(0, 5)
        .mapToObj(t -> t + ",amr," + (2 * t - 4.801) + "," + aside + "\n" + t + ",person,0,0\n")
        .collect(Collectors.joining("", "time,body,x,y\n", ""));
  }

  @BeforeEach
  void writeTrials() throws IOException {
    write("trials/cautious.csv", passing(3));
    write("trials/default.csv", passing(0.8));
    write("trials/fast.csv", passing(0.2));
  }

  @Test
  void theRecipeGivesEachRunItsLeastDistance() throws IOException {
    assertThat(new Recipe("runs.md", "Compare runs").run(folder)).doesNotContain("warning");

    assertThat(
            Files.readAllLines(folder.resolve("runs.csv")).stream()
                .skip(1)
                .map(row -> row.replaceFirst("(,2\\.40)\\d+", "$1")))
        .containsExactly(
            "cautious,2.4,amr,person,2.40,0,0,0,0,2,12,0,5,0,",
            "default,0.2,amr,person,2.40,0,1,0,0,2,12,0,5,0,",
            "fast,-0.4,amr,person,2.40,1,0,0,0,2,12,0,5,0,");
  }

  @Test
  void theTableIsTheOneInTheDocsAndTheWorstRunDecidesTheGate() throws IOException {
    assertThat(replay("--each", "--fail-on", "collision")).isEqualTo(1);

    assertThat(Files.readString(Recipe.ROOT.resolve("docs/runs.md")))
        .contains("```text\n" + out + "```");
    assertThat(err.toString()).containsOnlyOnce("failed on").contains("nearmiss: fast: failed on");
  }

  @Test
  void aRunThatCannotBeReadNeverPassesForClean() throws IOException {
    write("trials/broken.csv", "1,2,3\n4,5,6\n");
    write("trials/alone.csv", "time,x,y\n0,0,0\n1,1,0\n");

    assertThat(replay("--each", "--runs", "-")).isEqualTo(2);
    assertThat(out.toString().lines())
        .hasSize(6)
        .anyMatch(row -> row.matches("alone,,,,,0,0.*no pair was ever watched.*"))
        .anyMatch(row -> row.matches("broken,{14}\"not replayed: .*no header.*"));
  }

  @Test
  void outputsAreKeptApartByNameOrBySite() throws IOException {
    assertThat(replay("--each", "--out", "-", "--summary", folder + "/{run}.json")).isZero();

    assertThat(out.toString().lines())
        .hasSize(6)
        .allMatch(event -> event.matches(".*\"encounter\":\"(default|fast)/.*\"site\":\"\\1\".*"));
    assertThat(folder.resolve("fast.json")).content().contains("\"collisions\" : 1");
    assertThat(replay("--each", "--report", folder + "/all.html")).isEqualTo(2);
    assertThat(replay("--each", "--out", folder + "/trials/{run}.csv")).isEqualTo(2);
    assertThat(err.toString()).contains("put {run} in its name", "it is also an input");
  }

  @Test
  void aFolderWithAFileForEachBodyIsOneRun() throws IOException {
    write("trials/monday/amr.csv", "time,x,y\n0,-2,5\n1,2,5\n");
    write("trials/monday/person.csv", "time,x,y\n0,0,0\n1,0,0\n");

    assertThat(replay("--each-folder", "--runs", "-")).isZero();
    assertThat(out.toString()).contains("\nmonday,4.4,amr,person,");
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private int replay(String... options) {
    String[] arguments =
        Stream.concat(Stream.of("replay", folder + "/trials"), Stream.of(options))
            .toArray(String[]::new);
    return Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
  }
}
