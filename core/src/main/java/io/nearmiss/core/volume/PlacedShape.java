package io.nearmiss.core.volume;

import io.nearmiss.core.space.Bounds;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.TransformedShape;
import io.nearmiss.geometry.Vector3;

/** A volume of few enough convex parts for every query to take them all. */
public record PlacedShape(Shape shape, Transform placement) implements Volume {
  @Override
  public Bounds bounds() {
    return Bounds.of(new TransformedShape(shape, placement));
  }

  @Override
  public boolean mayMeet(Bounds box) {
    return true;
  }

  @Override
  public PlacedShape movedBy(Transform move) {
    return new PlacedShape(shape, move.compose(placement));
  }

  @Override
  public Shape near(Shape body, Transform from, Transform to, Vector3 ahead) {
    return shape;
  }
}
