package io.nearmiss.job.detect;

import static java.util.stream.Collectors.groupingBy;

import io.nearmiss.geometry.Transform;
import io.nearmiss.job.scene.Obstacle;
import io.nearmiss.job.space.Bounds;
import io.nearmiss.job.space.FixedIndex;
import io.nearmiss.job.track.Outline;
import io.nearmiss.job.track.Sweep;
import io.nearmiss.job.watch.Kind;
import io.nearmiss.job.watch.Padding;
import io.nearmiss.job.watch.Stance;
import io.nearmiss.job.watch.Watch;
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
  private record Fixture(FixedIndex.Place place, Sweep sweep) {}

  /**
   * Obstacles that the rules cannot tell apart.
   *
   * @param widening for each model, what to add to its padding; NaN if it is never watched
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Group(FixedIndex<Fixture> index, double[] widening) {}

  private final int era;
  private final List<Group> groups = new ArrayList<>();

  Obstacles(int era, Watch watch) {
    this.era = era;
    Padding padding = new Padding(watch.scene());
    watch.scene().obstacles().stream()
        .collect(
            groupingBy(each -> watch.kindOf(each).ruleClass(), TreeMap::new, Collectors.toList()))
        .values()
        .forEach(alike -> groups.add(group(alike, watch, padding)));
  }

  void forEachNear(Outline sweep, Consumer<Sweep> found) {
    for (int i = 0; i < groups.size(); i++) {
      Group group = groups.get(i);
      double widening = group.widening()[sweep.kind()];
      if (!Double.isNaN(widening)) {
        Bounds reach = sweep.bounds().padded(widening, 0);
        group.index().forEachMeeting(sweep.site(), reach, fixture -> found.accept(fixture.sweep()));
      }
    }
  }

  private Group group(List<Obstacle> alike, Watch watch, Padding padding) {
    Kind any = watch.kindOf(alike.get(0));
    double[] widening =
        watch.scene().models().stream()
            .map(model -> watch.kind(model.index()))
            .mapToDouble(
                body ->
                    watch.canWatch(body, any)
                        ? watch.widestShare(body, any) - body.padAcross()
                        : Double.NaN)
            .toArray();
    List<Fixture> fixtures =
        alike.stream().map(each -> fixture(each, watch.kindOf(each), padding)).toList();
    return new Group(new FixedIndex<>(fixtures, Fixture::place), widening);
  }

  private Fixture fixture(Obstacle obstacle, Kind kind, Padding padding) {
    Transform pose = obstacle.placement();
    Stance stance = new Stance(kind.index(), "", 0, List.of());
    Bounds bounds = padding.of(kind, pose, pose, 0);
    return new Fixture(
        new FixedIndex.Place(obstacle.site(), bounds.padded(kind.margin() - kind.padAcross(), 0)),
        new Sweep(
            era,
            obstacle.id(),
            "",
            Long.MIN_VALUE,
            Long.MAX_VALUE,
            Sweep.Ending.GOES_ON,
            pose,
            pose,
            stance,
            false,
            stance,
            null,
            false,
            bounds));
  }
}
