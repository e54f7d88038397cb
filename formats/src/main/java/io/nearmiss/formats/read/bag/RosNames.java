package io.nearmiss.formats.read.bag;

import io.nearmiss.formats.decode.SourceWords;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What the names of topics and frames mean by ROS custom. */
final class RosNames {

  /** Words for where a body is meant to go. */
  private static final Set<String> GOAL_WORDS =
      words(
          "goal initialpose initial setpoint target cmd command waypoint reference ref desired"
              + " lookahead carrot");

  private static final Pattern SEPARATOR = Pattern.compile("[/_]");
  private static final Pattern BASE = Pattern.compile("(.*[/_])?base_(link|footprint)");

  private RosNames() {}

  /** Without the leading slash, which tf ignores. */
  static String relative(String name) {
    return name.startsWith("/") ? name.substring(1) : name;
  }

  /** All but the last part: {@code amr1} for {@code /amr1/tf}, and empty for {@code /tf}. */
  static String namespace(String name) {
    return relative(name.substring(0, Math.max(0, name.lastIndexOf('/'))));
  }

  static String join(String namespace, String name) {
    boolean qualified = namespace.isEmpty() || name.startsWith(namespace + "/");
    return qualified ? name : namespace + "/" + name;
  }

  /** Whose topic or frame this is: {@code amr1} for {@code /amr1/odometry/filtered}, or empty. */
  static String owner(String name) {
    return SourceWords.owner(name);
  }

  static boolean isTfTopic(String topic) {
    String last = topic.substring(topic.lastIndexOf('/') + 1);
    return last.equals("tf") || last.equals("tf_static");
  }

  static boolean isGoal(String name) {
    return SEPARATOR.splitAsStream(name.toLowerCase(Locale.ROOT)).anyMatch(GOAL_WORDS::contains);
  }

  static boolean isBase(String frame) {
    return BASE.matcher(frame).matches();
  }

  static boolean isOdometry(String frame) {
    return frame.substring(frame.lastIndexOf('/') + 1).contains("odom");
  }

  /** Whether each robot has a frame of its own by this same name. */
  static boolean isPerRobot(String frame) {
    return (isOdometry(frame) || isBase(frame)) && owner(frame).isEmpty();
  }

  /** Whether a name matches a pattern in which * takes any characters. */
  static boolean matches(String pattern, String name) {
    return relative(name).matches(Pattern.quote(relative(pattern)).replace("*", "\\E.*\\Q"));
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }
}
