package io.nearmiss.core.scene;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the first model that matches an id. Plain ids are looked up, so a scene may list many. */
final class ModelMatcher {
  /** One entry of a model's {@code match}. */
  record Match(String pattern, Model model) {}

  private record Wildcard(Glob glob, Model model) {}

  private final List<Match> matches;
  private final Map<String, Model> byId = new HashMap<>();
  private final Wildcard[] wildcards;

  /** Takes the matches in the order of their models. */
  ModelMatcher(List<Match> matches) {
    this.matches = List.copyOf(matches);
    List<Wildcard> found = new ArrayList<>();
    for (Match match : matches) {
      if (match.pattern().contains("*")) {
        found.add(new Wildcard(new Glob(match.pattern()), match.model()));
      } else {
        byId.putIfAbsent(match.pattern(), match.model());
      }
    }
    wildcards = found.toArray(Wildcard[]::new);
  }

  List<Match> matches() {
    return matches;
  }

  @Nullable Model find(String id) {
    Model listed = byId.isEmpty() ? null : byId.get(id);
    for (Wildcard wildcard : wildcards) {
      if (listed != null && listed.index() <= wildcard.model().index()) {
        break;
      }
      if (wildcard.glob().matches(id)) {
        return wildcard.model();
      }
    }
    return listed;
  }
}
