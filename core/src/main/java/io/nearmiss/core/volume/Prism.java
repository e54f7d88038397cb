package io.nearmiss.core.volume;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.space.Bounds;
import io.nearmiss.geometry.Compound;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.TransformedShape;
import io.nearmiss.geometry.Vector3;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A region of the plane, raised between two heights. It may have any number of convex pieces, since
 * a query takes only those near the body.
 *
 * <p>A prism over an inverted region is a fence. It fills all space but what its outline encloses
 * between the two heights.
 */
public final class Prism implements Volume {
  /** The bottom of a fence that has none: deeper than any mine or sea. */
  public static final double BOTTOMLESS = -12_000;

  /** Beyond any pose. */
  private static final Bounds EVERYWHERE = Bounds.ofPoint(0, 0, 0).padded(1e12, 1e12);

  /** A long motion is searched in up to this many stretches, which hug it better than one box. */
  private static final int MOST_STRETCHES = 64;

  private final Region region;
  private final Transform placement;
  private final Transform inverse;

  /** Around the outline, in the prism's own frame. */
  private final Bounds extent;

  private final PieceIndex pieces;
  private final @Nullable Outside outside;

  /** Raises a region, whose frame the placement puts on the site. */
  public Prism(Region region, double bottom, double top, Transform placement) {
    this.region = region;
    this.placement = placement;
    this.inverse = placement.inverse();
    Bounds flat = region.outline().stream().map(Ring::bounds).reduce(Bounds::union).orElseThrow();
    extent = new Bounds(flat.minX(), flat.minY(), bottom, flat.maxX(), flat.maxY(), top);
    pieces = new PieceIndex(region.pieces(), bottom, top);
    outside = region.inverted() ? new Outside(region.outline(), extent) : null;
  }

  @Override
  public Prism movedBy(Transform move) {
    return new Prism(region, bottom(), top(), move.compose(placement));
  }

  /** Whether a placement leaves the z axis upright, if perhaps upside down. */
  public static boolean isUpright(Transform placement) {
    Vector3 axis = placement.rotate(new Vector3(0, 0, 1));
    return Math.abs(axis.x()) + Math.abs(axis.y()) < 1e-6;
  }

  public Region region() {
    return region;
  }

  public double bottom() {
    return extent.minZ();
  }

  public double top() {
    return extent.maxZ();
  }

  public boolean isFence() {
    return outside != null;
  }

  @Override
  public Transform placement() {
    return placement;
  }

  /** Its outline on the site, from above, cut off at the sides of a box. */
  public List<Ring> outlineWithin(Bounds view) {
    double height = Math.max(bottom(), Math.min(top(), 0));
    return Polygons.clipped(
        region.outline().stream().map(ring -> ring.movedBy(placement, height)).toList(), view);
  }

  /** A box on the site around its outline; for a fence, around what it keeps in. */
  public Bounds extent() {
    return extent.movedBy(placement);
  }

  @Override
  public Bounds bounds() {
    return isFence() ? EVERYWHERE : extent();
  }

  @Override
  public boolean mayMeet(Bounds box) {
    Bounds own = box.movedBy(inverse);
    return pieces.mayMeet(own) || (outside != null && outside.meets(own));
  }

  /**
   * Whether a point on the site is in this prism, which is no fence, or within a distance of it.
   */
  public boolean holds(Vector3 point, double distance) {
    Vector3 own = inverse.apply(point);
    return own.z() >= bottom() - distance
        && own.z() <= top() + distance
        && pieces.hasPieceWithin(distance, own.x(), own.y());
  }

  /**
   * All pieces share their heights, so the nearest to a point is the one that is nearest in plan.
   * The stand-in is every piece that is so for some point that the body may pass through.
   */
  @Override
  public Shape near(Shape body, Transform from, Transform to, Vector3 ahead) {
    double bulge = Bounds.bulge(body, from, to);
    Bounds start = boundsOf(body, from).padded(bulge, bulge);
    Bounds end = boundsOf(body, to).padded(bulge, bulge);
    if (ahead.length() > 0) {
      start = start.union(end);
      Vector3 own = inverse.rotate(ahead);
      end = start.movedBy(Transform.at(own.x(), own.y(), own.z()));
    }
    Set<Compound.Part> parts = new LinkedHashSet<>();
    if (outside != null) {
      outside.addNear(start, end, parts);
    }
    if (isUpright(placement)) {
      addNearest(start, end, parts);
    } else {
      // Against a tilted prism, the piece within an upright clearance need not be the nearest.
      pieces.addNearest(extent.padded(1, 0), parts);
    }
    return Compound.of(List.copyOf(parts));
  }

  private void addNearest(Bounds start, Bounds end, Set<Compound.Part> parts) {
    double lengths = end.centre().minus(start.centre()).length() / start.diagonal();
    int stretches = lengths > 1 ? (int) Math.min(MOST_STRETCHES, Math.ceil(lengths)) : 1;
    for (int i = 0; i < stretches; i++) {
      Bounds first = start.towards(end, (double) i / stretches);
      pieces.addNearest(first.union(start.towards(end, (i + 1.0) / stretches)), parts);
    }
  }

  private Bounds boundsOf(Shape body, Transform pose) {
    return Bounds.of(new TransformedShape(body, inverse.compose(pose)));
  }

  /** The pieces are stored too, so that a restored job rounds exactly as the saved one did. */
  public void writeTo(DataOutput out) throws IOException {
    region.writeTo(out);
    out.writeDouble(bottom());
    out.writeDouble(top());
    Fields.writeTransform(out, placement);
  }

  public static Prism readFrom(DataInput in) throws IOException {
    return new Prism(
        Region.readFrom(in), in.readDouble(), in.readDouble(), Fields.readTransform(in));
  }
}
