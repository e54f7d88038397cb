package io.nearmiss.app.report;

import io.nearmiss.app.command.Selection;
import io.nearmiss.app.summary.Summary;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.EndReason;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.RejectionReason;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import io.nearmiss.schemas.Vector;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Events and pages for the report's tests, and ways to read a page back. */
final class Examples {
  static final Instant NOON = Instant.parse("2025-03-03T12:00:00Z");
  static final String HOSTILE =
      "<img src=x onerror=alert(1)>'\"&{}</style></svg><script>alert(2)</script>\u202e"
          + "W".repeat(150);

  private Examples() {}

  /**
   * An encounter of two seconds that is closest in its middle. A body's class is its first letter.
   */
  static List<Event> encounter(String a, String b, int second, double least, double x, double y) {
    Instant start = NOON.plusSeconds(second);
    List<Event> events = new ArrayList<>();
    List<EventType> types =
        least > 0
            ? List.of(EventType.NEAR_MISS, EventType.ENDED)
            : List.of(
                EventType.NEAR_MISS, EventType.COLLISION, EventType.SEPARATED, EventType.ENDED);
    for (EventType type : types) {
      Event event = new Event();
      event.setEncounter(a + "/" + b + "/" + second);
      event.setSeq(events.size());
      event.setType(type);
      event.setTime(start.plusMillis(2000L * events.size() / (types.size() - 1)));
      event.setSite("");
      event.setA(a);
      event.setB(b);
      event.setClassA(a.substring(0, 1));
      event.setClassB(b.substring(0, 1));
      event.setDistance(type == EventType.COLLISION ? 0 : 0.5);
      event.setThreshold(0.5);
      event.setPointA(new Vector(x, y, 0.0));
      event.setPointB(new Vector(x, y, 0.0));
      event.setNormal(new Vector(1.0, 0.0, 0.0));
      event.setClosingSpeed(1 + events.size());
      events.add(event);
    }
    Event ended = events.get(events.size() - 1);
    ended.setReason(EndReason.APART);
    ended.setStarted(start);
    ended.setCollided(least <= 0);
    ended.setMinDistance(least);
    ended.setMinTime(start.plusSeconds(1));
    ended.setMinPoint(new Vector(x, y, 0.0));
    return events;
  }

  static String page(List<Event> events) {
    Report report = new Report(Selection.ALL);
    events.forEach(report::add);
    return report.ofEvents(List.of("/private/folder/events.jsonl"), null).html().toString();
  }

  /** Encounters over a week, among a thousand bodies. Every tenth is a collision. */
  static String crowdedPage(int encounters) {
    Random random = new Random(1);
    Report report = new Report(Selection.ALL);
    for (int i = 0; i < encounters; i++) {
      double least = i % 10 == 0 ? -random.nextDouble(0.2) : random.nextDouble(0.01, 0.5);
      double x = 100 + 25 * random.nextGaussian();
      encounter("r" + i % 500, "p" + i % 499, 6 * i, least, x, random.nextDouble(80))
          .forEach(report::add);
    }
    return report.ofEvents(List.of("week.avro"), null).html().toString();
  }

  /** A replay in which one body passes another at 1 m/s, and then falls silent for a while. */
  static String replayPage(String a, String site) {
    return replayPage(a, site, 4);
  }

  static String replayPage(String a, String site, int lastSecond) {
    Scene scene = SceneSource.ofSpheres(0.3, 0.25).parse();
    List<Reading> poses = new ArrayList<>();
    for (int second = -2; second <= lastSecond; second++) {
      long time = Micros.of(NOON.plusSeconds(second));
      RecordSource source = RecordSource.inFile("poses.csv", 1);
      poses.add(new ReceivedPose(time, a, second - 1, 0.4, 0, 0, 0, 0, 1, site, "", "", source));
      poses.add(new ReceivedPose(time, "z", 0, -0.4, 0, 0, 0, 0, 1, site, "", "", source));
    }
    Report report = new Report(Selection.ALL);
    for (Event event : encounter(a, "z", 0, 0.2, 0, 0)) {
      event.setSite(site);
      event.setClassA(a);
      report.add(event);
    }
    List<Summary.Body> bodies =
        List.of(
            new Summary.Body(
                a, 7, 0, 2, 30_000_000, 10_000_000, 0, 0, 1, 0, "max_gap: 10s would join its gaps"),
            new Summary.Body("z", 7, 0, 0, 10_000_000, 0, 0, 0, 0, 0, ""));
    long start = Micros.of(NOON) - 2_000_000;
    var coverage = new io.nearmiss.core.coverage.Coverage();
    coverage.add(status(StatusType.FOUND, a, start));
    coverage.add(status(StatusType.LOST, a, start + 5_000_000));
    coverage.add(status(StatusType.FOUND, a, start + 15_000_000));
    coverage.add(status(StatusType.FOUND, "z", start + 20_000_000));
    Summary summary =
        new Summary(
            14,
            1,
            Map.of(RejectionReason.OUT_OF_ORDER, 2L),
            List.of(),
            start,
            start + 30_000_000,
            List.of(),
            0,
            List.of(),
            null,
            bodies,
            coverage,
            List.of(""),
            false,
            true,
            List.of(a + " has most of its intervals over max_gap"));
    return report.ofReplay(List.of(a + ".csv"), scene, summary, poses.iterator());
  }

  private static Status status(StatusType type, String body, long time) {
    return Status.newBuilder().setType(type).setBody(body).setTime(Micros.toInstant(time)).build();
  }

  /** The words of the element that starts with the given markup, up to the given end. */
  static String text(String page, String from, String to) {
    return markup(page, from, to)
        .replaceAll("<[^>]*>|&nbsp;", " ")
        .replaceAll("[\\s\u00a0]+", " ")
        .strip();
  }

  static String section(String page, String id) {
    return text(page, "<section id='" + id + "'>", "</section>");
  }

  static String markup(String page, String from, String to) {
    Matcher found =
        Pattern.compile(Pattern.quote(from) + "(.*?)" + Pattern.quote(to), Pattern.DOTALL)
            .matcher(page);
    if (!found.find()) {
      throw new AssertionError("the page has no " + from);
    }
    return found.group(1);
  }
}
