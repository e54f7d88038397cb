package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.Complaints.quote;
import static io.nearmiss.core.scene.SceneLimits.CLEARANCE;

import io.nearmiss.geometry.Clearance;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads {@code rules}. A rule that silently never applied would be a hole in the watch. */
final class RuleReader {
  private static final List<String> KEYS =
      List.of("between", "in", "slower_than", "near", "ignore");
  private static final List<String> UPRIGHT_KEYS = List.of("horizontal", "vertical");

  private final Set<String> classes = new LinkedHashSet<>();
  private final Set<String> warnedOf = new LinkedHashSet<>();
  private final Map<String, String> classByName = new LinkedHashMap<>();
  private final Map<String, Zone> zones = new LinkedHashMap<>();

  RuleReader(List<Model> models, List<Obstacle> obstacles, List<Zone> zones) {
    models.forEach(model -> know(model.name(), model.className()));
    obstacles.forEach(obstacle -> know(obstacle.id(), obstacle.className()));
    zones.forEach(zone -> this.zones.put(zone.name(), zone));
  }

  private void know(String name, String className) {
    classes.add(className);
    classByName.putIfAbsent(name, className);
  }

  List<Rule> read(Field section) {
    return section.items(SceneLimits.RULES).stream().map(this::rule).toList();
  }

  private Rule rule(Field rule) {
    rule.allowOnly(KEYS);
    List<Field> between = rule.get("between").tuple(2, "two classes, as in [robot, person]");
    List<String> pair = List.of(className(between.get(0)), className(between.get(1)));
    return new Rule(
        pair.get(0),
        pair.get(1),
        zone(rule.get("in")),
        speedLimits(rule.get("slower_than"), pair),
        outcome(rule));
  }

  private SortedMap<String, Double> speedLimits(Field field, List<String> pair) {
    SortedMap<String, Double> limits = new TreeMap<>();
    if (field.isMapping()) {
      for (Field limit : field.entries(SceneLimits.MODELS)) {
        String name = limit.key();
        if (!pair.contains(name) && !(pair.contains(Rule.ANY) && classes.contains(name))) {
          throw limit.refusal(
              "this rule is not about the class "
                  + quote(name)
                  + "; "
                  + Spelling.advice(name, pair.contains(Rule.ANY) ? classes : pair));
        }
        limits.put(name, limit.positive(SceneLimits.SPEED));
      }
    } else if (field.isGiven()) {
      limits.put(Rule.ANY, field.positive(SceneLimits.SPEED));
    }
    return limits;
  }

  /**
   * Rules may be shared between scenes, so a class that is plainly not here only earns a warning.
   */
  private String className(Field field) {
    String name = field.text();
    if (name.equals(Rule.ANY) || classes.contains(name)) {
      return name;
    }
    String meant = classByName.get(name);
    if (meant != null) {
      throw field.refusal(
          "rules name classes, and the class of " + quote(name) + " is " + quote(meant));
    }
    String unknown = "no model or obstacle has the class " + quote(name);
    if (name.contains("*") || classes.stream().anyMatch(known -> Spelling.isTypoOf(name, known))) {
      throw field.refusal(unknown + "; " + Spelling.advice(name, classes));
    }
    if (warnedOf.add(name)) {
      field.warn(unknown + ", so rules about it never apply");
    }
    return name;
  }

  private @Nullable Zone zone(Field field) {
    if (!field.isGiven()) {
      return null;
    }
    Zone zone = zones.get(field.text());
    if (zone == null) {
      throw field.refusal(
          "unknown zone "
              + quote(field.text())
              + "; "
              + Spelling.advice(field.text(), zones.keySet()));
    }
    return zone;
  }

  private static @Nullable Clearance outcome(Field rule) {
    Field near = rule.get("near");
    if (ignores(rule.get("ignore")) == near.isGiven()) {
      throw rule.refusal(
          "a rule needs 'near' or 'ignore: true'" + (near.isGiven() ? ", not both" : ""));
    }
    if (!near.isGiven()) {
      return null;
    }
    if (!near.isMapping()) {
      return Clearance.of(near.number(0, CLEARANCE));
    }
    near.allowOnly(UPRIGHT_KEYS);
    return Clearance.upright(
        near.get("horizontal").number(0, CLEARANCE), near.get("vertical").number(0, CLEARANCE));
  }

  private static boolean ignores(Field field) {
    if (!field.isGiven()) {
      return false;
    }
    return switch (field.text()) {
      case "true", "True", "TRUE" -> true;
      case "false", "False", "FALSE" -> false;
      default -> throw field.expected("true or false");
    };
  }
}
