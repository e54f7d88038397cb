package io.nearmiss.formats.decode;

import io.nearmiss.core.scene.GeoOrigin;
import io.nearmiss.formats.decode.Unit.Quantity;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The flags that say what the names and numbers in a pose mean. They apply to tables too. */
public final class JsonPoseOptions implements Serializable {
  private static final long serialVersionUID = 1;

  enum Format {
    AUTO,
    NEARMISS,
    VDA5050,
    MASSROBOTICS
  }

  @Option(
      names = "--pose-format",
      paramLabel = "FORMAT",
      description = "What JSON poses are: auto (the default), nearmiss, vda5050 or massrobotics.")
  Format format = Format.AUTO;

  @Option(
      names = "--map",
      split = ",",
      paramLabel = "FIELD=NAME",
      converter = ToMapping.class,
      description =
          "The column or JSON path that holds a field, as in body=agent,x=agvPosition.x."
              + " body=label+id joins two; site=- reads none.")
  List<Mapping> mappings = new ArrayList<>();

  @Option(
      names = "--time-unit",
      paramLabel = "UNIT",
      converter = ToTimeUnit.class,
      description =
          "s, ms, us or ns. Default: the unit in the name, else seconds; epoch ms, us and ns are"
              + " known by their size.")
  @Nullable Unit timeUnit;

  @Option(
      names = "--length-unit",
      paramLabel = "UNIT",
      converter = ToLengthUnit.class,
      description = "m, cm, mm, km, ft or in, for x, y, z and alt. Default: as named, else m.")
  @Nullable Unit lengthUnit;

  @Option(
      names = "--angle-unit",
      paramLabel = "UNIT",
      converter = ToAngleUnit.class,
      description = "rad or deg, for yaw, pitch, roll and heading. Default: as named, else rad.")
  @Nullable Unit angleUnit;

  @Option(
      names = "--axes",
      paramLabel = "AXES",
      description = "z-up (the default), y-up or ned: which way x, y and z point.")
  @Nullable Axes axes;

  @Option(
      names = "--compass",
      description = "The yaw or heading is in degrees clockwise from north, which is along y.")
  boolean compass;

  @Option(
      names = "--degrees-e7",
      description = "lat and lon are degrees times 10^7, as MAVLink and PX4 write them.")
  boolean degreesE7;

  @Option(
      names = "--date-order",
      paramLabel = "dmy|mdy",
      description = "Whether the day or the month comes first in a date like 01/02/2025.")
  @Nullable DateOrder dateOrder;

  @Option(
      names = "--own-origins",
      description =
          "Each body counts x and y from an origin of its own. Its id becomes its site, for the"
              + " scene's frames to place.")
  boolean ownOrigins;

  /** A decoder for messages. Poses in lat and lon are unusable without an origin. */
  public JsonPoses decoder(@Nullable GeoOrigin origin) {
    Projection projection = origin == null ? null : origin::toLocal;
    return new JsonPoses(
        new PoseContext(this, projection, null, null, DecimalMark.USUALLY_POINT, new Blanks()));
  }

  public boolean givesAxes() {
    return axes != null;
  }

  /** The entries of {@code --map} that name a column, as {@code field=name}. */
  public List<String> mappedNames() {
    return mappings.stream()
        .filter(mapping -> !mapping.source().equals(Mapping.NOTHING))
        .map(Mapping::written)
        .toList();
  }

  @Nullable Unit unitOf(Quantity quantity) {
    return switch (quantity) {
      case TIME -> timeUnit;
      case LENGTH -> lengthUnit;
      case ANGLE -> angleUnit;
    };
  }

  static final class ToMapping implements ITypeConverter<Mapping> {
    @Override
    public Mapping convert(String text) {
      return Mapping.parse(text);
    }
  }

  static final class ToTimeUnit implements ITypeConverter<Unit> {
    @Override
    public Unit convert(String text) {
      return Quantity.TIME.parse(text);
    }
  }

  static final class ToLengthUnit implements ITypeConverter<Unit> {
    @Override
    public Unit convert(String text) {
      return Quantity.LENGTH.parse(text);
    }
  }

  static final class ToAngleUnit implements ITypeConverter<Unit> {
    @Override
    public Unit convert(String text) {
      return Quantity.ANGLE.parse(text);
    }
  }
}
