package io.nearmiss.formats.decode;

import static java.util.Objects.requireNonNullElse;

import io.nearmiss.core.pose.PoseLimits;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.schemas.RejectionReason;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes one pose of each row. One instance serves one thread. */
final class RowPoses {
  private static final double E7 = 1e7;
  private static final int MOST_KEYS = 256;

  private final Columns columns;
  private final PoseContext context;
  private final @Nullable String owner;
  private final boolean geographic;
  private final PoseField height;
  private final boolean oriented;
  private final Times times;
  private final FieldReader fields;
  private final Doubts doubts = new Doubts();
  private final UnusedColumns unused;
  private final Orientations orientations;
  private final double[] position = new double[3];

  /** The topics or keys that named a body, up to a limit. */
  private final Set<String> keys = new HashSet<>();

  /** With an {@code owner}, the columns are those of one body among several side by side. */
  RowPoses(Columns columns, PoseContext context, @Nullable String owner) {
    this.columns = columns;
    this.context = context;
    this.owner = owner;
    geographic = columns.isGeographic();
    height = columns.has(PoseField.ALT) ? PoseField.ALT : PoseField.Z;
    oriented = columns.hasOrientation();
    times = new Times(columns.unitOf(PoseField.TIME), context.options().dateOrder);
    fields = new FieldReader(columns, context, times);
    unused = new UnusedColumns(columns, context, owner != null);
    orientations = new Orientations(columns, fields, doubts, context.axes());
  }

  Columns columns() {
    return columns;
  }

  /** Whether the row has anything in the columns of the position. */
  boolean hasPosition(Row row) {
    return fields.isGiven(row, geographic ? PoseField.LON : PoseField.X)
        || fields.isGiven(row, geographic ? PoseField.LAT : PoseField.Y);
  }

  /** The row's pose, or why it has none. */
  Reading read(Row row, RecordSource source) {
    String body = body(row, source);
    if (body.isEmpty()) {
      return new Unusable(
          source,
          RejectionReason.BAD_ID,
          columns.has(PoseField.BODY)
              ? columns.nameOf(PoseField.BODY) + " is empty"
              : "it names no body; say which value does with --map body=NAME");
    }
    long time;
    try {
      time = fields.time(row);
    } catch (BadValue e) {
      return new Unusable(source, RejectionReason.UNDECODABLE, fields.blame(e), body, null);
    }
    try {
      return pose(row, time, body, source);
    } catch (BadValue e) {
      return new Unusable(source, RejectionReason.UNDECODABLE, fields.blame(e), body, time);
    }
  }

  String describe() {
    String bodyFrom =
        owner != null
            ? ""
            : !keys.isEmpty()
                ? "body from the topic or key"
                : context.defaultBody() == null ? "" : "body from the file's name";
    return new LayoutText(columns, context, times, bodyFrom).describe();
  }

  void review(boolean amongFiles, Consumer<String> warnings) {
    doubts.review(columns, times, warnings);
    if (!unused.review(amongFiles, keys.size(), warnings) && owner == null && keys.isEmpty()) {
      doubts.reviewOneBody(columns, warnings);
    }
    context.blanks().review(geographic, warnings);
  }

  boolean hasPoses() {
    return doubts.sawAnyPose();
  }

  private Reading pose(Row row, long time, String body, RecordSource source) {
    position[0] = fields.required(row, geographic ? PoseField.LON : PoseField.X);
    position[1] = fields.required(row, geographic ? PoseField.LAT : PoseField.Y);
    position[2] = fields.optional(row, height) + 0.0; // Adding makes -0 into 0.
    double rawHeight = position[2];
    if (geographic) {
      Unusable fault = project(row, time, body, source);
      if (fault != null) {
        return fault;
      }
    } else {
      context.axes().rightPosition(position);
    }
    boolean turned = orientations.read(row);
    boolean lacksHeight = (geographic || fields.has(height)) && !fields.isGiven(row, height);
    int traits =
        (lacksHeight ? Blanks.NO_HEIGHT : rawHeight != 0 ? Blanks.HEIGHT : 0)
            | (turned ? Blanks.TURN : oriented ? Blanks.NO_TURN : 0);
    Blanks blanks = context.blanks();
    if (traits != 0
        && (blanks.mayRefuse(traits) || fields.isNewsOfBody(traits))
        && !blanks.admit(body, traits)) {
      String detail = "its " + (geographic ? "altitude" : "z") + " is missing";
      return new Unusable(source, RejectionReason.NOT_LOCALISED, detail, body, time);
    }
    doubts.sawPose(time);
    unused.see(row, time);
    double[] quaternion = orientations.quaternion;
    return new ReceivedPose(
        time,
        body,
        position[0],
        position[1],
        position[2],
        quaternion[0],
        quaternion[1],
        quaternion[2],
        quaternion[3],
        context.options().ownOrigins ? body : fields.text(row, PoseField.SITE),
        fields.text(row, PoseField.MODEL),
        fields.text(row, PoseField.GROUP),
        source);
  }

  /** Takes the position from degrees to metres, or returns why it cannot. */
  private @Nullable Unusable project(Row row, long time, String body, RecordSource source) {
    Projection projection = context.projection();
    if (projection == null) {
      String detail = "it is in lat and lon, so the scene needs an origin: {lat, lon, alt}";
      return new Unusable(source, RejectionReason.UNDECODABLE, detail, body, time);
    }
    double scale = context.options().degreesE7 ? E7 : 1;
    double lon = position[0] / scale;
    double lat = position[1] / scale;
    if (lat == 0 && lon == 0) {
      String detail = "lat 0, lon 0 is what a receiver gives before it has a fix";
      return new Unusable(source, RejectionReason.NOT_LOCALISED, detail, body, time);
    }
    if (!(Math.abs(lat) <= 90 && Math.abs(lon) <= 360)) {
      RejectionReason reason =
          Double.isFinite(lat + lon) ? RejectionReason.TOO_FAR : RejectionReason.NOT_FINITE;
      return new Unusable(source, reason, noPlace(lat, lon), body, time);
    }
    doubts.sawAltitude(position[2]);
    Vector3 local = projection.toLocal(lat, lon, position[2]);
    position[0] = local.x();
    position[1] = local.y();
    position[2] = fields.isGiven(row, PoseField.ALT) ? local.z() : position[2];
    return null;
  }

  private static String noPlace(double lat, double lon) {
    boolean scaled =
        lat == Math.rint(lat) && lon == Math.rint(lon) && Math.abs(lat) + Math.abs(lon) > E7;
    return scaled && Math.abs(lat) <= 90 * E7 && Math.abs(lon) <= 180 * E7
        ? "lat %d, lon %d look like degrees times 10^7, as MAVLink and PX4 write them;"
                .formatted((long) lat, (long) lon)
            + " give --degrees-e7, and --length-unit mm if the altitude is in millimetres"
        : "lat " + lat + ", lon " + lon + " is no place on Earth, in degrees";
  }

  private String body(Row row, RecordSource source) {
    if (owner != null) {
      return owner;
    }
    if (fields.has(PoseField.BODY)) {
      return fields.text(row, PoseField.BODY);
    }
    byte[] key = source.key();
    if (key == null) {
      return requireNonNullElse(context.defaultBody(), "");
    }
    String body = new String(key, StandardCharsets.UTF_8);
    if (keys.size() < MOST_KEYS && PoseLimits.fits(body)) {
      keys.add(body);
    }
    return body;
  }
}
