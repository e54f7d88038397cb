package io.nearmiss.app.simulate;

import io.nearmiss.core.scene.Obstacle;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.volume.PlacedShape;
import io.nearmiss.geometry.Proximity;
import io.nearmiss.geometry.Separation;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.TransformedShape;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.geometry.Workspace;
import io.nearmiss.schemas.Pose;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Measures a simulation from its poses and its scene alone, at every pose. */
final class FleetMeasurements {
  /** The nearest that a pair came, for the pairs that came within a metre. */
  final Map<String, Double> leastGaps = new TreeMap<>();

  double leastGapToObstacles = Double.POSITIVE_INFINITY;
  double topSpeed;

  /** Of the poses in the last quarter. */
  double shareMoving;

  private record Solid(String id, TransformedShape shape, Vector3 low, Vector3 high) {}

  private final Workspace workspace = new Workspace();
  private final Separation separation = new Separation();

  FleetMeasurements(Simulation simulation, int poses) {
    Scene scene = simulation.scene().parse();
    List<Solid> obstacles = new ArrayList<>();
    scene.obstacles().stream()
        .filter(Obstacle::solid)
        .forEach(
            o ->
                obstacles.add(
                    solid(
                        o.id(),
                        new TransformedShape(((PlacedShape) o.volume()).shape()),
                        o.volume().placement())));
    Map<String, Solid> bodies = new HashMap<>();
    Map<String, Pose> latest = new HashMap<>();
    for (int i = 0; i < poses; i++) {
      Pose pose = simulation.next();
      Transform at =
          new Transform(
              pose.getX(),
              pose.getY(),
              pose.getZ(),
              pose.getQx(),
              pose.getQy(),
              pose.getQz(),
              pose.getQw());
      Solid body =
          solid(
              pose.getBody(),
              new TransformedShape(scene.modelFor(pose.getBody(), pose.getModel()).shape()),
              at);
      bodies.remove(body.id());
      for (Solid obstacle : obstacles) {
        leastGapToObstacles = Math.min(leastGapToObstacles, gap(body, obstacle));
      }
      for (Solid other : bodies.values()) {
        double gap = gap(body, other);
        if (gap < 1 && !(body.id().startsWith("person") && other.id().startsWith("person"))) {
          boolean ordered = body.id().compareTo(other.id()) < 0;
          leastGaps.merge(
              ordered ? body.id() + " " + other.id() : other.id() + " " + body.id(),
              gap,
              Math::min);
        }
      }
      bodies.put(body.id(), body);
      Pose before = latest.put(body.id(), pose);
      if (before != null) {
        double seconds = Duration.between(before.getTime(), pose.getTime()).toNanos() / 1e9;
        double speed =
            at.position().minus(new Vector3(before.getX(), before.getY(), before.getZ())).length()
                / seconds;
        topSpeed = Math.max(topSpeed, speed);
        shareMoving += i >= poses * 0.75 && speed > 0.1 ? 4.0 / poses : 0;
      }
    }
  }

  private static Solid solid(String id, TransformedShape shape, Transform at) {
    shape.setPose(at);
    double[] box = new double[6];
    shape.bounds(box);
    return new Solid(
        id, shape, new Vector3(box[0], box[1], box[2]), new Vector3(box[3], box[4], box[5]));
  }

  private double gap(Solid a, Solid b) {
    if (farBeyond(a, b) || farBeyond(b, a)) {
      return Double.POSITIVE_INFINITY;
    }
    return Proximity.signedDistance(a.shape(), b.shape(), separation, workspace);
  }

  private static boolean farBeyond(Solid a, Solid b) {
    return a.low().x() > b.high().x() + 1
        || a.low().y() > b.high().y() + 1
        || a.low().z() > b.high().z() + 1;
  }
}
