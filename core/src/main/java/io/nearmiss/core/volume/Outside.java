package io.nearmiss.core.volume;

import io.nearmiss.core.space.Bounds;
import io.nearmiss.geometry.Box;
import io.nearmiss.geometry.Compound;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a fence fills besides the pieces at its sides: a lid, a floor, and all space beyond them.
 *
 * <p>No box can hold all that space and stay precise, so each half-space that a body reaches into
 * is cut to fit its motion. These cuts differ from one motion to the next, and so would their
 * rounding. They are therefore set back a little, and the fixed parts alone decide when a body
 * crosses a threshold.
 */
final class Outside {
  /** Less than events' distances are rounded by. */
  private static final double SETBACK = 4e-7;

  /** All points whose dot product with a unit normal, level or upright, is above an offset. */
  private record HalfSpace(Vector3 normal, double offset) {
    double depthOf(Bounds box) {
      return normal.x() * (normal.x() > 0 ? box.maxX() : box.minX())
          + normal.y() * (normal.y() > 0 ? box.maxY() : box.minY())
          + normal.z() * (normal.z() > 0 ? box.maxZ() : box.minZ())
          - offset;
    }

    /** A cube in the half-space, so large that within the box the two cannot be told apart. */
    Compound.Part around(Bounds box) {
      Vector3 centre = box.centre();
      double half = 2 * (depthOf(box) + box.diagonal()) + 1;
      Vector3 at = centre.plus(normal.times(offset + SETBACK + half - normal.dot(centre)));
      return new Compound.Part(
          new Box(2 * half, 2 * half, 2 * half),
          Transform.at(at.x(), at.y(), at.z(), StrictMath.atan2(normal.y(), normal.x())));
    }
  }

  private final List<Compound.Part> lidAndFloor;

  /** Together these hold all that the fixed parts do not. */
  private final List<HalfSpace> pastBounds;

  /** These lie past the edges of the convex hull, and tell how far out a body has gone. */
  private final List<HalfSpace> pastHull;

  /** Takes the fence's outline, and the box around what it keeps in. */
  Outside(List<Ring> outline, Bounds inside) {
    Ring frame =
        Ring.rectangle(inside.minX() - 1, inside.minY() - 1, inside.maxX() + 1, inside.maxY() + 1);
    lidAndFloor =
        List.of(
            frame.raised(inside.maxZ(), inside.maxZ() + 1),
            frame.raised(inside.minZ() - 1, inside.minZ()));
    pastBounds =
        List.of(
            new HalfSpace(new Vector3(1, 0, 0), inside.maxX()),
            new HalfSpace(new Vector3(0, 1, 0), inside.maxY()),
            new HalfSpace(new Vector3(0, 0, 1), inside.maxZ()),
            new HalfSpace(new Vector3(-1, 0, 0), -inside.minX()),
            new HalfSpace(new Vector3(0, -1, 0), -inside.minY()),
            new HalfSpace(new Vector3(0, 0, -1), -inside.minZ()));
    pastHull = pastLongestEdges(Polygons.convexHull(outline));
  }

  /** Every motion asks them all, so of edges that face within a degree of each other one stays. */
  private static List<HalfSpace> pastLongestEdges(Ring hull) {
    Map<Long, HalfSpace> byDegree = new TreeMap<>();
    Map<Long, Double> lengths = new HashMap<>();
    for (int i = 0; i < hull.corners(); i++) {
      int next = hull.next(i);
      Vector3 outward = new Vector3(hull.y(next) - hull.y(i), hull.x(i) - hull.x(next), 0);
      long degree = Math.round(Math.toDegrees(StrictMath.atan2(outward.y(), outward.x())));
      if (outward.length() > lengths.getOrDefault(degree, 0.0)) {
        lengths.put(degree, outward.length());
        Vector3 normal = outward.times(1 / outward.length());
        byDegree.put(
            degree, new HalfSpace(normal, normal.x() * hull.x(i) + normal.y() * hull.y(i)));
      }
    }
    return List.copyOf(byDegree.values());
  }

  /** Whether a box reaches the lid, the floor or what lies past the fence's bounds. */
  boolean meets(Bounds box) {
    for (HalfSpace side : pastBounds) {
      if (side.depthOf(box) >= 0) {
        return true;
      }
    }
    return false;
  }

  /** Adds what stands in for all this while a body moves from one box to another. */
  void addNear(Bounds start, Bounds end, Set<Compound.Part> parts) {
    Bounds way = start.union(end);
    Stream.concat(Stream.of(deepest(start), deepest(end)), pastBounds.stream())
        .filter(side -> side.depthOf(way) > 0)
        .distinct()
        .forEach(side -> parts.add(side.around(way)));
    parts.addAll(lidAndFloor);
  }

  private HalfSpace deepest(Bounds box) {
    return Collections.max(pastHull, Comparator.comparingDouble(side -> side.depthOf(box)));
  }
}
