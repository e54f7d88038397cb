package io.nearmiss.benchmarks.accuracy;

import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.SceneSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Varies a scene that is written for noisy sensors. Warnings are left out, to be scored apart. */
final class Scenes {
  private static final Set<String> ABOUT_SENSORS =
      Set.of("noise", "heading", "carries", "clock_offsets");

  private Scenes() {}

  static Scene asWritten(String text) {
    return vary(text, Set.of(), 0);
  }

  /** The scene for the true poses, with every threshold some metres wider. */
  static Scene forTruth(String text, double wider) {
    return vary(text, ABOUT_SENSORS, wider);
  }

  private static Scene vary(String text, Set<String> without, double wider) {
    Object tree =
        new Load(LoadSettings.builder().setSchema(new CoreSchema()).build()).loadFromString(text);
    String varied =
        new Dump(DumpSettings.builder().build()).dumpToString(vary(tree, "", without, wider));
    return new SceneSource("the scene", varied, null).parse();
  }

  private static Object vary(Object node, String path, Set<String> without, double wider) {
    if (node instanceof List<?> list) {
      return list.stream()
          .map(each -> vary(each, path, without, wider))
          .filter(
              each -> !(each instanceof Map<?, ?> rule && rule.keySet().equals(Set.of("between"))))
          .toList();
    }
    if (node instanceof Map<?, ?> map) {
      Map<Object, Object> copy = new LinkedHashMap<>();
      map.forEach(
          (key, value) -> {
            if (!without.contains(key.toString()) && !key.equals("warn")) {
              copy.put(key, vary(value, path + "/" + key, without, wider));
            }
          });
      if (path.matches("/(models|obstacles)/[^/]+")) {
        double usual = path.startsWith("/models") ? SceneSource.DEFAULT_MARGIN : 0;
        copy.put("margin", ((Number) copy.getOrDefault("margin", usual)).doubleValue() + wider / 2);
      }
      return copy;
    }
    return path.startsWith("/rules/near") ? ((Number) node).doubleValue() + wider : node;
  }
}
