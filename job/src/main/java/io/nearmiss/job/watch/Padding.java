package io.nearmiss.job.watch;

import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.TransformedShape;
import io.nearmiss.job.scene.Model;
import io.nearmiss.job.scene.Scene;
import io.nearmiss.job.space.Bounds;
import java.util.ArrayList;
import java.util.List;

/**
 * Bounds so padded that any pair within its threshold plus the hysteresis has bounds that meet. One
 * per thread.
 */
public final class Padding {
  /** Keeps a pair that sits exactly on a limit from being lost to rounding. */
  private static final double SLACK = 1e-3;

  /** Smaller cells cost more in copies and cache misses; larger ones are too few to share out. */
  private static final double BODIES_PER_CELL_SIDE = 64;

  private final double halfHysteresis;
  private final double[] first = new double[6];
  private final double[] last = new double[6];
  private final List<TransformedShape> modelShapes = new ArrayList<>();

  public Padding(Scene scene) {
    halfHysteresis = scene.hysteresis() / 2;
    scene.models().forEach(model -> modelShapes.add(new TransformedShape(model.shape())));
  }

  /** Bounds of a kind's whole motion between two poses, padded for the given speed. */
  public Bounds of(Kind kind, Transform from, Transform to, double speed) {
    TransformedShape shape =
        kind.fixed() ? new TransformedShape(kind.shape()) : modelShapes.get(kind.index());
    shape.setPose(from);
    shape.bounds(first);
    shape.setPose(to);
    shape.bounds(last);
    double pad = kind.stoppingDistance(speed) + halfHysteresis + SLACK + bulge(kind, from, to);
    return Bounds.of(first)
        .union(Bounds.of(last))
        .padded(kind.padAcross() + pad, kind.padUp() + pad)
        .coarse();
  }

  /**
   * The cell size that suits a scene: many of its smallest bodies wide, yet not so small that its
   * largest body or its longest step falls into very many cells.
   */
  public static double suitableCellSize(Watch watch) {
    double smallest = Double.POSITIVE_INFINITY;
    double least = 0;
    for (Model model : watch.scene().models()) {
      Kind kind = watch.kind(model.index());
      double width = 2 * (kind.shape().reach() + kind.padAcross()) + watch.scene().hysteresis();
      double longestStep = model.maxSpeed() * Math.min(60, (double) model.maxGap() / 1e6);
      smallest = Math.min(smallest, width);
      least = Math.max(least, Math.max(width / 2, longestStep / 8));
    }
    return Math.max(least, BODIES_PER_CELL_SIDE * smallest);
  }

  /**
   * How far a turning point can stray from the straight line between its ends: reach times angle
   * squared over 8. Up to half a turn, the angle squared is at most 10 (1 - |from . to|).
   */
  private static double bulge(Kind kind, Transform from, Transform to) {
    double alike =
        from.qx() * to.qx() + from.qy() * to.qy() + from.qz() * to.qz() + from.qw() * to.qw();
    return kind.shape().reach() * 1.25 * Math.max(0, 1 - Math.abs(alike));
  }
}
