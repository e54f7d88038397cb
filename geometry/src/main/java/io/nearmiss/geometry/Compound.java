package io.nearmiss.geometry;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;

/** A rigid union of convex parts. Its signed distance to anything is the least of its parts'. */
public final class Compound extends Shape {
  /** A shape, and its pose in the compound's frame. */
  public record Part(Shape shape, Transform placement) {
    /** Refuses a position beyond 1e30 with an IllegalArgumentException. */
    public Part {
      requireNonNull(shape, "a part's shape is null");
      requireNonNull(placement, "a part's placement is null");
      Limits.position(placement);
    }
  }

  private final List<Part> parts;

  private Compound(List<Part> parts) {
    super(
        farthest(parts, Vector3.ZERO),
        parts.stream()
            .map(part -> part.shape.cores[0].movedBy(part.placement))
            .toArray(Core[]::new));
    this.parts = parts;
  }

  /**
   * The union of the parts, which may be compounds themselves.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static Compound of(List<Part> parts) {
    if (parts.isEmpty()) {
      throw new IllegalArgumentException("a compound needs at least one part");
    }
    List<Part> convex = new ArrayList<>();
    for (Part part : parts) {
      if (part.shape instanceof Compound nested) {
        for (Part inner : nested.parts) {
          convex.add(new Part(inner.shape, part.placement.compose(inner.placement)));
        }
      } else {
        convex.add(part);
      }
    }
    return new Compound(List.copyOf(convex));
  }

  /** The parts, flattened: each is convex. The list cannot be changed. */
  public List<Part> parts() {
    return parts;
  }

  @Override
  double reachFrom(Vector3 point) {
    return farthest(parts, point);
  }

  private static double farthest(List<Part> parts, Vector3 from) {
    return parts.stream()
        .mapToDouble(part -> part.shape.reachFrom(part.placement.inverse().apply(from)))
        .max()
        .orElseThrow();
  }

  @Override
  public String toString() {
    return "Compound" + parts;
  }
}
