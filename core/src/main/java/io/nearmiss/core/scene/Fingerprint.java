package io.nearmiss.core.scene;

import com.fasterxml.jackson.databind.JsonNode;
import io.nearmiss.geometry.Clearance;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.jspecify.annotations.Nullable;

/** Hashes the meaning of a scene. A restore that finds it changed ends every open encounter. */
final class Fingerprint {
  private final MessageDigest digest = sha256();
  private final ByteBuffer word = ByteBuffer.allocate(Long.BYTES);

  private Fingerprint() {}

  static long of(Scene.Contents scene, @Nullable GeoOrigin origin) {
    Fingerprint hash = new Fingerprint();
    hash.numbers(scene.hysteresis());
    scene.models().forEach(hash::model);
    scene
        .matcher()
        .matches()
        .forEach(match -> hash.texts("match", match.pattern(), match.model().name()));
    scene.obstacles().forEach(hash::obstacle);
    scene.zones().forEach(hash::zone);
    scene.rules().forEach(hash::rule);
    scene.frames().forEach(hash::frame);
    if (origin != null) {
      hash.texts("origin");
      hash.numbers(origin.lat(), origin.lon(), origin.alt());
    }
    return ByteBuffer.wrap(hash.digest.digest()).getLong();
  }

  private void model(Model model) {
    texts("model", model.name(), model.className());
    shape(model.shape());
    numbers(model.margin(), model.reactionTime(), model.deceleration(), model.maxSpeed());
    whole(model.hold());
    whole(model.maxGap());
    whole(model.smooth());
  }

  private void obstacle(Obstacle obstacle) {
    texts("obstacle", obstacle.id(), obstacle.className(), obstacle.site());
    shape(obstacle.shape());
    placement(obstacle.placement());
    numbers(obstacle.margin());
  }

  private void zone(Zone zone) {
    texts("zone", zone.name(), zone.site());
    shape(zone.shape());
    placement(zone.placement());
  }

  private void rule(Rule rule) {
    String a = rule.classA();
    String b = rule.classB();
    boolean ordered = a.compareTo(b) <= 0;
    Zone zone = rule.zone();
    Clearance near = rule.near();
    texts(
        near == null ? "ignore" : "near",
        ordered ? a : b,
        ordered ? b : a,
        zone == null ? null : zone.name());
    numbers(rule.slowerThan());
    if (near != null) {
      numbers(near.horizontal(), near.vertical(), near.isUpright() ? 1 : 0);
    }
  }

  private void frame(String site, SiteFrame frame) {
    texts("frame", site, frame.site());
    placement(frame.placement());
  }

  private void shape(Shape shape) {
    json(ShapeWriter.write(shape));
  }

  // Walks the values, since the digits that Java prints for a double differ between releases.
  private void json(JsonNode node) {
    if (node.isNumber()) {
      numbers(node.doubleValue());
    } else if (node.isTextual()) {
      texts(node.textValue());
    } else {
      whole(node.size());
      node.fieldNames().forEachRemaining(this::texts);
      node.forEach(this::json);
    }
  }

  private void placement(Transform at) {
    numbers(at.x(), at.y(), at.z(), at.qx(), at.qy(), at.qz(), at.qw());
  }

  private void texts(@Nullable String... texts) {
    for (String text : texts) {
      whole(text == null ? -1 : text.length());
      if (text != null) {
        digest.update(text.getBytes(StandardCharsets.UTF_8));
      }
    }
  }

  private void numbers(double... values) {
    for (double value : values) {
      whole(Double.doubleToLongBits(value));
    }
  }

  private void whole(long value) {
    digest.update(word.clear().putLong(value).flip());
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }
}
