package io.nearmiss.core.scene;

import io.nearmiss.geometry.Transform;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads {@code frames}, and follows each chain of them to its last site. */
final class SiteFrames {
  private static final List<String> KEYS = List.of("site", "position", "orientation", "yaw");

  private SiteFrames() {}

  static Map<String, SiteFrame> read(List<Field> entries, Points points) {
    Map<String, SiteFrame> steps = new HashMap<>();
    for (Field entry : entries) {
      entry.allowOnly(KEYS);
      steps.put(
          entry.key(),
          new SiteFrame(entry.get("site").text(), ShapeReader.placement(entry, points)));
    }
    Map<String, SiteFrame> resolved = new HashMap<>();
    for (Field entry : entries) {
      resolved.put(entry.key(), follow(entry, steps));
    }
    return resolved;
  }

  private static SiteFrame follow(Field entry, Map<String, SiteFrame> steps) {
    Set<String> visited = new LinkedHashSet<>();
    SiteFrame whole = new SiteFrame(entry.key(), Transform.IDENTITY);
    for (SiteFrame step = steps.get(entry.key()); step != null; step = steps.get(step.site())) {
      if (!visited.add(whole.site())) {
        throw entry.refusal(
            "the frames form a loop: " + String.join(" -> ", visited) + " -> " + whole.site());
      }
      whole = new SiteFrame(step.site(), step.placement().compose(whole.placement()));
    }
    return whole;
  }
}
