package io.nearmiss.app.notify;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.live.Command;
import io.nearmiss.app.live.TestTopics;
import io.nearmiss.schemas.WireFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotifyIT {
  @TempDir Path folder;

  @Test
  void startsAtTheEndAndThenResumesWhereItLeftOff() throws IOException {
    try (TestTopics topics = new TestTopics();
        WebhookStandIn webhook = new WebhookStandIn()) {
      String[] notify =
          topics.arguments(
              "notify",
              "--webhook-file",
              webhook.writeUrl(folder.resolve("url")),
              "--state",
              folder);
      collide(topics, "before", Instant.now());
      try (Command command = Command.start(notify).awaitSaying("Sending alerts")) {
        collide(topics, "during", Instant.now());
        assertThat(webhook.awaitAlert("during").get("late").asBoolean()).isFalse();
        assertThat(command.stop()).isZero();
      }
      collide(topics, "meanwhile", Instant.now().minusSeconds(600));
      topics.send(List.of(new ProducerRecord<>(topics.kafka().topics().events(), new byte[] {1})));
      try (Command command = Command.start(notify)) {
        assertThat(webhook.awaitAlert("meanwhile").get("text").asText()).startsWith("Not new");
        webhook.awaitAlert("could not be read");
        assertThat(command.err()).doesNotContain(WebhookStandIn.SECRET);
      }

      assertThat(webhook.alerts())
          .filteredOn(alert -> alert.has("a"))
          .extracting(alert -> alert.get("a").asText())
          .containsExactly("during", "meanwhile");
    }
  }

  @Test
  void aTestMessageSaysHowItWentAndNeverTheUrl() throws IOException {
    Path url = folder.resolve("url");
    String[] test = {"notify", "--webhook-file", "" + url, "--format", "slack", "--test"};
    try (WebhookStandIn webhook = new WebhookStandIn()) {
      webhook.writeUrl(url);
      Command.run(test);
      assertThat(webhook.messages()).singleElement().asString().contains("This is a test");

      webhook.answer(429, "7");
      assertThat(new Webhook(url).post("{}").join())
          .isEqualTo(new Webhook.Answer("answered 429", 7_000));
      webhook.answer(404, "0");
      assertFails(test, "answered 404");
    }
    assertFails(test, "cannot be reached");
    Files.writeString(url, "https://two words/" + WebhookStandIn.SECRET);
    assertFails(test, "must hold one URL");
  }

  @Test
  void readsRetryAfterAsADateToo() {
    Instant now = Instant.parse("2026-03-01T10:00:00Z");

    assertThat(Webhook.retryAfter("Sun, 01 Mar 2026 10:02:00 GMT", now)).isEqualTo(120_000);
    assertThat(Webhook.retryAfter("soon", now)).isZero();
  }

  private static void assertFails(String[] arguments, String text) {
    Command command = Command.start(arguments);
    assertThat(command.status()).isPositive();
    assertThat(command.err()).contains(text).doesNotContain(WebhookStandIn.SECRET);
  }

  private static void collide(TestTopics topics, String robot, Instant time) {
    byte[] event = WireFormat.EVENTS.encode(Collisions.of(robot, robot, "tag", time));
    topics.send(List.of(new ProducerRecord<>(topics.kafka().topics().events(), event)));
  }
}
