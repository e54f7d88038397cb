package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.Complaints.quote;
import static io.nearmiss.core.scene.SceneLimits.CLEARANCE;

import io.nearmiss.geometry.Clearance;
import java.util.ArrayList;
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
      List.of("between", "in", "slower_than", "near", "warn", "ignore");
  private static final List<String> WARN_KEYS = List.of("ahead", "within");
  private static final List<String> UPRIGHT_KEYS = List.of("horizontal", "vertical");

  private final Set<String> classes = new LinkedHashSet<>();
  private final Set<String> warnedOf = new LinkedHashSet<>();
  private final Map<String, String> classByName = new LinkedHashMap<>();
  private final Map<String, Zone> zones = new LinkedHashMap<>();

  RuleReader(List<Model> models, List<Obstacle> obstacles, List<Zone> zones) {
    models.forEach(model -> know(model.name(), model.className()));
    obstacles.forEach(obstacle -> know(obstacle.id(), obstacle.className()));
    obstacles.forEach(obstacle -> know(obstacle.entry(), obstacle.className()));
    zones.forEach(zone -> this.zones.put(zone.name(), zone));
  }

  private void know(String name, String className) {
    classes.add(className);
    classByName.putIfAbsent(name, className);
  }

  List<Rule> read(List<Field> items) {
    List<Rule> rules = new ArrayList<>();
    for (Field field : items) {
      Rule rule = rule(field);
      checkNotHidden(field, rule, rules);
      rules.add(rule);
    }
    return List.copyOf(rules);
  }

  /** It is easy to take {@code warn} for something that adds to the pair's other rules. */
  private static void checkNotHidden(Field field, Rule rule, List<Rule> earlier) {
    for (int i = 0; i < earlier.size(); i++) {
      Rule first = earlier.get(i);
      if (first.hides(rule) && (first.warn() != null || rule.warn() != null)) {
        field.warn(
            "never used, since rules["
                + i
                + "] comes first and a pair takes one rule; write 'near' and 'warn' in the same rule");
        return;
      }
    }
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
        near(rule),
        warn(rule.get("warn")));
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

  private static @Nullable Clearance near(Field rule) {
    Field near = rule.get("near");
    boolean watches = near.isGiven() || rule.get("warn").isGiven();
    if (rule.get("ignore").flag(false) == watches) {
      throw rule.refusal(
          watches
              ? "a rule with 'ignore: true' cannot have 'near' or 'warn'"
              : "a rule needs 'near', 'warn' or 'ignore: true'");
    }
    return near.isGiven() ? clearance(near) : null;
  }

  private static @Nullable Warn warn(Field warn) {
    if (!warn.isGiven()) {
      return null;
    }
    if (!warn.isMapping()) {
      return new Warn(ahead(warn), Clearance.CONTACT);
    }
    warn.allowOnly(WARN_KEYS);
    Field within = warn.get("within");
    return new Warn(
        ahead(warn.get("ahead")), within.isGiven() ? clearance(within) : Clearance.CONTACT);
  }

  private static long ahead(Field field) {
    if (!field.isGiven()) {
      throw field.expected("a duration");
    }
    return field.duration(SceneLimits.LEAST_AHEAD_MICROS, SceneLimits.AHEAD_MICROS, 0);
  }

  private static Clearance clearance(Field field) {
    if (!field.isMapping()) {
      return Clearance.of(field.number(0, CLEARANCE));
    }
    field.allowOnly(UPRIGHT_KEYS);
    return Clearance.upright(
        field.get("horizontal").number(0, CLEARANCE), field.get("vertical").number(0, CLEARANCE));
  }
}
