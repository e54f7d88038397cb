package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.Complaints.quote;
import static io.nearmiss.core.scene.SceneLimits.COMPOUND_PARTS;
import static io.nearmiss.core.scene.SceneLimits.SHAPE_SIZE;

import com.fasterxml.jackson.databind.JsonNode;
import io.nearmiss.core.volume.PlacedShape;
import io.nearmiss.core.volume.Region;
import io.nearmiss.core.volume.Volume;
import io.nearmiss.geometry.Box;
import io.nearmiss.geometry.Capsule;
import io.nearmiss.geometry.Compound;
import io.nearmiss.geometry.Cylinder;
import io.nearmiss.geometry.Hull;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Sphere;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads shapes as scenes and {@code nearmiss distance} take them. */
public final class ShapeReader {
  private enum Type {
    SPHERE("radius"),
    CAPSULE("radius", "from", "to"),
    BOX("size"),
    CYLINDER("radius", "length"),
    HULL("points"),
    COMPOUND("parts"),
    PRISM("outline", "holes", "bottom", "top");

    @SuppressWarnings("ImmutableEnumChecker") // Stream.toList gives an unmodifiable list.
    private final List<String> keys;

    Type(String... own) {
      keys =
          Stream.concat(Stream.of(own), Stream.of("type", "position", "orientation", "yaw"))
              .toList();
    }
  }

  private static final List<String> TYPES =
      Arrays.stream(Type.values()).map(type -> type.name().toLowerCase(Locale.ROOT)).toList();
  private static final List<String> ANY_KEYS =
      Arrays.stream(Type.values()).flatMap(type -> type.keys.stream()).distinct().toList();

  private ShapeReader() {}

  /**
   * Reads one shape with its position and orientation. A refusal names the key at fault, and leaves
   * the file and line to the caller.
   */
  public static Compound.Part read(JsonNode json) {
    return read(Field.root(Node.of(json), new Complaints("")), Points.RELATIVE);
  }

  /** Reads the shape of an obstacle or a zone, which if it is a prism may be of any size. */
  static Volume readFixed(Field field, Points points, boolean fence) {
    Type type = type(field);
    if (type != Type.PRISM) {
      Compound.Part part = read(field, points);
      return fence ? Fences.around(part, field) : new PlacedShape(part.shape(), part.placement());
    }
    field.allowOnly(type.keys);
    Transform placement = placement(field, points);
    return PrismReader.heights(field, fence)
        .raise(PrismReader.region(field, within(placement, points), fence), placement);
  }

  static Compound.Part read(Field field, Points points) {
    Type type = type(field);
    field.allowOnly(type.keys);
    try {
      Transform placement = placement(field, points);
      return new Compound.Part(shape(type, field, within(placement, points)), placement);
    } catch (IllegalArgumentException e) {
      throw field.refusal(String.valueOf(e.getMessage()));
    }
  }

  /** Reads {@code position}, and {@code orientation} or {@code yaw}, from a mapping. */
  static Transform placement(Field field, Points points) {
    Field position = field.get("position");
    Field orientation = field.get("orientation");
    Field yaw = field.get("yaw");
    Vector3 at = position.isGiven() ? points.inSpace(position) : Vector3.ZERO;
    if (orientation.isGiven()) {
      if (yaw.isGiven()) {
        throw yaw.refusal("give 'orientation' or 'yaw', not both");
      }
      return turned(at, orientation);
    }
    double angle = yaw.number(-1e6, 1e6, 0);
    if (Math.abs(angle) > 6.3) {
      yaw.warn(
          Field.plain(angle) + " is more than a full turn; angles are in radians, not degrees");
    }
    return new Transform(
        at.x(), at.y(), at.z(), 0, 0, StrictMath.sin(angle / 2), StrictMath.cos(angle / 2));
  }

  /** The points of a shape that is moved or turned are no places on the site. */
  private static Points within(Transform placement, Points points) {
    return placement.equals(Transform.IDENTITY) ? points : Points.RELATIVE;
  }

  private static Transform turned(Vector3 at, Field orientation) {
    double[] q =
        orientation.tuple(4, "a quaternion [x, y, z, w]").stream()
            .mapToDouble(part -> part.number(-1e6, 1e6))
            .toArray();
    if (Arrays.stream(q).allMatch(part -> Math.abs(part) < 1e-9)) {
      throw orientation.refusal("a zero quaternion is no orientation; [0, 0, 0, 1] is unturned");
    }
    return new Transform(at.x(), at.y(), at.z(), q[0], q[1], q[2], q[3]);
  }

  private static Type type(Field shape) {
    if (!shape.isMapping()) {
      throw shape.expected("a shape such as {type: sphere, radius: 0.3}");
    }
    Field type = shape.get("type");
    if (!type.isGiven()) {
      // A misspelt "type" is better reported as that than as missing.
      shape.allowOnly(ANY_KEYS);
    }
    int index = TYPES.indexOf(type.text());
    if (index < 0) {
      throw type.refusal(
          "unknown shape " + quote(type.text()) + "; " + Spelling.advice(type.text(), TYPES));
    }
    return Type.values()[index];
  }

  private static Shape shape(Type type, Field field, Points points) {
    return switch (type) {
      case SPHERE -> new Sphere(length(field, "radius"));
      case CAPSULE ->
          new Capsule(
              length(field, "radius"),
              points.inSpace(field.get("from")),
              points.inSpace(field.get("to")));
      case BOX -> box(field.get("size").vector(side -> side.positive(SHAPE_SIZE)));
      case CYLINDER -> new Cylinder(length(field, "radius"), length(field, "length"));
      case HULL -> hull(field.get("points"), points);
      case COMPOUND -> compound(field.get("parts"), points);
      case PRISM -> prism(field, points);
    };
  }

  private static Shape prism(Field field, Points points) {
    PrismReader.Heights heights = PrismReader.heights(field, false);
    Region region = PrismReader.region(field, points, false);
    if (region.pieces().size() > COMPOUND_PARTS) {
      throw field.refusal(
          "it needs %d convex pieces, and in a model or a compound the limit is %d; simplify its outline"
              .formatted(region.pieces().size(), COMPOUND_PARTS));
    }
    return region.raised(heights.bottom(), heights.top());
  }

  private static Shape box(Vector3 size) {
    return new Box(size.x(), size.y(), size.z());
  }

  private static Shape hull(Field list, Points points) {
    return Hull.of(
        some(list, SceneLimits.HULL_POINTS, "a list of points [x, y, z]").stream()
            .map(points::inSpace)
            .flatMapToDouble(point -> Arrays.stream(new double[] {point.x(), point.y(), point.z()}))
            .toArray());
  }

  private static Shape compound(Field list, Points points) {
    List<Compound.Part> parts = new ArrayList<>();
    int convex = 0;
    for (Field item : some(list, COMPOUND_PARTS, "a list of shapes")) {
      Compound.Part part = read(item, points);
      parts.add(part);
      convex += part.shape() instanceof Compound inner ? inner.parts().size() : 1;
      if (convex > COMPOUND_PARTS) {
        throw list.refusal(
            "more than the limit of " + COMPOUND_PARTS + " parts, counting those inside others");
      }
    }
    return Compound.of(parts);
  }

  private static List<Field> some(Field list, int most, String form) {
    List<Field> items = list.items(most);
    if (items.isEmpty()) {
      throw list.expected(form);
    }
    return items;
  }

  private static double length(Field shape, String key) {
    return shape.get(key).positive(SHAPE_SIZE);
  }
}
