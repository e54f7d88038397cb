package io.nearmiss.core.scene;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nearmiss.core.volume.PlacedShape;
import io.nearmiss.core.volume.Prism;
import io.nearmiss.core.volume.Ring;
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

/** Writes shapes in the form that {@link ShapeReader} reads. */
public final class ShapeWriter {

  private ShapeWriter() {}

  public static JsonNode write(Shape shape) {
    return write(shape, Transform.IDENTITY);
  }

  /**
   * A volume, for drawing. A prism has {@code rings} in place of its outline and holes: each is x0,
   * y0, x1, y1 and so on, to the millimetre, and what an odd number of them enclose is inside.
   */
  public static JsonNode write(Volume volume) {
    if (volume instanceof PlacedShape placed) {
      return write(placed.shape(), placed.placement());
    }
    Prism prism = (Prism) volume;
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("type", "prism").put("bottom", prism.bottom()).put("top", prism.top());
    ArrayNode rings = json.putArray("rings");
    for (Ring ring : prism.region().outline()) {
      ArrayNode corners = rings.addArray();
      for (int i = 0; i < ring.corners(); i++) {
        corners.add(Math.rint(ring.x(i) * 1e3) / 1e3).add(Math.rint(ring.y(i) * 1e3) / 1e3);
      }
    }
    return placed(json, prism.placement());
  }

  /** The shape with its {@code position} and {@code orientation}, each left out if it is nil. */
  public static JsonNode write(Shape shape, Transform placement) {
    return placed(unplaced(shape), placement);
  }

  private static JsonNode placed(ObjectNode json, Transform placement) {
    if (placement.x() != 0 || placement.y() != 0 || placement.z() != 0) {
      fill(json.putArray("position"), placement.position());
    }
    if (placement.qx() != 0 || placement.qy() != 0 || placement.qz() != 0) {
      json.putArray("orientation")
          .add(placement.qx())
          .add(placement.qy())
          .add(placement.qz())
          .add(placement.qw());
    }
    return json;
  }

  private static ObjectNode unplaced(Shape shape) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    if (shape instanceof Sphere sphere) {
      json.put("type", "sphere").put("radius", sphere.radius());
    } else if (shape instanceof Capsule capsule) {
      json.put("type", "capsule").put("radius", capsule.radius());
      fill(json.putArray("from"), capsule.from());
      fill(json.putArray("to"), capsule.to());
    } else if (shape instanceof Box box) {
      json.put("type", "box").putArray("size").add(box.sizeX()).add(box.sizeY()).add(box.sizeZ());
    } else if (shape instanceof Cylinder cylinder) {
      json.put("type", "cylinder")
          .put("radius", cylinder.radius())
          .put("length", cylinder.length());
    } else if (shape instanceof Hull hull) {
      ArrayNode points = json.put("type", "hull").putArray("points");
      hull.points().forEach(vertex -> fill(points.addArray(), vertex));
    } else if (shape instanceof Compound compound) {
      ArrayNode parts = json.put("type", "compound").putArray("parts");
      compound.parts().forEach(part -> parts.add(write(part.shape(), part.placement())));
    } else {
      throw new IllegalArgumentException("a scene has no form for " + shape);
    }
    return json;
  }

  private static void fill(ArrayNode array, Vector3 vector) {
    array.add(vector.x()).add(vector.y()).add(vector.z());
  }
}
