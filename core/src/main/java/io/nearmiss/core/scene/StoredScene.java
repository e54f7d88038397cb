package io.nearmiss.core.scene;

import static io.nearmiss.core.binary.Fields.readList;
import static io.nearmiss.core.binary.Fields.readName;
import static io.nearmiss.core.binary.Fields.readOptional;
import static io.nearmiss.core.binary.Fields.readTransform;
import static io.nearmiss.core.binary.Fields.writeList;
import static io.nearmiss.core.binary.Fields.writeName;
import static io.nearmiss.core.binary.Fields.writeOptional;
import static io.nearmiss.core.binary.Fields.writeTransform;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.binary.Packer;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A scene's meaning as bytes, which is how checkpoints hold it. Reading it needs no file and no
 * parser, so a stricter parser can never refuse an old checkpoint. Comments, layout and spelled-out
 * defaults leave the bytes as they are.
 */
public final class StoredScene {
  private StoredScene() {}

  public static byte[] toBytes(Scene scene) {
    return new Packer<>(StoredScene::write, StoredScene::read).pack(scene);
  }

  static Scene fromBytes(byte[] bytes) {
    return new Packer<>(StoredScene::write, StoredScene::read).unpack(bytes, 0);
  }

  private static void write(Scene scene, DataOutput out) throws IOException {
    Scene.Contents contents = scene.contents();
    out.writeDouble(contents.hysteresis());
    out.writeInt(contents.maxCrowd());
    writeList(out, contents.models(), StoredScene::writeModel);
    writeList(out, contents.matcher().matches(), StoredScene::writeMatch);
    writeList(out, contents.obstacles(), StoredScene::writeObstacle);
    writeList(out, contents.zones(), StoredScene::writeZone);
    writeList(out, contents.rules(), StoredScene::writeRule);
    writeList(out, contents.frames().entrySet(), StoredScene::writeFrame);
    contents.clockOffsets().writeTo(out);
    writeOptional(out, scene.origin(), StoredScene::writeOrigin);
  }

