package io.nearmiss.job.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.nearmiss.formats.avro.Framing;
import io.nearmiss.job.kafka.RegistryClient.Reply;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The few calls of Confluent's schema registry that nearmiss needs. A registry that does not answer
 * gives {@link UnusableInputException}, and never "no such schema": an outage must not cost poses.
 */
final class SchemaRegistry implements Serializable {
  private static final long serialVersionUID = 2;

  /** 403 too: one record that names a schema which we may not read must not stop the job. */
  private static final Set<Integer> NO_SUCH_SCHEMA = Set.of(400, 403, 404, 422);

  /** What the registry says of an id or a GUID. */
  sealed interface Answer {}

  record Avro(Schema schema) implements Answer {}

  /** A JSON Schema, whose records are plain JSON. */
  record Json() implements Answer {}

  /** {@code why} follows the schema's name in a sentence. */
  record None(String why) implements Answer {}

  private final RegistryClient client;
  private final transient Map<String, Answer> found = new HashMap<>();
  private final transient Misses misses = new Misses();

  private SchemaRegistry(RegistryClient client) {
    this.client = client;
  }

  /** The registry that the option or, under Confluent's names, the properties give, if any. */
  static @Nullable SchemaRegistry of(@Nullable String option, Map<String, String> properties) {
    String given = option != null ? option : properties.get("schema.registry.url");
    return given == null ? null : new SchemaRegistry(new RegistryClient(given, properties));
  }

  /** Fails unless the registry answers and lets us in. */
  void check() {
    String path = "/schemas/ids/1";
    Reply reply = client.call(path, null);
    if (!isFound(reply) && !isMissing(reply)) {
      throw client.refusal("to give " + path, reply);
    }
  }

  /**
   * Looks up an {@link Integer} id or a {@link UUID}. The topic's subject tells the registry which
   * of its contexts is meant.
   */
  synchronized Answer schema(Object id, String topic) {
    if (id instanceof Integer number && number < 0) {
      return new None("is not in the registry");
    }
    String path =
        (id instanceof UUID ? "/schemas/guids/" : "/schemas/ids/") + id + "?format=resolved";
    String inContext = path + "&subject=" + topic + "-value";
    Answer known = found.get(inContext);
    if (known != null) {
      return known;
    }
    long now = System.nanoTime() / 1_000_000;
    String excuse = misses.excuse(inContext, now);
    if (excuse != null) {
      return new None(excuse);
    }
    Reply reply = client.call(inContext, null);
    if (reply.status() == 404) {
      // Producers may name their subjects after the record, and not the topic.
      reply = client.call(path, null);
    }
    if (isFound(reply)) {
      Answer answer = read(reply.body());
      found.put(inContext, answer);
      return answer;
    }
    String why = whyMissing(id, reply);
    misses.add(inContext, why, now);
    return new None(why);
  }

  /**
   * Returns the schema's id, registering it only if the subject lacks it: that needs more rights.
   */
  int register(String subject, Schema schema) {
    String body = JsonNodeFactory.instance.objectNode().put("schema", schema.toString()).toString();
    Reply reply = client.call("/subjects/" + subject, body);
    if (reply.status() == 404) {
      reply = client.call("/subjects/" + subject + "/versions", body);
    }
    if (reply.status() != 200 || !reply.body().path("id").isInt()) {
      throw client.refusal("to register the schema of " + subject, reply);
    }
    return reply.body().path("id").intValue();
  }

  private String whyMissing(Object id, Reply reply) {
    if (isMissing(reply)) {
      return reply.status() == 403
          ? "may not be read from the registry by this user (HTTP 403)"
          : "is not in the registry";
    }
    if (id instanceof UUID && (reply.status() == 404 || reply.status() == 405)) {
      check(); // If the registry is there, it has no such route.
      return "is a GUID, which this registry cannot look up; have the producer put the schema's id before the value";
    }
    throw client.refusal("to give the schema " + id, reply);
  }

  private static boolean isFound(Reply reply) {
    return reply.status() == 200 && reply.body().path("schema").isTextual();
  }

  /** A proxy's or another server's 404 carries no error code, and says nothing about the schema. */
  private static boolean isMissing(Reply reply) {
    return NO_SUCH_SCHEMA.contains(reply.status()) && reply.body().has("error_code");
  }

  private static Answer read(JsonNode reply) {
    String type = reply.path("schemaType").asText("AVRO");
    try {
      return switch (type) {
        case "AVRO" -> new Avro(new Schema.Parser().parse(reply.path("schema").textValue()));
        case "JSON" -> new Json();
        default -> new None("is " + type + ", and only Avro and JSON are read");
      };
    } catch (AvroRuntimeException e) {
      return new None("cannot be read: " + Framing.firstLine(e));
    }
  }

  /** Gives the copy that Flink ships to a task its own cache. */
  private Object readResolve() {
    return new SchemaRegistry(client);
  }
}
