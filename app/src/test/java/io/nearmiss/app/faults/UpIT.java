package io.nearmiss.app.faults;

import static io.nearmiss.app.faults.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.nearmiss.app.bridge.Mosquitto;
import io.nearmiss.app.docs.Recipe;
import io.nearmiss.app.notify.WebhookStandIn;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a real Mosquitto, through {@code up} in a process of its own, to a webhook. */
@Tag("slow")
class UpIT {
  private static final String SCENE =
      "models: {robot: {match: 'acme/*', max_gap: 5s, shape: {type: sphere, radius: 0.5}}}\n";

  @TempDir Path folder;

  private int lanes;

  @Test
  void everyCollisionReachesTheWebhookThroughOutagesAndAKill() throws Exception {
    ScheduledExecutorService fleet = Executors.newSingleThreadScheduledExecutor();
    try (Mosquitto mqtt = new Mosquitto(folder);
        WebhookStandIn webhook = new WebhookStandIn()) {
      List<String> options =
          List.of(
              "--scene=" + Files.writeString(folder.resolve("scene.yaml"), SCENE),
              "--state=" + folder.resolve("site"),
              "--port=0",
              "--metrics-port=0",
              "--mqtt=" + mqtt.url(),
              "--subscribe=uagv/v2/#",
              "--webhook-file=" + webhook.writeUrl(folder.resolve("webhook.txt")),
              "--alert-on=collision",
              "--cool-down=0");
      var unused =
          fleet.scheduleWithFixedDelay(
              () -> mqtt.publishPose("parked", Instant.now(), 0, 0, 0, false),
              0,
              100,
              TimeUnit.MILLISECONDS);
      collide(mqtt, "retained", true);

      try (Jvm up = Jvm.nearmiss(folder, "up", options)) {
        up.awaitOutput("Watching.");
        up.awaitOutput("The first pose is of acme/parked");
        collide(mqtt, "first", false);
        JsonNode first = webhook.awaitAlert("acme/first-a");
        assertThat(first.get("text").asText())
            .startsWith(
                "Collision: acme/first-a (robot) and acme/first-b (robot) touched, closing at 2.0 m/s, at x 0.0, y 40.0 on hall.");
        assertThat(up.output())
            .contains(first.get("link").asText().replaceFirst("#encounter=.+", "\n"));

        assertServesWhatTheMonitoringFilesAskFor(up);

        mqtt.close();
        webhook.awaitAlert("The monitor has stalled: no usable pose");
        mqtt.start();
        await("the recovery").until(() -> lastAboutTheMonitor(webhook).contains("watching again"));

        webhook.answer(503, "1");
        collide(mqtt, "refused", false);
        up.awaitOutput("the webhook answered 503");
        up.kill();
        assertThat(up.output()).doesNotContain(WebhookStandIn.SECRET, "Exception");
      }

      collide(mqtt, "meanwhile", false);
      webhook.answer(200, "0");
      try (Jvm up = Jvm.nearmiss(folder, "up", options)) {
        up.awaitOutput("Watching.");
        webhook.awaitAlert("acme/refused-a");
        webhook.awaitAlert("acme/meanwhile-a");
        up.stop();
        assertThat(up.awaitExit()).isZero();
        assertThat(up.output())
            .contains("The state is saved in")
            .doesNotContain(WebhookStandIn.SECRET, "Exception");
      }
      assertThat(lastAboutTheMonitor(webhook)).contains("Until it is back");
      assertThat(webhook.alerts())
          .filteredOn(alert -> alert.has("a"))
          .extracting(alert -> alert.get("a").asText())
          .containsExactlyInAnyOrder("acme/first-a", "acme/refused-a", "acme/meanwhile-a");
    } finally {
      fleet.shutdownNow();
    }
  }

  private static void assertServesWhatTheMonitoringFilesAskFor(Jvm up) throws IOException {
    String address = up.output().replaceFirst("(?s).*Metrics +(\\S+).*", "$1");
    try (InputStream page = URI.create(address).toURL().openStream()) {
      Set<String> served = metricNames(new String(page.readAllBytes(), UTF_8));
      for (String file : List.of("alerts.yml", "grafana.json")) {
        assertThat(metricNames(Files.readString(Recipe.ROOT.resolve("monitoring").resolve(file))))
            .isNotEmpty()
            .isSubsetOf(served);
      }
    }
  }

  private static Set<String> metricNames(String text) {
    return Pattern.compile("flink_\\w+")
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }

  private static String lastAboutTheMonitor(WebhookStandIn webhook) {
    return webhook.alerts().stream()
        .map(alert -> alert.get("text").asText())
        .filter(text -> text.contains("The monitor"))
        .reduce("", (earlier, later) -> later);
  }

  /** Two robots in a lane of their own drive into each other, each at 1 m/s. */
  private void collide(Mosquitto mqtt, String name, boolean retain) {
    Instant start = Instant.now();
    double y = 20.0 * ++lanes;
    for (int step = 0; step < 4; step++) {
      Instant time = start.plusMillis(100L * step);
      double x = 0.65 - 0.1 * step;
      mqtt.publishPose(name + "-a", time, -x, y, 1, retain);
      mqtt.publishPose(name + "-b", time, x, y, 1, retain);
    }
  }
}
