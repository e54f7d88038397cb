package io.nearmiss.job.watch;

import io.nearmiss.geometry.Clearance;
import io.nearmiss.geometry.Shape;
import io.nearmiss.job.scene.Model;
import io.nearmiss.job.scene.Obstacle;
import io.nearmiss.job.scene.Rule;
import io.nearmiss.job.scene.Scene;
import io.nearmiss.job.scene.Zone;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides from the scene whether a pair is watched, and at what threshold. One per thread. */
public final class Watch {
  /** The rule class of every class that no rule names. */
  private static final int UNNAMED = 0;

  private final Scene scene;
  private final List<Kind> kinds = new ArrayList<>();
  private final Map<String, Integer> namedClasses = new HashMap<>();

  /** By the two rule classes; filled as pairs turn up. */
  private final @Nullable Rule[][][] rulesBetween;

  public Watch(Scene scene) {
    this.scene = scene;
    for (Rule rule : scene.rules()) {
      namedClasses.putIfAbsent(rule.classA(), namedClasses.size() + 1);
      namedClasses.putIfAbsent(rule.classB(), namedClasses.size() + 1);
    }
    rulesBetween = new Rule[namedClasses.size() + 1][namedClasses.size() + 1][];
    for (Model model : scene.models()) {
      addKind(model.className(), model.shape(), model.margin(), model);
    }
    for (Obstacle obstacle : scene.obstacles()) {
      addKind(obstacle.className(), obstacle.shape(), obstacle.margin(), null);
    }
  }

  public Scene scene() {
    return scene;
  }

  /** The kinds are the scene's models, by their own indices, and then its obstacles. */
  public Kind kind(int index) {
    return kinds.get(index);
  }

  public Kind kindOf(Obstacle obstacle) {
    return kinds.get(scene.models().size() + obstacle.index());
  }

  /** The pair's threshold, speed terms included, or null if a group or a rule exempts it. */
  public @Nullable Clearance threshold(Stance a, Stance b) {
    if (!a.group().isEmpty() && a.group().equals(b.group())) {
      return null;
    }
    Kind kindA = kinds.get(a.kind());
    Kind kindB = kinds.get(b.kind());
    double stopping = kindA.stoppingDistance(a.speed()) + kindB.stoppingDistance(b.speed());
    for (Rule rule : rulesBetween(kindA, kindB)) {
      if (holdsFor(rule, kindA, a) && holdsFor(rule, kindB, b)) {
        Clearance near = rule.near();
        return near == null ? null : near.widenedBy(stopping);
      }
    }
    return Clearance.of(kindA.margin() + kindB.margin() + stopping);
  }

  /** Whether the rules leave such a pair watched at some speed and in some place. */
  public boolean canWatch(Kind a, Kind b) {
    for (Rule rule : rulesBetween(a, b)) {
      if (rule.near() != null) {
        return true;
      }
      if (rule.zone() == null && Double.isInfinite(rule.slowerThan())) {
        return false;
      }
    }
    return true;
  }

  /** The most that a pair's horizontal base threshold can exceed the second's margin by. */
  public double widestShare(Kind a, Kind b) {
    double widest = a.margin();
    for (Rule rule : rulesBetween(a, b)) {
      widest = rule.near() == null ? widest : Math.max(widest, rule.near().horizontal());
    }
    return widest;
  }

  private static boolean holdsFor(Rule rule, Kind kind, Stance stance) {
    Zone zone = rule.zone();
    return stance.speed() < rule.slowerThan()
        && (zone == null || kind.fixed() || stance.zones().contains(zone.index()));
  }

  private Rule[] rulesBetween(Kind a, Kind b) {
    Rule[] rules = rulesBetween[a.ruleClass()][b.ruleClass()];
    if (rules == null) {
      rules =
          scene.rules().stream()
              .filter(rule -> rule.covers(a.className(), b.className()))
              .toArray(Rule[]::new);
      rulesBetween[a.ruleClass()][b.ruleClass()] = rules;
    }
    return rules;
  }

  private void addKind(String className, Shape shape, double margin, @Nullable Model model) {
    double across = margin;
    double up = margin;
    for (Rule rule : scene.rules()) {
      Clearance near = rule.near();
      boolean concerned =
          rule.covers(className, rule.classA()) || rule.covers(className, rule.classB());
      if (near != null && concerned) {
        across = Math.max(across, near.horizontal() / 2);
        up = Math.max(up, near.vertical() / 2);
      }
    }
    kinds.add(
        new Kind(
            kinds.size(),
            className,
            shape,
            model == null,
            margin,
            model == null ? 0 : model.reactionTime(),
            model == null ? Double.POSITIVE_INFINITY : model.deceleration(),
            across,
            up,
            namedClasses.getOrDefault(className, UNNAMED)));
  }
}
