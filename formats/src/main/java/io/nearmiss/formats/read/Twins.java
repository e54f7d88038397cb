package io.nearmiss.formats.read;

import io.nearmiss.core.pose.ReceivedPose;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds two bodies whose paths are too alike to be believed. */
final class Twins {
  /** Metres. Bodies that start this close start on one spot. */
  private static final double SPOT = 0.02;

  /** Metres. Parts of one vehicle are within this of each other. */
  private static final double REACH = 0.5;

  /** Metres. Their distance seems to vary by this, since their poses need not share a moment. */
  private static final double PLAY = 0.1;

  /** Microseconds. */
  private static final long SAME_MOMENT = 500_000;

  /** In order of x, each body is held against this many, which bounds the work in a crowd. */
  private static final int NEIGHBOURS = 200;

  private Twins() {}

  static void report(Collection<BodyPath> paths, Notes notes) {
    List<BodyPath> byX =
        paths.stream()
            .filter(path -> path.poses > 1)
            .sorted(
                Comparator.comparingDouble((BodyPath path) -> path.first.x())
                    .thenComparing(path -> path.first.body()))
            .toList();
    String parts = firstPair(byX, Twins::neverPart);
    if (parts != null) {
      notes.warn(
          parts
              + " move together throughout; if they are one vehicle, choose one with --body"
              + " (in a bag, --body-frame or --ros-topic)");
    }
    // Two of a fleet may well begin in a collision, but not most of it, and seldom at 0, 0.
    Map<List<Long>, Long> starts =
        byX.stream().collect(Collectors.groupingBy(Twins::spotOf, Collectors.counting()));
    String spot =
        firstPair(
            byX,
            (a, b) ->
                distance(a.first, b.first) < SPOT
                    && (startsAtZero(a)
                        || (together(a.first, b.first)
                            && 2 * starts.getOrDefault(spotOf(a), 0L) > byX.size()))
                    && !neverPart(a, b));
    if (spot != null) {
      notes.warn(
          spot
              + " start on one spot. If each counts from its own start, give --own-origins and"
              + " place them with the scene's frames; if they had no fix yet, start later with --from");
    }
  }

  private static @Nullable String firstPair(
      List<BodyPath> byX, BiPredicate<BodyPath, BodyPath> alike) {
    for (int i = 0; i < byX.size(); i++) {
      BodyPath a = byX.get(i);
      for (BodyPath b : byX.subList(i + 1, Math.min(byX.size(), i + NEIGHBOURS))) {
        if (b.first.x() - a.first.x() > REACH) {
          break;
        }
        if (a.first.site().equals(b.first.site()) && a.overlaps(b) && alike.test(a, b)) {
          return "'" + a.first.body() + "' and '" + b.first.body() + "'";
        }
      }
    }
    return null;
  }

  private static boolean startsAtZero(BodyPath path) {
    return Math.abs(path.first.x()) < SPOT && Math.abs(path.first.y()) < SPOT;
  }

  private static List<Long> spotOf(BodyPath path) {
    return List.of(Math.round(path.first.x() / REACH), Math.round(path.first.y() / REACH));
  }

  private static boolean neverPart(BodyPath a, BodyPath b) {
    double gap = distance(a.first, b.first);
    return gap <= REACH
        && together(a.first, b.first)
        && together(a.last, b.last)
        && Math.abs(distance(a.last, b.last) - gap) < SPOT
        && Math.max(a.extent(0), a.extent(1)) + a.extent(2) > REACH
        && a.samples.distancesTo(b.samples).allMatch(then -> Math.abs(then - gap) < PLAY)
        && IntStream.range(0, a.bounds.length)
            .allMatch(i -> Math.abs(a.bounds[i] - b.bounds[i]) < gap + SPOT);
  }

  private static boolean together(ReceivedPose a, ReceivedPose b) {
    return Math.abs(a.time() - b.time()) <= SAME_MOMENT;
  }

  private static double distance(ReceivedPose a, ReceivedPose b) {
    return Math.hypot(Math.hypot(a.x() - b.x(), a.y() - b.y()), a.z() - b.z());
  }
}
