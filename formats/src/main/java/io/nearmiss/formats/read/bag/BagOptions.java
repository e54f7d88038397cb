package io.nearmiss.formats.read.bag;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which bodies to take from a ROS 2 bag, in which frame and by which clock. */
public final class BagOptions {
  enum Clock {
    HEADER,
    LOG
  }

  @Option(
      names = "--ros-topic",
      paramLabel = "TOPIC",
      split = ",",
      description =
          "In a ROS 2 bag, a topic to take poses from; * takes any characters."
              + " Default: one source for each robot.")
  List<String> topics = new ArrayList<>();

  @Option(
      names = "--body-frame",
      paramLabel = "FRAME",
      split = ",",
      description = "In a ROS 2 bag, a tf frame to follow as a body, such as '*/base_link'.")
  List<String> bodyFrames = new ArrayList<>();

  @Option(
      names = "--fixed-frame",
      paramLabel = "FRAME",
      description =
          "In a ROS 2 bag, the frame that all bodies share. Default: the root of the tf tree.")
  @Nullable String fixedFrame;

  @Option(
      names = "--ros-time",
      paramLabel = "header|log",
      description =
          "In a ROS 2 bag, the clock: each message's header stamp (default) or the recorder's.")
  Clock clock = Clock.HEADER;
}
