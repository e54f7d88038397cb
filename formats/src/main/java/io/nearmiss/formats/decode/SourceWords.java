package io.nearmiss.formats.decode;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The words in a topic's or a column's name that say how a pose was measured, not whose it is. */
public final class SourceWords {
  private static final Set<String> WORDS =
      Set.of(
          ("pose posestamped odom odometry position transform stamped with covariance cov base link"
                  + " footprint filtered fused raw local global ground truth groundtruth estimate"
                  + " estimated current amcl slam ekf ukf localization wheel lidar laser visual vision"
                  + " vio gps diff drive diffdrive mecanum controller mavros mocap vicon vrpn client"
                  + " node qualisys optitrack")
              .split(" ", -1));
  private static final Pattern SLASH = Pattern.compile("/");

  private SourceWords() {}

  /** Whose name this is: {@code amr1} for {@code /amr1/odometry/filtered}, or empty. */
  public static String owner(String name) {
    return SLASH
        .splitAsStream(name)
        .map(SourceWords::stripped)
        .filter(part -> !part.isEmpty())
        .distinct()
        .collect(joining("/"));
  }

  private static String stripped(String part) {
    List<String> words = new ArrayList<>(Arrays.asList(part.split("_", -1)));
    while (!words.isEmpty()
        && WORDS.contains(words.get(words.size() - 1).toLowerCase(Locale.ROOT))) {
      words.remove(words.size() - 1);
    }
    return String.join("_", words);
  }
}
