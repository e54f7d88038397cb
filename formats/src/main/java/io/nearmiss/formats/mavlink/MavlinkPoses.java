package io.nearmiss.formats.mavlink;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.formats.decode.Projection;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.schemas.RejectionReason;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a pose of each {@code GLOBAL_POSITION_INT}, with its sender's latest attitude. The body is
 * the system id. One instance serves one thread.
 */
public final class MavlinkPoses {
  private static final int GROUND_STATION = 255;
  private static final int NOT_AN_AUTOPILOT = 8;
  private static final int UNKNOWN_HEADING = 65_535;
  private static final long FRESH_ATTITUDE_MILLIS = 1_000;
  private static final int HEARTBEATS_WITHOUT_POSITION = 10;

  /** An attitude, and the milliseconds since boot at which it held. */
  private record Stamped(Attitude attitude, long boot) {}

  private static final class Vehicle {
    final VehicleClock clock;

    /** By component, since a gimbal reports its own attitude under the vehicle's system id. */
    final Map<Integer, Stamped> attitudes = new HashMap<>();

    double yaw;
    int heartbeatsSincePosition;

    Vehicle(VehicleClock clock) {
      this.clock = clock;
    }
  }

  private final MavlinkOptions options;
  private final Projection projection;
  private final Consumer<String> warnings;
  private final Map<Integer, Vehicle> vehicles = new TreeMap<>();
  private final Set<String> told = new HashSet<>();

  /** Each warning is given once. */
  public MavlinkPoses(MavlinkOptions options, Projection projection, Consumer<String> warnings) {
    this.options = options;
    this.projection = projection;
    this.warnings = warnings;
  }

  /**
   * The frame's pose or the reason why it has none; null if it is not about a position.
   *
   * @param arrival microseconds since the epoch
   */
  public @Nullable Reading read(Frame frame, long arrival, RecordSource source) {
    ByteBuffer in = frame.payload();
    if (frame.system() == GROUND_STATION
        || (frame.type() == MessageType.HEARTBEAT && in.get(5) == NOT_AN_AUTOPILOT)) {
      return null;
    }
    Vehicle vehicle =
        vehicles.computeIfAbsent(
            frame.system(), id -> new Vehicle(new VehicleClock(options.clock)));
    switch (frame.type()) {
      case HEARTBEAT -> {
        if (++vehicle.heartbeatsSincePosition == HEARTBEATS_WITHOUT_POSITION) {
          warnOfNoPosition(frame.system());
        }
      }
      case ATTITUDE ->
          turn(vehicle, frame, new Attitude(in.getFloat(4), in.getFloat(8), in.getFloat(12)));
      case ATTITUDE_QUATERNION ->
          turn(
              vehicle,
              frame,
              Attitude.ofQuaternion(
                  in.getFloat(4), in.getFloat(8), in.getFloat(12), in.getFloat(16)));
      case GLOBAL_POSITION_INT -> {
        return position(vehicle, frame, arrival, source);
      }
    }
    return null;
  }

  private static void turn(Vehicle vehicle, Frame frame, Attitude attitude) {
    if (attitude.isFinite()) {
      vehicle.attitudes.put(frame.component(), new Stamped(attitude, bootMillis(frame)));
    }
  }

  private Reading position(Vehicle vehicle, Frame frame, long arrival, RecordSource source) {
    ByteBuffer in = frame.payload();
    String body = String.valueOf(frame.system());
    long time = vehicle.clock.timeOf(arrival, bootMillis(frame) * 1_000);
    vehicle.heartbeatsSincePosition = 0;
    reviewClock(vehicle.clock, body);
    double lat = in.getInt(4) / 1e7;
    double lon = in.getInt(8) / 1e7;
    if (lat == 0 && lon == 0) {
      return new Unusable(
          source,
          RejectionReason.NOT_LOCALISED,
          "the vehicle has no fix: lat and lon are 0",
          body,
          time);
    }
    if (Math.abs(lat) > 90 || Math.abs(lon) > 180) {
      return new Unusable(
          source,
          RejectionReason.TOO_FAR,
          "lat " + lat + ", lon " + lon + " is no place on Earth",
          body,
          time);
    }
    Vector3 at = projection.toLocal(lat, lon, in.getInt(12) / 1e3);
    double[] q = attitude(vehicle, frame).toEastNorthUp();
    return new ReceivedPose(
        time, body, at.x(), at.y(), at.z(), q[0], q[1], q[2], q[3], "", "", "", source);
  }

  /** The position's own heading is preferred, since it is of the same moment. */
  private static Attitude attitude(Vehicle vehicle, Frame position) {
    Stamped latest = vehicle.attitudes.get(position.component());
    Attitude tilt = Attitude.LEVEL;
    if (latest != null && Math.abs(bootMillis(position) - latest.boot) <= FRESH_ATTITUDE_MILLIS) {
      tilt = latest.attitude;
      vehicle.yaw = tilt.yaw();
    }
    int heading = position.payload().getChar(26);
    if (heading != UNKNOWN_HEADING) {
      vehicle.yaw = Math.toRadians(heading / 100.0);
    }
    return new Attitude(tilt.roll(), tilt.pitch(), vehicle.yaw);
  }

  private void reviewClock(VehicleClock clock, String body) {
    if (clock.seemsShared()) {
      warn(
          "two vehicles seem to share MAVLink system id "
              + body
              + ", so they are not watched against each other; give each an id of its own");
    } else if (clock.arrivesInBursts()) {
      warn(
          "the positions of MAVLink system "
              + body
              + " arrive in bursts, which distorts its speed; give --mavlink-time boot");
    }
  }

  private void warnOfNoPosition(int system) {
    warn(
        "MAVLink system "
            + system
            + " sent "
            + HEARTBEATS_WITHOUT_POSITION
            + " heartbeats with no GLOBAL_POSITION_INT between them; it is watched only while that stream is on");
  }

  private void warn(String text) {
    if (told.add(text)) {
      warnings.accept(text);
    }
  }

  private static long bootMillis(Frame frame) {
    return Integer.toUnsignedLong(frame.payload().getInt(0));
  }
}
