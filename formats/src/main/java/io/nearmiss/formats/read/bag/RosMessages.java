package io.nearmiss.formats.read.bag;

import io.nearmiss.formats.read.bag.Cdr.MalformedException;
import io.nearmiss.geometry.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ROS 2 message types that hold poses. Covariances and twists come last, and are not read. */
final class RosMessages {
  static final String TYPE_NAMES =
      "PoseStamped, PoseWithCovarianceStamped, TransformStamped, Odometry or TFMessage";

  private enum Layout {
    POSE,
    POSE_OF_CHILD,
    TRANSFORMS
  }

  private static final Map<String, Layout> LAYOUTS =
      Map.of(
          "geometry_msgs/msg/PoseStamped", Layout.POSE,
          "geometry_msgs/msg/PoseWithCovarianceStamped", Layout.POSE,
          "geometry_msgs/msg/TransformStamped", Layout.POSE_OF_CHILD,
          "nav_msgs/msg/Odometry", Layout.POSE_OF_CHILD,
          "tf2_msgs/msg/TFMessage", Layout.TRANSFORMS);

  private RosMessages() {}

  static boolean holdsPoses(Channel channel) {
    return channel.encoding().equals("cdr") && LAYOUTS.containsKey(channel.type());
  }

  static boolean holdsTransforms(Channel channel) {
    return LAYOUTS.get(channel.type()) == Layout.TRANSFORMS;
  }

  /** Everything in a message on a channel that {@link #holdsPoses}. */
  static List<StampedPose> decode(Message message) throws MalformedException {
    Cdr cdr = new Cdr(message.payload());
    String topic = message.channel().topic();
    Layout layout = LAYOUTS.get(message.channel().type());
    if (layout != Layout.TRANSFORMS) {
      return List.of(stampedPose(cdr, Link.Kind.POSE, topic, layout == Layout.POSE_OF_CHILD));
    }
    Link.Kind kind = topic.endsWith("_static") ? Link.Kind.STATIC_TF : Link.Kind.TF;
    List<StampedPose> transforms = new ArrayList<>();
    for (long left = cdr.sequenceLength(); left > 0; left--) {
      transforms.add(stampedPose(cdr, kind, topic, true));
    }
    return transforms;
  }

  /** Rounds nanoseconds to microseconds. */
  static long micros(long nanos) {
    return Math.floorDiv(nanos + 500, 1000);
  }

  private static StampedPose stampedPose(Cdr cdr, Link.Kind kind, String topic, boolean hasChild)
      throws MalformedException {
    long stamp = cdr.int32() * 1_000_000L + micros(cdr.uint32());
    String parent = RosNames.relative(cdr.text());
    String child = hasChild ? RosNames.relative(cdr.text()) : "";
    return new StampedPose(new Link(kind, topic, parent, child), stamp, pose(cdr));
  }

  private static @Nullable Transform pose(Cdr cdr) throws MalformedException {
    double x = cdr.float64();
    double y = cdr.float64();
    double z = cdr.float64();
    double qx = cdr.float64();
    double qy = cdr.float64();
    double qz = cdr.float64();
    double qw = cdr.float64();
    double squaredNorm = qx * qx + qy * qy + qz * qz + qw * qw;
    boolean usable = Double.isFinite(x * x + y * y + z * z + squaredNorm) && squaredNorm > 1e-12;
    return usable ? new Transform(x, y, z, qx, qy, qz, qw) : null;
  }
}
