package io.nearmiss.core.volume;

import io.nearmiss.core.space.Bounds;
import io.nearmiss.geometry.Box;
import io.nearmiss.geometry.Compound;
import io.nearmiss.geometry.Hull;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A closed line in the plane. Its last corner joins its first. Immutable. */
public final class Ring {
  private final double[] xy;

  /** Takes over the corners x0, y0, x1, y1 and so on. */
  Ring(double... xy) {
    this.xy = xy;
  }

  static Ring rectangle(double minX, double minY, double maxX, double maxY) {
    return new Ring(minX, minY, maxX, minY, maxX, maxY, minX, maxY);
  }

  public int corners() {
    return xy.length / 2;
  }

  public double x(int corner) {
    return xy[2 * corner];
  }

  public double y(int corner) {
    return xy[2 * corner + 1];
  }

  int next(int corner) {
    return corner + 1 == corners() ? 0 : corner + 1;
  }

  /** How it looks from above once it has been raised to a height and moved. */
  Ring movedBy(Transform move, double height) {
    double[] moved = new double[xy.length];
    for (int i = 0; i < corners(); i++) {
      Vector3 corner = move.apply(new Vector3(x(i), y(i), height));
      moved[2 * i] = corner.x();
      moved[2 * i + 1] = corner.y();
    }
    return new Ring(moved);
  }

  /** Flat, at z = 0. */
  Bounds bounds() {
    Bounds box = Bounds.ofPoint(x(0), y(0), 0);
    for (int i = 1; i < corners(); i++) {
      box = box.union(Bounds.ofPoint(x(i), y(i), 0));
    }
    return box;
  }

  /** Positive if it runs anticlockwise. */
  double area() {
    double twice = 0;
    for (int i = 1; i + 1 < corners(); i++) {
      twice += (x(i) - x(0)) * (y(i + 1) - y(0)) - (y(i) - y(0)) * (x(i + 1) - x(0));
    }
    return twice / 2;
  }

  /** How far a point is from what a convex, anticlockwise ring encloses. */
  double distanceTo(double x, double y) {
    boolean inside = true;
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < corners(); i++) {
      double edgeX = x(next(i)) - x(i);
      double edgeY = y(next(i)) - y(i);
      double toX = x - x(i);
      double toY = y - y(i);
      inside &= edgeX * toY > edgeY * toX;
      double along = (toX * edgeX + toY * edgeY) / (edgeX * edgeX + edgeY * edgeY);
      // Written so that an edge of no length, which gives NaN, counts as its first corner.
      double share = along > 0 ? Math.min(1, along) : 0;
      double offX = toX - share * edgeX;
      double offY = toY - share * edgeY;
      least = Math.min(least, offX * offX + offY * offY);
    }
    return inside ? 0 : Math.sqrt(least);
  }

  /** A convex ring, raised into a solid. A rectangle along the axes is a box, which is faster. */
  Compound.Part raised(double bottom, double top) {
    Bounds box = bounds();
    if (isRectangle()) {
      return new Compound.Part(
          new Box(box.maxX() - box.minX(), box.maxY() - box.minY(), top - bottom),
          Transform.at(
              (box.minX() + box.maxX()) / 2, (box.minY() + box.maxY()) / 2, (bottom + top) / 2));
    }
    List<Vector3> points = new ArrayList<>();
    for (int i = 0; i < corners(); i++) {
      points.add(new Vector3(x(i), y(i), bottom));
      points.add(new Vector3(x(i), y(i), top));
    }
    return new Compound.Part(Hull.of(points), Transform.IDENTITY);
  }

  private boolean isRectangle() {
    return corners() == 4
        && Math.abs(x(2) - x(0)) > 1e-9
        && Math.abs(y(2) - y(0)) > 1e-9
        && IntStream.range(0, 4).allMatch(i -> x(i) == x(next(i)) || y(i) == y(next(i)));
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeInt(xy.length);
    for (double value : xy) {
      out.writeDouble(value);
    }
  }

  static Ring readFrom(DataInput in) throws IOException {
    double[] xy = new double[in.readInt()];
    for (int i = 0; i < xy.length; i++) {
      xy[i] = in.readDouble();
    }
    return new Ring(xy);
  }
}
