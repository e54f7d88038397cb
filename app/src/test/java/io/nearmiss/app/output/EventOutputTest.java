package io.nearmiss.app.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.schemas.EndReason;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Vector;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventOutputTest {
  @TempDir Path folder;
  private final StringWriter stdout = new StringWriter();

  @ParameterizedTest
  @ValueSource(strings = {"events.jsonl", "events.CSV", "events.avro"})
  void readsBackWhatItWrote(String name) {
    List<Event> events = List.of(nearMiss("=1+1"), ended("'é, \"b\"\n"), nearMiss("007"));
    assertThat(readBack(write(name, events))).isEqualTo(events);
    assertThat(readBack(write(name, List.of()))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "=cmd(), true",
    "@a, true",
    "-2, true",
    "007, true",
    "4e1234, true",
    "3-4, true",
    "MAR1, true",
    "1234567890123456, true",
    "1.10, true",
    "amr-7, false",
    "252, false",
    "0, false"
  })
  void marksAsTextTheIdsThatASpreadsheetWouldChange(String id, boolean marked) throws IOException {
    String row = Files.readAllLines(write("events.csv", List.of(nearMiss(id)))).get(1);
    assertThat(row).contains("," + (marked ? "'" : "") + id + ",z,");
  }

  @Test
  void printsATableThatIdsCannotDisturb() {
    try (EventOutput output = EventOutput.open(null, new PrintWriter(stdout))) {
      output.write(nearMiss("a\u001b[2J"));
      output.write(ended("a"));
      output.commit();
    }
    assertThat(stdout.toString().lines())
        .containsExactly(
            "     TIME  TYPE       A             B             DISTANCE  THRESHOLD  NOTE",
            "    1.500  NEAR_MISS  a\\u001b[2J    z              0.500 m    0.500 m  closing at 1.25 m/s",
            "    1.500  ENDED      a             z              0.500 m    0.500 m  closest -0.100 m,"
                + " lasted 0.500 s, unwatched");
  }

  @Test
  void leavesAnExistingFileAloneUntilItCommits() throws IOException {
    Path file = Files.writeString(folder.resolve("events.jsonl"), "precious");
    try (EventOutput output = EventOutput.open(file.toString(), new PrintWriter(stdout))) {
      for (int i = 0; i < 1000; i++) {
        output.write(nearMiss("a"));
      }
    }
    assertThat(file).hasContent("precious");
    assertThat(folder.toFile().list()).containsExactly("events.jsonl");
  }

  @Test
  void writesThroughALink() throws IOException {
    Path real = Files.writeString(folder.resolve("real"), "old");
    Files.createSymbolicLink(folder.resolve("link.jsonl"), real);
    assertThat(write("link.jsonl", List.of(nearMiss("a")))).isSymbolicLink();
    assertThat(readBack(real)).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"events.xlsx, .jsonl", "absent/events.csv, folder does not exist"})
  void refusesAPlaceItCannotWrite(String name, String cause) {
    assertThatThrownBy(() -> write(name, List.of()))
        .isInstanceOf(UnusableInputException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"events.jsonl", "events.csv", "events.avro"})
  void refusesEventsThatAreCutShort(String name) throws IOException {
    Path file = write(name, List.of(nearMiss("a"), ended("a")));
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - 30));
    assertThatThrownBy(() -> readBack(file))
        .isInstanceOf(UnusableInputException.class)
        .hasMessageStartingWith(file.toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"hello", "time,body,x,y\n", "{\"time\":1,\"body\":\"a\"}", "<html>"})
  void refusesOneLineThatIsNoEvent(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("other"), text);

    assertThatThrownBy(() -> readBack(file)).isInstanceOf(UnusableInputException.class);
  }

  @Test
  void geoJsonHasOnePointAnEncounterWhereItWasClosest() throws IOException {
    Event ended = ended("a");
    ended.setSeq(3);
    ended.setMinLat(47.5);
    ended.setMinLon(8.25);
    Event open = nearMiss("b");
    open.setEncounter("open");
    Event warning = nearMiss("c");
    warning.setEncounter("warning");
    warning.setType(EventType.WARNING);

    JsonNode features = geoJson(nearMiss("a"), ended, ended, open, warning);

    assertThat(features.findValues("coordinates"))
        .map(JsonNode::toString)
        .containsExactly("[8.25,47.5]", "[8.0,47.0]");
    assertThat(features.findValuesAsText("outcome")).containsExactly("collision", "near miss");
    assertThat(features.at("/1/properties/ended").isNull()).isTrue();
  }

  @Test
  void geoJsonPlacesAnEndingThatHasOnlyItsOwnDegrees() throws IOException {
    Event ended = ended("a");
    ended.setPointA(new Vector(0.0, 0.0, 0.0));
    ended.setPointB(new Vector(0.0, 0.0, 0.0));
    ended.setMinPoint(new Vector(0.0, 1111.7, 0.0));

    // A degree of latitude is 111.17 km at 47 degrees.
    assertThat(geoJson(ended).at("/0/geometry/coordinates/1").asDouble())
        .isCloseTo(47.01, within(1e-6));
  }

  @Test
  void geoJsonNeedsAnOrigin() {
    assertThatThrownBy(() -> write("events.geojson", List.of(nearMiss("a"))))
        .hasMessageContaining("origin");
  }

  private JsonNode geoJson(Event... events) throws IOException {
    for (Event event : events) {
      event.setLat(47.0);
      event.setLon(8.0);
    }
    return new ObjectMapper()
        .readTree(write("e.geojson", List.of(events)).toFile())
        .get("features");
  }

  private Path write(String name, List<Event> events) {
    Path file = folder.resolve(name);
    try (EventOutput output = EventOutput.open(file.toString(), new PrintWriter(stdout))) {
      events.forEach(output::write);
      output.commit();
    }
    return file;
  }

  private static List<Event> readBack(Path file) {
    List<Event> events = new ArrayList<>();
    EventFiles.read(file, events::add, status -> fail("an event was read as a status"));
    return events;
  }

  private static Event nearMiss(String a) {
    return Event.newBuilder()
        .setEncounter("12e45")
        .setSeq(0)
        .setType(EventType.NEAR_MISS)
        .setTime(Instant.ofEpochSecond(1, 500_001_000))
        .setSite("")
        .setA(a)
        .setB("z")
        .setClassA("robot")
        .setClassB("person")
        .setDistance(0.5)
        .setThreshold(0.5)
        .setPointA(new Vector(0.1 + 0.2, -2e-9, 3.0))
        .setPointB(new Vector(4.0, 5.0, 6.0))
        .setNormal(new Vector(1.0, 0.0, 0.0))
        .setClosingSpeed(1.25)
        .setHeld(false)
        .build();
  }

  private static Event ended(String a) {
    Event event = nearMiss(a);
    event.setType(EventType.ENDED);
    event.setReason(EndReason.UNWATCHED);
    event.setStarted(Instant.ofEpochSecond(1));
    event.setCollided(true);
    event.setMinDistance(-0.1);
    event.setMinTime(Instant.ofEpochSecond(1, 1000));
    event.setMinPoint(new Vector(7.0, 8.0, 9.0));
    return event;
  }
}
