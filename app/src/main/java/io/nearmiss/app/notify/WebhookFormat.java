package io.nearmiss.app.notify;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;

/** The body of a call, as each service wants it. In none can an id become markup or a mention. */
enum WebhookFormat {
  JSON,
  SLACK,
  TEAMS;

  private static final ObjectMapper MAPPER = new ObjectMapper();

  /** A program is given every alert in full, in calls that a server's usual limits let through. */
  int mostAlerts() {
    return this == JSON ? 100 : Outbox.MOST_ALERTS;
  }

  String body(Message message, Digest digest) {
    ObjectNode body =
        switch (this) {
          case JSON -> json(message, digest);
          case SLACK -> slack(digest.lines(message));
          case TEAMS -> teams(digest.lines(message));
        };
    return body.toString();
  }

  private static ObjectNode json(Message message, Digest digest) {
    ObjectNode body = MAPPER.createObjectNode();
    body.put("id", message.id()).put("text", plain(digest.lines(message)));
    ObjectNode counts = body.putObject("counts");
    message.counts().forEach((type, count) -> counts.put(type.key(), count));
    ArrayNode alerts = body.putArray("alerts");
    for (Alert alert : message.alerts()) {
      Digest.Line line = digest.line(alert, message.now());
      ObjectNode facts = MAPPER.valueToTree(alert.facts());
      alerts
          .addObject()
          .put("id", alert.id())
          .put("type", alert.type().key())
          .put("time", Instant.ofEpochMilli(alert.time()).toString())
          .put("late", alert.isLate(message.now()))
          .put("repeats", alert.repeats())
          .put("text", line.text())
          .put("link", line.link())
          .setAll(facts);
    }
    return body;
  }

  private static ObjectNode slack(List<Digest.Line> lines) {
    String text = plain(lines).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    return MAPPER
        .createObjectNode()
        .put("text", text)
        .put("mrkdwn", false)
        .put("unfurl_links", false);
  }

  /** A TextRun, unlike a TextBlock, is not read as Markdown. */
  private static ObjectNode teams(List<Digest.Line> lines) {
    ObjectNode message = MAPPER.createObjectNode().put("type", "message");
    ArrayNode blocks =
        message
            .putArray("attachments")
            .addObject()
            .put("contentType", "application/vnd.microsoft.card.adaptive")
            .putObject("content")
            .put("type", "AdaptiveCard")
            .put("version", "1.2")
            .putArray("body");
    for (Digest.Line line : lines) {
      ArrayNode runs = blocks.addObject().put("type", "RichTextBlock").putArray("inlines");
      runs.addObject().put("type", "TextRun").put("text", line.text());
      if (line.link() != null) {
        runs.addObject()
            .put("type", "TextRun")
            .put("text", " Open the dashboard")
            .putObject("selectAction")
            .put("type", "Action.OpenUrl")
            .put("url", line.link());
      }
    }
    return message;
  }

  private static String plain(List<Digest.Line> lines) {
    return lines.stream()
        .map(line -> line.link() == null ? line.text() : line.text() + " " + line.link())
        .collect(Collectors.joining("\n"));
  }
}
