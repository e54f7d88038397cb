package io.nearmiss.app.check;

import static io.nearmiss.app.check.Figures.plain;

import io.nearmiss.core.scene.Model;
import io.nearmiss.core.scene.Rule;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.Warn;
import io.nearmiss.core.text.Counts;
import io.nearmiss.geometry.Clearance;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** For each pair of classes, the rules that may apply to it in their order, and its thresholds. */
final class WatchTable {
  private static final int MOST_PAIRS = 1_000;

  /** What the models and obstacles of one class have between them. */
  private static final class Members {
    final DoubleSummaryStatistics margins = new DoubleSummaryStatistics();
    final Set<String> carries = new HashSet<>();
    boolean moves;

    /** At their {@code max_speed}. */
    double longestStop;
  }

  private final Scene scene;

  /** Those that move come first. */
  private final Map<String, Members> classes = new LinkedHashMap<>();

  WatchTable(Scene scene) {
    this.scene = scene;
    for (Model model : scene.models()) {
      Members members = members(model.className());
      members.margins.accept(model.margin());
      members.carries.addAll(model.carries());
      members.moves = true;
      members.longestStop = Math.max(members.longestStop, model.stoppingDistance(model.maxSpeed()));
    }
    scene
        .obstacles()
        .forEach(obstacle -> members(obstacle.className()).margins.accept(obstacle.margin()));
  }

  Table table() {
    Table table = new Table();
    List<String> names = List.copyOf(classes.keySet());
    int pairs = 0;
    for (int i = 0; i < names.size() && members(names.get(i)).moves; i++) {
      for (String other : names.subList(i, names.size())) {
        if (++pairs > MOST_PAIRS) {
          table.add("and more, past the first " + Counts.count(MOST_PAIRS));
          return table;
        }
        String pair = names.get(i) + " / " + other;
        for (String line : lines(names.get(i), other)) {
          table.add(pair, line);
          pair = "";
        }
      }
    }
    return table;
  }

  private List<String> lines(String a, String b) {
    List<String> lines = new ArrayList<>();
    if (members(a).carries.contains(b) || members(b).carries.contains(a)) {
      lines.add("while one rides the other: not watched");
    }
    Rule always = null;
    for (Rule rule : scene.rules()) {
      if (always == null && rule.covers(a, b)) {
        String conditions = conditions(rule, a, b);
        if (conditions.isEmpty()) {
          always = rule;
        } else {
          lines.add(conditions + ": " + effect(rule, a, b));
        }
      }
    }
    lines.add((lines.isEmpty() ? "" : "otherwise: ") + effect(always, a, b));
    return lines;
  }

  private String conditions(Rule rule, String a, String b) {
    Stream<String> speeds =
        Stream.of(a, b)
            .distinct()
            .filter(name -> members(name).moves && Double.isFinite(rule.speedLimit(name)))
            .map(name -> name + " under " + plain(rule.speedLimit(name)) + " m/s");
    return Stream.concat(Stream.ofNullable(rule.zone()).map(zone -> "in " + zone.name()), speeds)
        .collect(Collectors.joining(", "));
  }

  private String effect(@Nullable Rule rule, String a, String b) {
    if (rule != null && rule.ignores()) {
      return "not watched";
    }
    Clearance near = rule == null ? null : rule.near();
    Warn warn = rule == null ? null : rule.warn();
    double stopping = members(a).longestStop + members(b).longestStop;
    return "near within "
        + (near == null ? margins(members(a).margins, members(b).margins) : limit(near))
        + (stopping > 0 ? ", plus up to " + Figures.roughly(stopping) + " m to stop" : "")
        + (warn == null
            ? ""
            : "; warned "
                + plain(warn.raisingSeconds())
                + " s before "
                + (warn.within().horizontal() + warn.within().vertical() == 0
                    ? "contact"
                    : limit(warn.within())));
  }

  private static String margins(DoubleSummaryStatistics a, DoubleSummaryStatistics b) {
    String least = plain(a.getMin() + b.getMin());
    String most = plain(a.getMax() + b.getMax());
    return (least.equals(most) ? least : least + " to " + most) + " m";
  }

  private static String limit(Clearance limit) {
    return plain(limit.horizontal())
        + " m"
        + (limit.isUpright() ? " across and " + plain(limit.vertical()) + " m up" : "");
  }

  private Members members(String className) {
    return classes.computeIfAbsent(className, name -> new Members());
  }
}
