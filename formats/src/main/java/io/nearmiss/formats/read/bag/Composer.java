package io.nearmiss.formats.read.bag;

import static io.nearmiss.schemas.RejectionReason.NOT_FINITE;
import static io.nearmiss.schemas.RejectionReason.NOT_LOCALISED;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.formats.read.bag.BagContents.Series;
import io.nearmiss.formats.read.bag.TransformBuffer.NotPlacedException;
import io.nearmiss.formats.read.bag.TransformBuffer.Placed;
import io.nearmiss.geometry.Transform;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * Turns samples in time order into bodies' poses. Each waits until the transforms on both sides of
 * it must have come, so memory holds some seconds of the bag and no more.
 */
final class Composer {
  /** A link in use, and the bodies that have a pose at each of its stamps. */
  private record Use(Link link, List<FollowedBody> paced) {}

  private final FrameTree tree;
  private final TransformBuffer buffer;
  private final String fileName;
  private final BiFunction<FollowedBody, TfFrame, String> sites;
  private final List<Use> uses = new ArrayList<>();
  private final Map<Link, Integer> indexes = new HashMap<>();

  Composer(
      List<FollowedBody> bodies,
      FrameTree tree,
      String fileName,
      BiFunction<FollowedBody, TfFrame, String> sites) {
    this.tree = tree;
    this.buffer = new TransformBuffer(tree);
    this.fileName = fileName;
    this.sites = sites;
    for (FollowedBody body : bodies) {
      body.pace().forEach(series -> use(series.link).paced.add(body));
      for (TfFrame frame : body.frames()) {
        for (Series series : tree.linksAbove(frame)) {
          if (series.link.kind() == Link.Kind.TF && tree.constantLink(frame) == null) {
            use(series.link);
          }
        }
      }
    }
  }

  /** The links whose samples are needed, each with its number for {@link Sample#link}. */
  Map<Link, Integer> links() {
    return indexes;
  }

  void compose(Iterator<Sample> inTimeOrder, Consumer<Reading> out) {
    Deque<Sample> waiting = new ArrayDeque<>();
    while (inTimeOrder.hasNext()) {
      Sample sample = inTimeOrder.next();
      while (!waiting.isEmpty()
          && sample.time() - waiting.element().time() > TransformBuffer.LONGEST_GAP) {
        emit(waiting.remove(), out);
      }
      waiting.add(sample);
      Link link = uses.get(sample.link()).link;
      Transform pose = sample.pose();
      if (link.kind() == Link.Kind.TF && pose != null) {
        buffer.add(link, sample.time(), pose, waiting.element().time());
      }
    }
    waiting.forEach(sample -> emit(sample, out));
  }

  private Use use(Link link) {
    if (indexes.putIfAbsent(link, uses.size()) == null) {
      uses.add(new Use(link, new ArrayList<>()));
    }
    return uses.get(indexes.getOrDefault(link, -1));
  }

  private void emit(Sample sample, Consumer<Reading> out) {
    Use use = uses.get(sample.link());
    use.paced.forEach(body -> out.accept(reading(body, use.link, sample)));
  }

  private Reading reading(FollowedBody body, Link link, Sample sample) {
    RecordSource source = RecordSource.inFile(fileName, sample.message());
    long time = sample.time();
    Transform sampled = sample.pose();
    if (sampled == null) {
      String detail = "a pose on " + link.topic() + " is not finite or has a zero quaternion";
      return new Unusable(source, NOT_FINITE, detail, body.id(), time);
    }
    Placed start =
        body.source().isFrame()
            ? new Placed(body.source().frame(), Transform.IDENTITY)
            : new Placed(tree.parent(link), sampled);
    try {
      Placed placed = buffer.express(start, body.fixed(), time);
      Transform at = placed.pose();
      String site = sites.apply(body, placed.frame());
      return new ReceivedPose(
          time, body.id(), at.x(), at.y(), at.z(), at.qx(), at.qy(), at.qz(), at.qw(), site, "", "",
          source);
    } catch (NotPlacedException e) {
      return new Unusable(source, NOT_LOCALISED, String.valueOf(e.getMessage()), body.id(), time);
    }
  }
}
