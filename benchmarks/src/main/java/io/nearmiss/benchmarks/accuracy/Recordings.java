package io.nearmiss.benchmarks.accuracy;

import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Pose;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Public recordings of real people and robots, in the layouts in which they were published. */
final class Recordings {
  static final String PEOPLE =
      """
      models:
        person: {match: "*", shape: {type: sphere, radius: 0.2}, margin: 0.2, noise: %s}
      """;

  static final String ROBOTS =
      """
      models:
        robot: {match: "*", shape: {type: sphere, radius: 0.17}, margin: 0.2, noise: %s}
      """;

  private static final double ETH_FRAMES_A_SECOND = 15;

  private Recordings() {}

  /** The ETH walking pedestrians' obsmat.txt: frame, id, x, height, y. */
  static List<Pose> eth(Path file) throws IOException {
    return inOrder(
        rows(file)
            .map(row -> pose(row[0] / ETH_FRAMES_A_SECOND, "p" + (int) row[1], row[2], row[4])));
  }

  /** A folder of UTIAS MRCLAM, with a file of time, x and y for each robot. */
  static List<Pose> mrclam(Path folder) throws IOException {
    List<Pose> poses = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "Robot*_Groundtruth.dat")) {
      for (Path file : files) {
        String robot = file.getFileName().toString();
        rows(file).forEach(row -> poses.add(pose(row[0], robot, row[1], row[2])));
      }
    }
    return inOrder(poses.stream());
  }

  private static Stream<double[]> rows(Path file) throws IOException {
    return Files.readAllLines(file).stream()
        .filter(line -> !line.startsWith("#"))
        .map(
            line ->
                Arrays.stream(line.strip().split("\\s+"))
                    .mapToDouble(Double::parseDouble)
                    .toArray());
  }

  private static Pose pose(double seconds, String body, double x, double y) {
    return new Pose(
        Micros.toInstant(Math.round(seconds * 1e6)), body, x, y, 0., 0., 0., 0., 1., "", "", "");
  }

  private static List<Pose> inOrder(Stream<Pose> poses) {
    return poses.sorted(Comparator.comparing(Pose::getTime).thenComparing(Pose::getBody)).toList();
  }
}
