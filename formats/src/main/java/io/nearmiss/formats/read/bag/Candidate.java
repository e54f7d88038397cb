package io.nearmiss.formats.read.bag;

import io.nearmiss.formats.read.bag.BagContents.Series;
import java.util.List;

/**
 * A tf frame or a pose topic that could be followed as a body.
 *
 * @param label the frame's or the topic's name, with its namespace
 * @param owner the robot that it seems to belong to; empty if its name does not say
 * @param links the frame's transforms to its parent, or the topic's poses
 */
record Candidate(String label, String owner, List<Series> links) {
  static Candidate ofFrame(TfFrame frame, FrameTree tree) {
    return new Candidate(frame.label(), RosNames.owner(frame.label()), tree.linksAbove(frame));
  }

  /**
   * The poses of one child on one topic. On a topic that a fleet shares, the child has the name.
   */
  static Candidate ofTopic(List<Series> links, boolean shared) {
    Link link = links.get(0).link;
    String label = shared ? link.topic() + "/" + link.child() : link.topic();
    String owner = RosNames.owner(link.topic());
    boolean namedByChild = shared || (owner.isEmpty() && RosNames.isBase(link.child()));
    return new Candidate(label, namedByChild ? RosNames.owner(link.child()) : owner, links);
  }

  Link link() {
    return links.get(0).link;
  }

  boolean isFrame() {
    return link().kind() != Link.Kind.POSE;
  }

  TfFrame frame() {
    return FrameTree.child(link());
  }

  long count() {
    return links.stream().mapToLong(series -> series.count).sum();
  }

  /** How to ask for it on the command line. */
  String flag() {
    return isFrame() ? "--body-frame " + label : "--ros-topic " + link().topic();
  }
}
