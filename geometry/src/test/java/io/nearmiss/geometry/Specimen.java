package io.nearmiss.geometry;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;

/**
 * A random convex shape, with a description of it that owes nothing to the library.
 *
 * @param vertices those of its core, if that is a polytope
 * @param extent the greatest dot product with a unit direction, in the shape's frame
 */
record Specimen(
    Form form,
    Shape shape,
    DoubleFunction<Shape> scaled,
    List<Vector3> vertices,
    double radius,
    ToDoubleFunction<Vector3> extent) {
  enum Form {
    SPHERE,
    CAPSULE,
    BOX,
    HULL,
    GRID_HULL,
    POLYGON,
    SEGMENT,
    POINT,
    CYLINDER,
    ELLIPSOID,
    CONE
  }

  private static final List<Form> MIX =
      List.of(
          Form.SPHERE,
          Form.SPHERE,
          Form.CAPSULE,
          Form.CAPSULE,
          Form.CAPSULE,
          Form.BOX,
          Form.BOX,
          Form.BOX,
          Form.BOX,
          Form.BOX,
          Form.HULL,
          Form.HULL,
          Form.GRID_HULL,
          Form.GRID_HULL,
          Form.POLYGON,
          Form.POLYGON,
          Form.SEGMENT,
          Form.POINT,
          Form.CYLINDER,
          Form.CYLINDER,
          Form.CYLINDER,
          Form.ELLIPSOID,
          Form.CONE);

  static Specimen random(SplittableRandom random) {
    return random(MIX.get(random.nextInt(MIX.size())), random);
  }

  static Specimen random(Form form, SplittableRandom random) {
    boolean round = random.nextBoolean();
    double x = size(random, round);
    double y = size(random, round);
    double z = size(random, round);
    return switch (form) {
      case SPHERE -> polytope(form, List.of(Vector3.ZERO), x, k -> new Sphere(k * x));
      case CAPSULE -> {
        Vector3 to = round ? new Vector3(0, 0, z) : direction(random).times(z);
        Vector3 from = to.times(random.nextInt(8) == 0 ? random.nextInt(2) : -1);
        yield polytope(
            form, List.of(from, to), x, k -> new Capsule(k * x, from.times(k), to.times(k)));
      }
      case BOX ->
          polytope(form, corners(x, y, z), 0, k -> new Box(2 * k * x, 2 * k * y, 2 * k * z));
      case HULL, GRID_HULL ->
          hull(form, random, 4 + random.nextInt(random.nextInt(4) == 0 ? 60 : 6), x, y, z);
      case POLYGON -> hull(form, random, 3 + random.nextInt(6), x, y, 0);
      case SEGMENT -> hull(form, random, 2 + random.nextInt(2), x, 0, 0);
      case POINT -> hull(form, random, 1 + random.nextInt(2), 0, 0, 0);
      case CYLINDER ->
          curved(
              form,
              k -> new Cylinder(k * x, 2 * k * z),
              n -> x * Math.hypot(n.x(), n.y()) + z * Math.abs(n.z()));
      case ELLIPSOID ->
          curved(
              form,
              k -> ellipsoid(k * x, k * y, k * z),
              n -> new Vector3(x * n.x(), y * n.y(), z * n.z()).length());
      case CONE ->
          curved(
              form,
              k -> cone(k * x, k * z),
              n -> Math.max(z * n.z(), x * Math.hypot(n.x(), n.y())));
    };
  }

  boolean isCurved() {
    return vertices.isEmpty();
  }

  boolean mayBeFlat() {
    return shape instanceof Hull && form != Form.HULL;
  }

  static Vector3 direction(SplittableRandom random) {
    Vector3 any = new Vector3(random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
    return any.times(1 / any.length());
  }

  static Hull hullOf(List<Vector3> points, double scale) {
    return Hull.of(coordinates(points.stream().map(point -> point.times(scale)).toList()));
  }

  static double[] coordinates(List<Vector3> points) {
    double[] xyz = new double[3 * points.size()];
    for (int i = 0; i < points.size(); i++) {
      xyz[3 * i] = points.get(i).x();
      xyz[3 * i + 1] = points.get(i).y();
      xyz[3 * i + 2] = points.get(i).z();
    }
    return xyz;
  }

  static CustomShape ellipsoid(double x, double y, double z) {
    return new CustomShape(
        (dx, dy, dz, out) -> {
          double length = Math.sqrt(x * x * dx * dx + y * y * dy * dy + z * z * dz * dz);
          out[0] = x * x * dx / length;
          out[1] = y * y * dy / length;
          out[2] = z * z * dz / length;
        });
  }

  private static CustomShape cone(double radius, double height) {
    return new CustomShape(
        (dx, dy, dz, out) -> {
          double across = Math.sqrt(dx * dx + dy * dy);
          boolean tip = height * dz > radius * across;
          double scale = tip || across == 0 ? 0 : radius / across;
          out[0] = scale * dx;
          out[1] = scale * dy;
          out[2] = tip ? height : 0;
        });
  }

  /** Round sizes make faces tie exactly; one size in twelve makes a sliver or a giant. */
  private static double size(SplittableRandom random, boolean round) {
    if (random.nextInt(12) == 0) {
      return Math.pow(10, random.nextInt(-3, 3));
    }
    return round ? 0.25 * random.nextInt(1, 5) : random.nextDouble(0.05, 1);
  }

  private static List<Vector3> corners(double x, double y, double z) {
    List<Vector3> corners = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      corners.add(new Vector3((i & 1) == 0 ? x : -x, (i & 2) == 0 ? y : -y, (i & 4) == 0 ? z : -z));
    }
    return corners;
  }

  private static Specimen hull(
      Form form, SplittableRandom random, int count, double x, double y, double z) {
    boolean grid = form == Form.GRID_HULL || (form != Form.HULL && random.nextBoolean());
    List<Vector3> points = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Vector3 unit =
          grid
              ? new Vector3(random.nextInt(-1, 2), random.nextInt(-1, 2), random.nextInt(-1, 2))
              : direction(random);
      points.add(new Vector3(x * unit.x(), y * unit.y(), z * unit.z()));
    }
    return polytope(form, points, 0, k -> hullOf(points, k));
  }

  private static Specimen polytope(
      Form form, List<Vector3> points, double radius, DoubleFunction<Shape> scaled) {
    ToDoubleFunction<Vector3> extent =
        direction -> {
          double most = Double.NEGATIVE_INFINITY;
          for (Vector3 point : points) {
            most = Math.max(most, point.dot(direction));
          }
          return most + radius;
        };
    return new Specimen(form, scaled.apply(1), scaled, points, radius, extent);
  }

  private static Specimen curved(
      Form form, DoubleFunction<Shape> scaled, ToDoubleFunction<Vector3> extent) {
    return new Specimen(form, scaled.apply(1), scaled, List.of(), 0, extent);
  }

  @Override
  public String toString() {
    return form + " " + shape;
  }
}
