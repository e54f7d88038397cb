package io.nearmiss.core.volume;

import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.space.BoundsTree;
import io.nearmiss.geometry.Compound;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the convex pieces of a prism by place. Heights play no part. Thread-safe. */
final class PieceIndex {
  /** Keeps a piece that is as near as the nearest from being lost to rounding. */
  private static final double SLACK = 1e-4;

  /** A piece, whose solid is made when a body first comes near. */
  private final class Piece {
    final Ring ring;
    final Bounds bounds;

    // Threads that race here make equal, immutable parts, and either will do.
    Compound.@Nullable Part part;

    Piece(Ring ring) {
      this.ring = ring;
      this.bounds = ring.bounds();
    }

    Compound.Part part() {
      Compound.Part made = part;
      if (made == null) {
        made = ring.raised(bottom, top);
        part = made;
      }
      return made;
    }

    /** The distance to a convex piece is greatest at a corner of the box. */
    double farthestIn(Bounds box) {
      return Math.max(
          Math.max(
              ring.distanceTo(box.minX(), box.minY()), ring.distanceTo(box.maxX(), box.minY())),
          Math.max(
              ring.distanceTo(box.minX(), box.maxY()), ring.distanceTo(box.maxX(), box.maxY())));
    }

    /** No more than its distance from any point of the box. */
    double gapTo(Bounds box) {
      double x = Math.max(0, Math.max(bounds.minX() - box.maxX(), box.minX() - bounds.maxX()));
      double y = Math.max(0, Math.max(bounds.minY() - box.maxY(), box.minY() - bounds.maxY()));
      return Math.sqrt(x * x + y * y);
    }
  }

  private final BoundsTree<Piece> tree;
  private final double bottom;
  private final double top;

  PieceIndex(List<Ring> pieces, double bottom, double top) {
    this.bottom = bottom;
    this.top = top;
    this.tree = new BoundsTree<>(pieces.stream().map(Piece::new).toList(), piece -> piece.bounds);
  }

  boolean mayMeet(Bounds box) {
    return tree.meetsAny(grown(box, 0));
  }

  boolean hasPieceWithin(double distance, double x, double y) {
    return around(Bounds.ofPoint(x, y, 0), distance).stream()
        .anyMatch(piece -> piece.ring.distanceTo(x, y) <= distance);
  }

  /**
   * Adds, nearest first, every piece that is the nearest to some point of a box, and a few more.
   */
  void addNearest(Bounds box, Set<Compound.Part> parts) {
    double searched = SLACK + Math.max(box.maxX() - box.minX(), box.maxY() - box.minY());
    while (!tree.meetsAny(grown(box, searched))) {
      searched *= 2;
    }
    List<Piece> found = around(box, searched);
    // Every point of the box has a piece within this reach, so none beyond it can be the nearest.
    double reach = Double.POSITIVE_INFINITY;
    for (Piece piece : found) {
      if (piece.gapTo(box) < reach) {
        reach = Math.min(reach, piece.farthestIn(box) + SLACK);
      }
    }
    List<Piece> nearest = new ArrayList<>();
    for (Piece piece : reach <= searched ? found : around(box, reach)) {
      if (piece.gapTo(box) <= reach) {
        nearest.add(piece);
      }
    }
    nearest.sort(Comparator.comparingDouble(piece -> piece.gapTo(box)));
    nearest.forEach(piece -> parts.add(piece.part()));
  }

  private List<Piece> around(Bounds box, double distance) {
    List<Piece> found = new ArrayList<>();
    tree.forEachMeeting(grown(box, distance), found::add);
    return found;
  }

  private static Bounds grown(Bounds box, double by) {
    return new Bounds(box.minX() - by, box.minY() - by, 0, box.maxX() + by, box.maxY() + by, 0);
  }
}
