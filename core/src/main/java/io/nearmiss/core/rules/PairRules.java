package io.nearmiss.core.rules;

import io.nearmiss.core.scene.Model;
import io.nearmiss.core.scene.Obstacle;
import io.nearmiss.core.scene.Rule;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.Warn;
import io.nearmiss.core.scene.Zone;
import io.nearmiss.geometry.Clearance;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides from the scene whether a pair is watched, and at what threshold. One per thread. */
public final class PairRules {
  /** The rule class of every class that no rule names. */
  private static final int UNNAMED = 0;

  /** A pair must part by this many times its noise, so that jitter cannot split an encounter. */
  static final double SLACK_PER_NOISE = 1.5;

  /** The most of its threshold that a pair's uncertainty can take away. */
  private static final double MOST_DISCOUNT = 1.0 / 6;

  private final Scene scene;
  private final List<Collider> colliders = new ArrayList<>();
  private final Map<String, Integer> namedClasses = new HashMap<>();

  /** By the two rule classes; filled as pairs turn up. */
  private final @Nullable Rule[][][] rulesBetween;

  public PairRules(Scene scene) {
    this.scene = scene;
    for (Rule rule : scene.rules()) {
      namedClasses.putIfAbsent(rule.classA(), namedClasses.size() + 1);
      namedClasses.putIfAbsent(rule.classB(), namedClasses.size() + 1);
    }
    rulesBetween = new Rule[namedClasses.size() + 1][namedClasses.size() + 1][];
    for (Model model : scene.models()) {
      addCollider(model.className(), model.margin(), model, null);
    }
    for (Obstacle obstacle : scene.obstacles()) {
      addCollider(obstacle.className(), obstacle.margin(), null, obstacle);
    }
  }

  public Scene scene() {
    return scene;
  }

  /** The colliders are the scene's models, by their own indices, and then its obstacles. */
  public Collider collider(int index) {
    return colliders.get(index);
  }

  public Collider colliderOf(Obstacle obstacle) {
    return colliders.get(scene.models().size() + obstacle.index());
  }

  /** The pair's threshold, speed terms included, or null if a group or a rule exempts it. */
  public @Nullable Clearance threshold(FilterState a, FilterState b) {
    if (!a.group().isEmpty() && a.group().equals(b.group())) {
      return null;
    }
    Collider colliderA = colliders.get(a.collider());
    Collider colliderB = colliders.get(b.collider());
    double stopping = colliderA.stoppingDistance(a.speed()) + colliderB.stoppingDistance(b.speed());
    Rule rule = ruleFor(a, b);
    if (rule != null && rule.ignores()) {
      return null;
    }
    Clearance near = rule == null ? null : rule.near();
    return near == null
        ? Clearance.of(colliderA.margin() + colliderB.margin() + stopping)
        : near.widenedBy(stopping);
  }

  /** How far past a limit two colliders must get to have left it. */
  public double hysteresis(int a, int b) {
    return scene.hysteresis() + SLACK_PER_NOISE * noise(a, b);
  }

  /**
   * How near a pair must be measured for an encounter to begin. It is the threshold unless the
   * distance is uncertain, and always short of where the encounter would end.
   */
  public Clearance opening(Clearance threshold, int a, int b, double uncertainty) {
    if (uncertainty == 0) {
      return threshold;
    }
    double across = opening(threshold.horizontal(), uncertainty, noise(a, b));
    return threshold.isUpright()
        ? Clearance.upright(across, opening(threshold.vertical(), uncertainty, noise(a, b)))
        : Clearance.of(across);
  }

  private static double opening(double limit, double uncertainty, double noise) {
    // A pair that passes just outside its limit is often measured just inside.
    double discounted = limit - Math.min(2 * uncertainty, MOST_DISCOUNT * limit);
    // But a contact must not hide in the error.
    return Math.min(Math.max(discounted, 3 * uncertainty), limit + noise);
  }

  /** The noise in the distance between two colliders as they report it. */
  public double noise(int a, int b) {
    double noiseA = colliders.get(a).noise();
    double noiseB = colliders.get(b).noise();
    return Math.sqrt(noiseA * noiseA + noiseB * noiseB);
  }

  /** Whether one collider may be ridden by another. */
  public boolean carries(int carrier, int rider) {
    int models = scene.models().size();
    return carrier < models
        && rider < models
        && scene.models().get(carrier).carries().contains(colliders.get(rider).className());
  }

  /** When the pair is warned of, or null if it is not. A pair that is not watched never is. */
  public @Nullable Warn warn(FilterState a, FilterState b) {
    Rule rule = ruleFor(a, b);
    return rule == null || rule.warn() == null || threshold(a, b) == null ? null : rule.warn();
  }

  private @Nullable Rule ruleFor(FilterState a, FilterState b) {
    Collider colliderA = colliders.get(a.collider());
    Collider colliderB = colliders.get(b.collider());
    for (Rule rule : rulesBetween(colliderA, colliderB)) {
      if (holdsFor(rule, colliderA, a) && holdsFor(rule, colliderB, b)) {
        return rule;
      }
    }
    return null;
  }

  /** Whether the rules leave such a pair watched at some speed and in some place. */
  public boolean canWatch(Collider a, Collider b) {
    for (Rule rule : rulesBetween(a, b)) {
      if (!rule.ignores()) {
        return true;
      }
      if (rule.zone() == null
          && Double.isInfinite(rule.speedLimit(a.className()))
          && Double.isInfinite(rule.speedLimit(b.className()))) {
        return false;
      }
    }
    return true;
  }

  /** The most that a pair's horizontal base threshold can exceed the second's margin by. */
  public double widestShare(Collider a, Collider b) {
    double widest = a.margin();
    for (Rule rule : rulesBetween(a, b)) {
      widest = rule.near() == null ? widest : Math.max(widest, rule.near().horizontal());
      widest = rule.warn() == null ? widest : Math.max(widest, rule.warn().within().horizontal());
    }
    return widest;
  }

  private static boolean holdsFor(Rule rule, Collider collider, FilterState state) {
    Zone zone = rule.zone();
    return state.speed() < rule.speedLimit(collider.className())
        && (zone == null || collider.fixed() || state.zones().contains(zone.index()));
  }

  private Rule[] rulesBetween(Collider a, Collider b) {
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

  private void addCollider(
      String className, double margin, @Nullable Model model, @Nullable Obstacle obstacle) {
    double across = margin;
    double up = margin;
    double lookAhead = 0;
    for (Rule rule : scene.rules()) {
      Clearance near = rule.near();
      boolean concerned =
          rule.covers(className, rule.classA()) || rule.covers(className, rule.classB());
      if (near != null && concerned) {
        across = Math.max(across, near.horizontal() / 2);
        up = Math.max(up, near.vertical() / 2);
      }
      Warn warn = rule.warn();
      if (warn != null && concerned) {
        across = Math.max(across, warn.within().horizontal() / 2);
        up = Math.max(up, warn.within().vertical() / 2);
        lookAhead = Math.max(lookAhead, warn.clearingSeconds());
      }
    }
    colliders.add(
        new Collider(
            colliders.size(),
            className,
            model == null ? null : model.shape(),
            obstacle,
            margin,
            model == null ? 0 : model.reactionTime(),
            model == null ? Double.POSITIVE_INFINITY : model.deceleration(),
            model == null ? 0 : model.noise(),
            across,
            up,
            lookAhead,
            namedClasses.getOrDefault(className, UNNAMED)));
  }
}