  private static Scene read(DataInput in) throws IOException {
    double hysteresis = in.readDouble();
    int maxCrowd = in.readInt();
    List<Model> models = readList(in, StoredScene::readModel);
    List<ModelMatcher.Match> matches =
        readList(in, each -> new ModelMatcher.Match(readName(each), models.get(each.readInt())));
    List<Obstacle> obstacles = readList(in, StoredScene::readObstacle);
    List<Zone> zones = readList(in, StoredScene::readZone);
    List<Rule> rules = readList(in, each -> readRule(each, zones));
    Map<String, SiteFrame> frames = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      frames.put(readName(in), new SiteFrame(readName(in), readTransform(in)));
    }
    return new Scene(
        new Scene.Contents(
            hysteresis,
            maxCrowd,
            models,
            new ModelMatcher(matches),
            obstacles,
            zones,
            rules,
            frames,
            ClockOffsets.readFrom(in)),
        readOptional(in, StoredScene::readOrigin),
        List.of());
  }

  /** Reads the form of 1.0.0, which stored the scene's text. */
  public static Scene readText(DataInput in) throws IOException {
    return new SceneSource(readName(in), readName(in), readOptional(in, StoredScene::readOrigin))
        .parse();
  }

  private static void writeModel(Model model, DataOutput out) throws IOException {
    out.writeInt(model.index());
    writeName(out, model.name());
    writeName(out, model.className());
    StoredShape.write(model.shape(), out);
    out.writeDouble(model.margin());
    out.writeDouble(model.reactionTime());
    out.writeDouble(model.deceleration());
    out.writeLong(model.hold());
    out.writeBoolean(model.holdsOnlyAtRest());
    out.writeLong(model.maxGap());
    out.writeDouble(model.maxSpeed());
    out.writeLong(model.smooth());
    out.writeDouble(model.noise());
    out.writeBoolean(model.facesTravel());
    writeList(out, model.carries(), (name, to) -> writeName(to, name));
  }

  private static Model readModel(DataInput in) throws IOException {
    return new Model(
        in.readInt(),
        readName(in),
        readName(in),
        StoredShape.read(in),
        in.readDouble(),
        in.readDouble(),
        in.readDouble(),
        in.readLong(),
        in.readBoolean(),
        in.readLong(),
        in.readDouble(),
        in.readLong(),
        in.readDouble(),
        in.readBoolean(),
        readList(in, Fields::readName));
  }

  private static void writeMatch(ModelMatcher.Match match, DataOutput out) throws IOException {
    writeName(out, match.pattern());
    out.writeInt(match.model().index());
  }

  private static void writeObstacle(Obstacle obstacle, DataOutput out) throws IOException {
    out.writeInt(obstacle.index());
    writeName(out, obstacle.id());
    writeName(out, obstacle.className());
    writeOptional(out, obstacle.site(), (site, to) -> writeName(to, site));
    StoredShape.writeVolume(obstacle.volume(), out);
    out.writeDouble(obstacle.margin());
    out.writeBoolean(obstacle.solid());
  }

  private static Obstacle readObstacle(DataInput in) throws IOException {
    return new Obstacle(
        in.readInt(),
        readName(in),
        readName(in),
        readOptional(in, Fields::readName),
        StoredShape.readVolume(in),
        in.readDouble(),
        in.readBoolean());
  }

  private static void writeZone(Zone zone, DataOutput out) throws IOException {
    out.writeInt(zone.index());
    writeName(out, zone.name());
    writeOptional(out, zone.site(), (site, to) -> writeName(to, site));
    writeList(out, zone.volumes(), StoredShape::writeVolume);
  }

  private static Zone readZone(DataInput in) throws IOException {
    return new Zone(
        in.readInt(),
        readName(in),
        readOptional(in, Fields::readName),
        readList(in, StoredShape::readVolume));
  }

  private static void writeRule(Rule rule, DataOutput out) throws IOException {
    // The order of a rule's two classes means nothing.
    boolean inOrder = rule.classA().compareTo(rule.classB()) <= 0;
    writeName(out, inOrder ? rule.classA() : rule.classB());
    writeName(out, inOrder ? rule.classB() : rule.classA());
    writeOptional(out, rule.zone(), (zone, to) -> to.writeInt(zone.index()));
    writeList(
        out,
        rule.slowerThan().entrySet(),
        (limit, to) -> {
          writeName(to, limit.getKey());
          to.writeDouble(limit.getValue());
        });
    writeOptional(out, rule.near(), (near, to) -> Fields.writeClearance(to, near));
    writeOptional(out, rule.warn(), Warn::writeTo);
  }

  private static Rule readRule(DataInput in, List<Zone> zones) throws IOException {
    return new Rule(
        readName(in),
        readName(in),
        readOptional(in, each -> zones.get(each.readInt())),
        readSpeedLimits(in),
        readOptional(in, Fields::readClearance),
        readOptional(in, Warn::readFrom));
  }

  private static SortedMap<String, Double> readSpeedLimits(DataInput in) throws IOException {
    SortedMap<String, Double> limits = new TreeMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      limits.put(readName(in), in.readDouble());
    }
    return limits;
  }

  private static void writeFrame(Map.Entry<String, SiteFrame> frame, DataOutput out)
      throws IOException {
    writeName(out, frame.getKey());
    writeName(out, frame.getValue().site());
    writeTransform(out, frame.getValue().placement());
  }

  private static void writeOrigin(GeoOrigin origin, DataOutput out) throws IOException {
    out.writeDouble(origin.lat());
    out.writeDouble(origin.lon());
    out.writeDouble(origin.alt());
  }

  private static GeoOrigin readOrigin(DataInput in) throws IOException {
    return new GeoOrigin(in.readDouble(), in.readDouble(), in.readDouble());
  }
}
