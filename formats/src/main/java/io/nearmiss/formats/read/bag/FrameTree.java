package io.nearmiss.formats.read.bag;

import io.nearmiss.formats.read.bag.BagContents.Series;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which frame hangs from which, over the whole bag. A frame may change its parent on the way. */
final class FrameTree {
  private final Map<TfFrame, List<Series>> linksByChild = new LinkedHashMap<>();
  private final Set<TfFrame> namedAsParent = new HashSet<>();
  private final Map<Link, TfFrame> parents = new HashMap<>();

  FrameTree(BagContents contents) {
    for (Series series : contents.series()) {
      Link link = series.link;
      if (link.kind() != Link.Kind.POSE) {
        linksByChild.computeIfAbsent(child(link), frame -> new ArrayList<>()).add(series);
        namedAsParent.add(new TfFrame(RosNames.namespace(link.topic()), link.parent()));
      }
    }
  }

  static TfFrame child(Link link) {
    return new TfFrame(RosNames.namespace(link.topic()), link.child());
  }

  TfFrame parent(Link link) {
    return parents.computeIfAbsent(link, unknown -> find(link, link.parent()));
  }

  /** Every frame that has a parent. */
  Set<TfFrame> children() {
    return linksByChild.keySet();
  }

  /** The transforms that place a frame in its parent; none for a root. */
  List<Series> linksAbove(TfFrame frame) {
    return linksByChild.getOrDefault(frame, List.of());
  }

  /** The link whose last value places a frame for all time, whether declared static or not. */
  @Nullable Series constantLink(TfFrame frame) {
    List<Series> links = linksAbove(frame);
    if (links.isEmpty()) {
      return null;
    }
    Series last = links.get(links.size() - 1);
    return (links.size() == 1 && !last.changes) || areStatic(links) ? last : null;
  }

  boolean hasChangedStatic(TfFrame frame) {
    List<Series> links = linksAbove(frame);
    return areStatic(links) && (links.size() > 1 || links.stream().anyMatch(s -> s.changes));
  }

  private static boolean areStatic(List<Series> links) {
    return links.stream().allMatch(series -> series.link.kind() == Link.Kind.STATIC_TF);
  }

  /** The frame and all that are ever above it, nearest first, going no higher than {@code top}. */
  Set<TfFrame> lineage(TfFrame frame, Set<TfFrame> top) {
    Set<TfFrame> found = new LinkedHashSet<>();
    Deque<TfFrame> pending = new ArrayDeque<>(List.of(frame));
    while (!pending.isEmpty()) {
      TfFrame next = pending.remove();
      if (found.add(next) && !top.contains(next)) {
        linksAbove(next).forEach(series -> pending.add(parent(series.link)));
      }
    }
    return found;
  }

  Set<TfFrame> lineage(TfFrame frame) {
    return lineage(frame, Set.of());
  }

  List<TfFrame> roots(TfFrame frame) {
    return lineage(frame).stream().filter(above -> linksAbove(above).isEmpty()).toList();
  }

  /**
   * The frame that a name means on a link's topic: the nearest one outwards that tf places. Failing
   * that it is a root, which all robots share unless it is of the kind that each has for itself.
   */
  TfFrame find(Link from, String name) {
    String topic = from.topic();
    String scope =
        from.kind() == Link.Kind.POSE ? RosNames.relative(topic) : RosNames.namespace(topic);
    boolean perRobot = RosNames.isPerRobot(name);
    for (String outer = scope; ; outer = RosNames.namespace(outer)) {
      TfFrame frame = new TfFrame(outer, name);
      if (linksByChild.containsKey(frame) || (perRobot && namedAsParent.contains(frame))) {
        return frame;
      }
      if (outer.isEmpty()) {
        return perRobot ? new TfFrame(RosNames.owner(scope), name) : frame;
      }
    }
  }
}
