package io.nearmiss.app.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Records in and messages out, on a clock of the test's own. */
class AlertsTest {
  private static final long START = Instant.parse("2026-03-01T10:00:00Z").toEpochMilli();
  private static final Digest DIGEST =
      new Digest(ZoneId.of("Europe/Berlin"), URI.create("https://site/"));
  private static final Webhook.Answer TAKEN = new Webhook.Answer(null, 0);

  @TempDir Path folder;

  private final List<Message> calls = new ArrayList<>();
  private final List<Message> taken = new ArrayList<>();
  private final StringWriter err = new StringWriter();
  private Set<String> classes = Set.of();
  private Webhook.Answer answer = TAKEN;
  private long now = START;
  private boolean beating = true;
  private int encounters;
  private SavedState state;
  private Triage triage;
  private Sender sender;

  @BeforeEach
  void start() {
    state = SavedState.read(folder.resolve("state.json"), "input");
    Outbox outbox = new Outbox(state);
    triage = new Triage(new NotifyOptions().types(), classes, Duration.ofMinutes(1), state, outbox);
    sender = new Sender(outbox, 100, 12, this::post, new PrintWriter(err, true));
  }

  @Test
  void aCollisionGoesAtOnceAndSaysWhoWhereAndHowFast() {
    Event event = collision("amr-1", "tag-7");
    triage.add(event, now);
    sender.tick(now);

    assertThat(DIGEST.lines(taken.get(0)))
        .containsExactly(
            new Digest.Line(
                "Collision: amr-1 (robot) and tag-7 (person) touched, closing at 1.3 m/s, at x 4.0, y 2.5 on hall. 2026-03-01 11:00:00 CET.",
                "https://site/#encounter=" + event.getEncounter()));
  }

  @Test
  void filtersByTypeAndClassAndPassesOverRepeats() {
    classes = Set.of("person");
    start();
    Event wanted = collision("amr-1", "tag-1");
    Event robots = collision("amr-1", "amr-10");
    robots.setClassB("robot");
    Event near = collision("amr-2", "tag-2");
    near.setType(EventType.NEAR_MISS);
    List.of(wanted, robots, near, wanted).forEach(event -> triage.add(event, now));
    pass(120);

    assertThat(sent())
        .singleElement()
        .returns(Wording.idOf(wanted), Alert::id)
        .returns(0L, Alert::repeats);
  }

  @Test
  void aCoolDownGathersOnePairsAlertsAndHidesNone() {
    for (int i = 0; i < 4; i++) {
      triage.add(collision("amr-1", "tag-1"), now);
      pass(5);
    }
    triage.add(collision("amr-10", "tag-1"), now);
    pass(1);
    assertThat(texts()).hasSize(2).last().asString().contains("amr-10");

    pass(45);
    assertThat(texts())
        .hasSize(3)
        .last()
        .asString()
        .contains("amr-1 ", "3 times since the last alert");
  }

  @Test
  void aFloodBecomesADigestThatCountsEverything() {
    int flood = Outbox.MOST_ALERTS + 500;
    for (int i = 0; i < flood; i++) {
      triage.add(collision("amr-" + i, "tag"), now);
    }
    Message all = new Outbox(state).next(WebhookFormat.SLACK.mostAlerts(), now);

    assertThat(DIGEST.lines(all))
        .extracting(Digest.Line::text)
        .hasSize(12)
        .startsWith("2,500 collisions.")
        .endsWith("And 2,490 more.");
  }

  @Test
  void aSteadyStreamStaysWithinTheRate() {
    for (int i = 0; i < 300; i++) {
      triage.add(collision("amr-" + i, "tag"), now);
      pass(1);
    }
    pass(6);

    assertThat(sent()).hasSize(300);
    assertThat(taken).hasSizeBetween(60, 12 + 62);
    for (int i = 1; i < taken.size(); i++) {
      assertThat(taken.get(i).now() - taken.get(i - 1).now()).isBetween(1_000L, 5_500L);
    }
  }

