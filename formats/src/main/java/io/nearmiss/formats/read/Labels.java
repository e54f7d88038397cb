package io.nearmiss.formats.read;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Names things by the shortest ending of their paths that no other shares. */
final class Labels {
  private final List<String> paths;
  private final Map<Integer, Map<String, Long>> endings = new HashMap<>();

  Labels(List<String> paths) {
    this.paths = paths;
  }

  /** Null if another has the same path. */
  @Nullable String of(String path) {
    for (int names = 1; names <= Path.of(path).getNameCount(); names++) {
      String label = ending(path, names);
      if (endings.computeIfAbsent(names, this::countEndings).getOrDefault(label, 0L) == 1) {
        return label;
      }
    }
    return null;
  }

  private Map<String, Long> countEndings(int names) {
    return paths.stream().collect(groupingBy(path -> ending(path, names), counting()));
  }

  private static String ending(String name, int names) {
    Path path = Path.of(name);
    int count = path.getNameCount();
    return count == 0
        ? name
        : path.subpath(Math.max(0, count - names), count).toString().replace('\\', '/');
  }
}
