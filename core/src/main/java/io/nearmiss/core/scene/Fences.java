package io.nearmiss.core.scene;

import io.nearmiss.core.volume.Polygons;
import io.nearmiss.core.volume.Prism;
import io.nearmiss.geometry.Box;
import io.nearmiss.geometry.Compound;
import io.nearmiss.geometry.Cylinder;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import java.util.List;
import java.util.stream.IntStream;

/** Makes a fence of a box or a cylinder. */
final class Fences {
  /** A round fence is a polygon that lies at most this many metres inside it. */
  private static final double SAGITTA = 1e-3;

  private static final int MOST_SIDES = 4096;

  private Fences() {}

  /** Its underside is a boundary only if it is above z = 0, where bodies may stand. */
  static Prism around(Compound.Part part, Field field) {
    Transform at = part.placement();
    boolean upright = at.rotate(new Vector3(0, 0, 1)).z() > 0 && Prism.isUpright(at);
    List<Vector3> outline;
    double height;
    if (upright && part.shape() instanceof Box box) {
      double x = box.sizeX() / 2;
      double y = box.sizeY() / 2;
      outline =
          List.of(
              new Vector3(-x, -y, 0),
              new Vector3(x, -y, 0),
              new Vector3(x, y, 0),
              new Vector3(-x, y, 0));
      height = box.sizeZ();
    } else if (upright && part.shape() instanceof Cylinder cylinder) {
      outline = circle(cylinder.radius());
      height = cylinder.length();
    } else {
      throw field.refusal("keep_in needs a prism, or an upright box or cylinder");
    }
    Polygons polygon = new Polygons();
    PrismReader.add(polygon, List.of(outline), field, null);
    double underside = at.z() - height / 2;
    return new Prism(
        PrismReader.region(polygon, true, field),
        underside > 1e-9 ? underside : Math.min(underside, Prism.BOTTOMLESS),
        at.z() + height / 2,
        new Transform(at.x(), at.y(), 0, at.qx(), at.qy(), at.qz(), at.qw()));
  }

  private static List<Vector3> circle(double radius) {
    int sides = (int) Math.min(MOST_SIDES, 8 + Math.PI * Math.sqrt(radius / (2 * SAGITTA)));
    return IntStream.range(0, sides)
        .mapToDouble(i -> 2 * Math.PI * i / sides)
        .mapToObj(
            angle -> new Vector3(radius * StrictMath.cos(angle), radius * StrictMath.sin(angle), 0))
        .toList();
  }
}