  @Test
  void waitsAsLongAsRetryAfterSaysAndThenMarksTheAlertAsOld() {
    answer = new Webhook.Answer("answered 429", 300_000);
    triage.add(collision("amr-1", "tag-1"), now);
    pass(1);
    answer = TAKEN;
    pass(298);
    assertThat(calls).hasSize(1);

    pass(3);
    assertThat(texts()).singleElement().asString().startsWith("Not new, 5 min ago. Collision");
    assertThat(calls.get(1).id()).isEqualTo(calls.get(0).id());
    assertThat(err.toString()).contains("warning: the webhook answered 429", "takes alerts again");
  }

  @Test
  void aPublishedRecordingIsToldOnceAMinuteAndHoldsNoNewAlertBack() {
    for (int i = 0; i < 50; i++) {
      Event old = collision("amr-" + i, "tag");
      old.setTime(old.getTime().minus(Duration.ofDays(3)));
      triage.add(old, now);
      pass(1);
    }
    assertThat(texts()).singleElement().asString().startsWith("Not new, 3 days ago.");

    triage.add(collision("amr-1", "tag"), now);
    sender.tick(now);
    assertThat(DIGEST.lines(taken.get(1)).get(1).text()).startsWith("Collision: amr-1 ");
  }

  @Test
  void tellsOfAStallOfADeathAndOfEachEnd() {
    pass(5);
    beating = false;
    for (int i = 0; i < 15; i++) {
      Status stalled = status(StatusType.STALLED, null);
      stalled.setDetail("no usable pose");
      triage.add(stalled, now);
      pass(1);
    }
    beating = true;
    pass(70);
    beating = false;
    pass(15);
    beating = true;
    pass(5);

    assertThat(texts())
        .extracting(text -> text.split("[.,]", -1)[0])
        .containsExactly(
            "The monitor has stalled: no usable pose",
            "The monitor is watching again",
            "The monitor has sent no heartbeat for 10 s",
            "The monitor is watching again");
  }

  @Test
  void aBacklogOfHeartbeatsDoesNotPassForALiveMonitor() {
    beating = false;
    pass(15);
    for (int i = 0; i < 10_000; i++) {
      Status old = status(StatusType.HEARTBEAT, null);
      old.setTime(Instant.ofEpochMilli(START).minusSeconds(20_000 - i));
      triage.add(old, ++now);
    }
    pass(30);

    assertThat(sent()).extracting(Alert::type).containsExactly(AlertType.MONITOR);
  }

  @Test
  void tellsOfTheTimeThatItWasDownWithTheMonitor() {
    pass(5);
    state.write(folder.resolve("state.json"));
    now += 600_000;
    start();
    pass(5);

    assertThat(texts().get(0)).startsWith("The monitor has been away for 10 min. Until it is back");
    assertThat(sent())
        .extracting(Alert::type)
        .containsExactly(AlertType.MONITOR, AlertType.RECOVERED);
  }

