package io.nearmiss.core.detect;

import static java.util.stream.Collectors.groupingBy;

import io.nearmiss.core.rules.Collider;
import io.nearmiss.core.rules.Padding;
import io.nearmiss.core.rules.PairRules;
import io.nearmiss.core.scene.Obstacle;
import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.space.FixedIndex;
import io.nearmiss.core.track.Sweep;
import io.nearmiss.core.track.SweepHeader;
import io.nearmiss.core.volume.PlacedShape;
import io.nearmiss.core.volume.Volume;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Finds the obstacles that a sweep may be near, each as a sweep that has always stood still.
 *
 * <p>A sweep is padded for its widest threshold, often that with people, and would meet both racks
 * of every aisle. So obstacles are indexed by what the rules make of them, and each index is
 * searched only as far as the body's threshold with that class can reach.
 */
final class Obstacles {
  /** An obstacle. It is padded by {@code across} and {@code up} in the index. */
  private record Fixture(
      FixedIndex.Place place, Sweep sweep, Volume volume, double across, double up) {
    /** The bounds of a map or a fence say little, so its pieces are asked too. */
    boolean mayMeet(Bounds reach) {
      return volume instanceof PlacedShape || volume.mayMeet(reach.padded(across, up));
    }
  }

  /**
   * Obstacles that the rules cannot tell apart.
   *
   * @param widening for each model, what to add to its padding; NaN if it is never watched
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Group(FixedIndex<Fixture> index, double[] widening) {}

  private final int era;
  private final List<Group> groups = new ArrayList<>();

  Obstacles(int era, PairRules rules) {
    this.era = era;
    Padding padding = new Padding(rules.scene());
    rules.scene().obstacles().stream()
        .collect(
            groupingBy(
                each -> rules.colliderOf(each).ruleClass(), TreeMap::new, Collectors.toList()))
        .values()
        .forEach(alike -> groups.add(group(alike, rules, padding)));
  }

  void forEachNear(SweepHeader sweep, Consumer<Sweep> found) {
    for (int i = 0; i < groups.size(); i++) {
      Group group = groups.get(i);
      double widening = group.widening()[sweep.collider()];
      if (!Double.isNaN(widening)) {
        Bounds reach = sweep.bounds().padded(widening, 0);
        group
            .index()
            .forEachMeeting(
                sweep.site(),
                reach,
                fixture -> {
                  if (fixture.mayMeet(reach)) {
                    found.accept(fixture.sweep());
                  }
                });
      }
    }
  }

  private Group group(List<Obstacle> alike, PairRules rules, Padding padding) {
    Collider any = rules.colliderOf(alike.get(0));
    double[] widening =
        rules.scene().models().stream()
            .map(model -> rules.collider(model.index()))
            .mapToDouble(
                body ->
                    rules.canWatch(body, any)
                        ? rules.widestShare(body, any) - body.padAcross()
                        : Double.NaN)
            .toArray();
    List<Fixture> fixtures =
        alike.stream().map(each -> fixture(each, rules.colliderOf(each), padding)).toList();
    return new Group(new FixedIndex<>(fixtures, Fixture::place), widening);
  }

  private Fixture fixture(Obstacle obstacle, Collider collider, Padding padding) {

    Bounds bounds = padding.around(collider, obstacle.volume().bounds());
    Bounds pad = padding.around(collider, Bounds.ofPoint(0, 0, 0));
    double narrowing = collider.margin() - collider.padAcross();
    return new Fixture(
        new FixedIndex.Place(obstacle.site(), bounds.padded(narrowing, 0)),
        Sweep.ofObstacle(era, obstacle, collider.index(), bounds),
        obstacle.volume(),
        pad.maxX() + narrowing,
        pad.maxZ());
  }
}
