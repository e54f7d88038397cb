package io.nearmiss.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.cli.Main;
import io.nearmiss.app.docs.Recipe;
import io.nearmiss.app.output.EventOutput;
import io.nearmiss.schemas.Event;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportCommandTest {
  @TempDir Path folder;
  private final StringWriter err = new StringWriter();

  @Test
  void mergesFilesOfEveryFormatAndDrawsTheScene() throws IOException {
    List<Event> first = Examples.encounter("a", "b", 0, -0.1, 0, 0);
    Path scene =
        Files.writeString(
            folder.resolve("scene.yaml"),
            """
            models: {any: {match: "*", shape: {type: sphere, radius: 1}}}
            obstacles: {rack: {shape: {type: box, size: [4, 1, 2], position: [3, 3, 0], yaw: 0.3}}}
            """);
    Path out = folder.resolve("report.html");

    int status =
        report(
            stored("one.jsonl", first),
            stored("again.csv", first),
            stored("two.avro", Examples.encounter("a", "c", 5, 0.2, 5, 5)),
            "--scene",
            scene,
            "--out",
            out);

    assertThat(status).as(err.toString()).isZero();
    assertThat(err.toString()).contains("2 encounters");
    String page = Files.readString(out);
    assertThat(Examples.section(page, "bodies")).contains("a a 1 1 −0.100 m");
    String corners = Examples.markup(page, "<polygon class='obstacle' points='", "'");
    assertThat(Stream.of(corners.split("\\s")).distinct()).hasSize(4);
  }

  @Test
  void theDocsExampleChoosesOneBody() throws IOException {
    new Recipe("report.md", "The incident report").run(folder);

    assertThat(Examples.section(Files.readString(folder.resolve("replay.html")), "worst"))
        .contains("amr-01 and forklift-01", "amr-02 and amr-03");
    assertThat(Examples.section(Files.readString(folder.resolve("amr-01.html")), "worst"))
        .contains("amr-01 and forklift-01")
        .doesNotContain("amr-02");
  }

  @Test
  void aHoldThatIsPlayedOutDoesNotLengthenThePeriod() throws IOException {
    Path poses =
        Files.writeString(
            folder.resolve("poses.csv"), "time,body,x,y\n0,a,0,0\n0,b,1,0\n1,a,0,0\n1,b,1,0\n");
    Path scene =
        Files.writeString(
            folder.resolve("scene.yaml"),
            "models: {any: {match: '*', hold: 1h, shape: {type: sphere, radius: 1}}}");
    Path out = folder.resolve("report.html");

    PrintWriter said = new PrintWriter(err);
    Main.run(said, said, "replay", poses + "", "--scene", scene + "", "--report", out + "");

    assertThat(Examples.text(Files.readString(out), "<title>", "</title>")).endsWith("(1 s)");
  }

  @Test
  void aBadFileIsNamedAndLeavesTheOldReport() throws IOException {
    Path bad = Files.writeString(folder.resolve("bad.jsonl"), "{\"encounter\": ");
    Path out = Files.writeString(folder.resolve("report.html"), "yesterday");

    assertThat(report(bad, "--out", out)).isEqualTo(2);
    assertThat(err.toString()).contains("bad.jsonl", "line 1");
    assertThat(out).hasContent("yesterday");
  }

  @Test
  void anImpossiblePlaceIsRefused() {
    Path events = stored("events.avro", Examples.encounter("a", "b", 0, 0.1, Double.NaN, 0));

    assertThat(report(events, "--out", folder.resolve("report.html"))).isEqualTo(2);
    assertThat(err.toString()).contains("events.avro", "encounter a/b/0");
  }

  @Test
  void neverOverwritesItsInput() {
    Path events = stored("events.jsonl", Examples.encounter("a", "b", 0, 0.1, 0, 0));

    assertThat(report(events, "--out", events)).isEqualTo(2);
    assertThat(events).content().contains("NEAR_MISS");
  }

  private Path stored(String name, List<Event> events) {
    Path file = folder.resolve(name);
    try (EventOutput output = EventOutput.open(file.toString(), new PrintWriter(err))) {
      events.forEach(output::write);
      output.commit();
    }
    return file;
  }

  private int report(Object... arguments) {
    String[] words =
        Stream.concat(Stream.of("report"), Stream.of(arguments).map(Object::toString))
            .toArray(String[]::new);
    return Main.run(new PrintWriter(new StringWriter()), new PrintWriter(err), words);
  }
}
