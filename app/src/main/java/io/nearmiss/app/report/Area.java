package io.nearmiss.app.report;

import io.nearmiss.app.report.Plot.Point;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.TransformedShape;

/** A rectangle on the floor. */
record Area(double minX, double minY, double maxX, double maxY) {
  static Area around(Point centre, double reach) {
    return new Area(centre.x() - reach, centre.y() - reach, centre.x() + reach, centre.y() + reach);
  }

  static Area under(Shape shape, Transform pose) {
    double[] bounds = new double[6];
    new TransformedShape(shape, pose).bounds(bounds);
    return new Area(bounds[0], bounds[1], bounds[3], bounds[4]);
  }

  Area union(Area other) {
    return new Area(
        Math.min(minX, other.minX),
        Math.min(minY, other.minY),
        Math.max(maxX, other.maxX),
        Math.max(maxY, other.maxY));
  }

  boolean meets(Area other) {
    return minX <= other.maxX && other.minX <= maxX && minY <= other.maxY && other.minY <= maxY;
  }

  double longerSide() {
    return Math.max(maxX - minX, maxY - minY);
  }

  /** Grown about its centre by a margin, and until its width over its height lies in a range. */
  Area framed(double narrowest, double widest) {
    double margin = 0.06 * longerSide();
    double width = Math.max(maxX - minX + 2 * margin, narrowest * (maxY - minY + 2 * margin));
    double height = Math.max(maxY - minY + 2 * margin, width / widest);
    double x = (minX + maxX) / 2;
    double y = (minY + maxY) / 2;
    return new Area(x - width / 2, y - height / 2, x + width / 2, y + height / 2);
  }
}