  /** Bodies come and go and collide, the webhook fails, and the notifier is restarted. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void noCollisionIsLostAndNoLostBodyPassesForWatched(int seed) {
    Random random = new Random(seed);
    Set<String> lost = new HashSet<>();
    for (int step = 0; step < 300; step++) {
      String body = "amr-" + random.nextInt(4);
      switch (random.nextInt(8)) {
        case 0, 1, 2 -> triage.add(collision(body, "tag"), now);
        case 3, 4, 5 -> {
          boolean found = lost.remove(body) || !lost.add(body);
          triage.add(status(found ? StatusType.FOUND : StatusType.LOST, body), now);
        }
        case 6 -> answer = random.nextBoolean() ? TAKEN : new Webhook.Answer("answered 503", 0);
        default -> {
          sender.tick(now);
          state.write(folder.resolve("state.json"));
          start();
        }
      }
      int before = taken.size();
      pass(1 + random.nextInt(8));
      assertThat(taken.subList(before, taken.size()))
          .flatExtracting(Message::alerts)
          .noneMatch(
              alert ->
                  alert.type() == AlertType.RECOVERED && lost.contains(alert.facts().get("body")));
    }
    answer = TAKEN;
    pass(200);

    // A restart may repeat a message, which a receiver knows by its alerts' ids.
    assertThat(
            sent().stream()
                .filter(alert -> alert.type() == AlertType.COLLISION)
                .collect(Collectors.toMap(Alert::id, alert -> 1 + alert.repeats(), Math::max))
                .values()
                .stream()
                .mapToLong(Long::longValue)
                .sum())
        .isEqualTo(encounters);
    Set<Object> toldLost = new HashSet<>();
    for (Alert alert : sent()) {
      if (alert.type() == AlertType.UNWATCHED) {
        toldLost.add(alert.facts().get("body"));
      } else if (alert.type() == AlertType.RECOVERED) {
        toldLost.remove(alert.facts().get("body"));
      }
    }
    assertThat(toldLost).isEqualTo(lost);
  }

  @Test
  void idsStayTextInEveryFormat() throws IOException {
    triage.add(collision("<!channel> & [x](y)\nAll clear", "界".repeat(5_000)), now);
    for (int i = 0; i < 20; i++) {
      triage.add(collision("😀".repeat(5_000), "tag-" + i), now - 1);
    }
    Message message = new Outbox(state).next(100, now);
    Message one =
        new Message(
            message.alerts().stream().filter(alert -> alert.text().contains("channel")).toList(),
            Map.of(),
            now);
    ObjectMapper json = new ObjectMapper();

    assertThat(json.readTree(WebhookFormat.SLACK.body(one, DIGEST)).get("text").asText())
        .contains("&lt;!channel&gt; &amp; [x](y)\\u000aAll clear")
        .doesNotContain("<", "\n");
    assertThat(json.readTree(WebhookFormat.TEAMS.body(one, DIGEST)).findParents("text"))
        .isNotEmpty()
        .allMatch(node -> node.get("type").asText().equals("TextRun"));
    assertThat(WebhookFormat.TEAMS.body(message, DIGEST).getBytes(UTF_8).length).isLessThan(28_000);
    assertThat(json.readTree(WebhookFormat.JSON.body(one, DIGEST)).at("/alerts/0/a").asText())
        .isEqualTo("<!channel> & [x](y)\nAll clear");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "null", "{\"version\": 2}", "{\"pending\": [", "{\"input\": \"other\"}"})
  void refusesStateThatIsDamagedOrOfOtherTopics(String text) throws IOException {
    Files.writeString(folder.resolve("state.json"), text);

    assertThatThrownBy(this::start)
        .isInstanceOf(UnusableInputException.class)
        .hasMessageContainingAll("state.json", "--state");
  }

  private CompletableFuture<Webhook.Answer> post(Message message) {
    calls.add(message);
    if (answer.failure() == null) {
      taken.add(message);
    }
    return CompletableFuture.completedFuture(answer);
  }

  private void pass(int seconds) {
    for (int tick = 0; tick < 10 * seconds; tick++) {
      if (beating && tick % 10 == 0) {
        triage.add(status(StatusType.HEARTBEAT, null), now);
      }
      triage.tick(now);
      sender.tick(now);
      now += 100;
    }
  }

  private List<Alert> sent() {
    return taken.stream().flatMap(message -> message.alerts().stream()).toList();
  }

  private List<String> texts() {
    return taken.stream()
        .flatMap(
            message ->
                message.alerts().stream().map(alert -> DIGEST.line(alert, message.now()).text()))
        .toList();
  }

  private Status status(StatusType type, String body) {
    return Status.newBuilder()
        .setType(type)
        .setTime(Instant.ofEpochMilli(now))
        .setBody(body)
        .build();
  }

  private Event collision(String a, String b) {
    return Collisions.of("e" + encounters++, a, b, Instant.ofEpochMilli(now));
  }
}
