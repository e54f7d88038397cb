package io.nearmiss.app.report;

import static io.nearmiss.app.report.Examples.HOSTILE;
import static io.nearmiss.app.report.Examples.encounter;
import static io.nearmiss.app.report.Examples.markup;
import static io.nearmiss.app.report.Examples.page;
import static io.nearmiss.app.report.Examples.section;
import static io.nearmiss.app.report.Examples.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
  private static final List<Event> EVENTS =
      Stream.of(
              encounter("p1", "r1", 0, 0.3, 10.1, 5.1),
              encounter("p2", "r1", 10, -0.05, 10.2, 5.2),
              encounter("r1", "r2", 100, 0.1, 40, 20))
          .flatMap(List::stream)
          .toList();

  @Test
  void countsEachEncounterOnce() {
    String page = page(EVENTS);

    assertThat(figures(page))
        .startsWith("Collisions 1 of 3 encounters Near misses 2 of 3 encounters")
        .contains("Deepest overlap 0.050 m p2 and r1");
    assertThat(section(page, "classes")).endsWith("p – r 1 1 −0.050 m r – r 0 1 0.100 m");
    assertThat(section(page, "bodies")).contains("Closest r1 r 1 2 −0.050 m p2 p 1 0");
    assertThat(section(page, "map"))
        .contains("A x 10.5, y 5.5 p – r 1 1 B x 40.5, y 20.5 r – r 0 1");
    assertThat(section(page, "time")).contains("From 12:00:10.00: 1 collision, 0 near misses");
    assertThat(section(page, "distances")).contains("Up to 0.100 m: 0 collisions, 1 near miss");
    assertThat(section(page, "worst"))
        .containsSubsequence(
            "1 Collision p2 and r1",
            "12:00:11.00",
            "2.00 m/s 2 s",
            "2 Near miss r1 and r2",
            "3 Near miss p1");
    assertThat(page).contains("3 Mar 2025, 12:00:00 to 12:01:42 UTC").doesNotContain("private");
  }

  @Test
  void orderRepeatsAndNewerTypesChangeNothing() {
    List<Event> jumbled = new ArrayList<>(EVENTS);
    jumbled.addAll(EVENTS);
    Event newer = encounter("x", "y", 500, 0.1, 0, 0).get(0);
    newer.setType(EventType.UNKNOWN);
    jumbled.add(newer);
    for (int seed = 0; seed < 10; seed++) {
      Collections.shuffle(jumbled, new Random(seed));
      assertThat(page(jumbled)).isEqualTo(page(EVENTS));
    }
  }

  @Test
  void anEncounterThatLacksItsStartOrItsEndStillCounts() {
    List<Event> events = new ArrayList<>(encounter("a", "b", 0, -0.1, 0, 0).subList(0, 2));
    events.add(encounter("c", "d", 0, 0.2, 0, 0).get(1));
    String page = page(events);

    assertThat(figures(page)).startsWith("Collisions 1 of 2 encounters");
    assertThat(page).contains("1 encounter was still open");
    assertThat(section(page, "worst"))
        .containsSubsequence("a and b", "still open", "c and d", "2 s");
  }

  @Test
  void storedEventsNeverClaimThatAllWasWatched() {
    String page = page(List.of());

    assertThat(page).contains("No encounters were recorded");
    assertThat(figures(page)).contains("Unwatched Unknown");
  }

  @Test
  void aReplaySaysWhatWentUnwatchedAndWhatWouldHelp() {
    String page = Examples.replayPage("a", "");

    assertThat(figures(page)).contains("Unwatched 25% of the time of 2 bodies");
    assertThat(page).contains("Warning: a has most of its intervals over max_gap");
    assertThat(section(page, "unwatched"))
        .contains("Of 17 poses read, 14 were used, 1 repeated and 2 rejected (2 out of order)")
        .endsWith("a 10 s 33.3% 1 0 2 max_gap: 10s would join its gaps");
  }

  @Test
  void theDistancePlotFollowsThePoses() {
    String page = Examples.replayPage("a", "");
    double contact = heights(page, "<polyline class='contact' points='", "'")[0];
    double[] threshold = heights(page, "<polyline class='threshold' points='", "'");
    double[] distance = heights(page, "<polyline class='distance' points='", "'");
    double perMetre = (threshold[0] - contact) / 0.5;

    assertThat((distance[0] - contact) / perMetre)
        .isCloseTo(Math.hypot(2.5, 0.8) - 0.6, within(0.002));
    assertThat((distance[distance.length / 2] - contact) / perMetre).isCloseTo(0.2, within(0.002));
  }

  @Test
  void theDistancePlotShowsWhereThePosesRanOut() {
    assertThat(Examples.replayPage("a", "", 4)).doesNotContain("<rect class='unwatched'");
    // The plot runs from -1.5 s to 3.5 s, so 3 s is nine tenths of the way along.
    assertThat(Examples.replayPage("a", "", 3)).contains("<rect class='unwatched' x='90.");
  }

  @Test
  void namesStayText() {
    assertThat(Examples.replayPage(HOSTILE, HOSTILE))
        .contains("&lt;img src=x onerror=alert(1)&gt;&#39;&quot;&amp;{}")
        .doesNotContain("<img", "<script", "\u202e");
  }

  @Test
  void aHundredThousandEncountersMakeASmallPage() {
    String page = Examples.crowdedPage(100_000);

    assertThat(figures(page))
        .startsWith("Collisions 10,000 of 100,000 encounters Near misses 90,000");
    assertThat(page.length()).isLessThan(400_000);
  }

  @Test
  void theSquareWithTheCollisionsIsListedBesideABusierOne() {
    List<Event> events = new ArrayList<>(encounter("a", "b", 0, 0.1, 40, 20));
    for (int i = 1; i <= 12; i++) {
      events.addAll(encounter("a", "b", 10 * i, i <= 2 ? -0.1 : 0.1, i <= 2 ? 11.2 : 10.2, 5.2));
    }

    assertThat(section(page(events), "map"))
        .contains("x 10.5, y 5.5 a – b 0 10", "x 11.5, y 5.5 a – b 2 0");
  }

  @Test
  void breachesAndPossibleContactsAreCountedApart() {
    List<Event> events = new ArrayList<>(encounter("p3", "r1", 200, 0.2, 0, 0));
    events.addAll(encounter("p4", "r1", 210, 0.21, 0, 0));
    events.forEach(event -> event.setUncertainty(0.1));
    events.addAll(EVENTS);
    Event outside = encounter("fence", "r1", 300, 0.1, 0, 0).get(1);
    outside.setBreached(true);
    outside.setMinDistance(-30.0);
    events.add(outside);

    assertThat(figures(page(events)))
        .contains("Collisions 1 of 6", "Breaches 1 of 6")
        .contains("Near misses 4 of 6 encounters; 1 possible contact", "Deepest overlap 0.050 m");
  }

  @Test
  void aStrayEncounterDoesNotSquashTheMap() {
    List<Event> events = new ArrayList<>(encounter("a", "b", 0, 0.1, 9e6, 9e6));
    for (int i = 0; i < 200; i++) {
      events.addAll(encounter("a", "b", 1 + i, 0.1, i % 20, i % 7));
    }

    assertThat(section(page(events), "map"))
        .contains("squares of 0.5 m. Far outside this map: 1 encounter.");
  }

  @ParameterizedTest
  @CsvSource({
    "1970-01-01T00:00:52Z, 1970-01-01T00:13:45.4Z, 52.00 s to 825.40 s on the recording’s clock (12 min 53 s), 600",
    "2025-03-03T08:00:00Z, 2025-03-03T16:00:00Z, '3 Mar 2025, 08:00:00 to 16:00:00 UTC (8 h)', 14:00",
    "2025-03-03T08:00:00Z, 2025-03-13T09:00:00Z, '3 Mar 2025, 08:00:00 to 13 Mar 2025, 09:00:00 UTC (10 days 1 h)', 8 Mar"
  })
  void periodsReadAsPeopleWriteThem(Instant start, Instant end, String described, String lastTick) {
    Period period = new Period(Micros.of(start), Micros.of(end), java.time.ZoneOffset.UTC);
    long step = period.step(5);

    assertThat(period.describe().replace('\u00a0', ' ')).isEqualTo(described);
    assertThat(period.tick((period.end() / step - 1) * step, step)).isEqualTo(lastTick);
  }

  @ParameterizedTest
  @CsvSource({"0, 0%", "0.00001, <0.1%", "0.1, 10%", "0.99999, >99.9%", "1, 100%"})
  void aLittleIsNeverShownAsNone(double share, String shown) {
    assertThat(Words.percent(share)).isEqualTo(shown);
  }

  private static String figures(String page) {
    return text(page, "<dl class='figures'>", "</dl>");
  }

  private static double[] heights(String page, String from, String to) {
    String worst = markup(page, "<article>", "</article>");
    return Stream.of(markup(worst, from, to).split("\\s"))
        .mapToDouble(point -> Double.parseDouble(point.substring(point.indexOf(',') + 1)))
        .toArray();
  }
}
