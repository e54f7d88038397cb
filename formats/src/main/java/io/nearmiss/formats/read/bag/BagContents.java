package io.nearmiss.formats.read.bag;

import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.geometry.Transform;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a bag holds, from a first pass that keeps a few numbers for each link. */
final class BagContents {
  private static final int MOST_LINKS = 100_000;

  /** The poses of one link, in summary. */
  static final class Series {
    final Link link;
    long count;

    /** Whether any header was stamped at all. */
    boolean stamped;

    /** How far the last header stamp was ahead of its log time, in microseconds. */
    long clockOffset;

    @Nullable Transform last;
    boolean changes;

    private Series(Link link) {
      this.link = link;
    }

    private void add(StampedPose sample, long logTime) {
      count++;
      stamped |= sample.stamp() != 0;
      clockOffset = sample.stamp() - RosMessages.micros(logTime);
      Transform pose = sample.pose();
      if (pose != null) {
        changes |= last != null && !last.equals(pose);
        last = pose;
      }
    }
  }

  private final String name;
  private final List<String> askedTopics;
  private final Map<Link, Series> series = new LinkedHashMap<>();
  private final Set<Channel> channels = new LinkedHashSet<>();
  private final Map<String, String> faults = new LinkedHashMap<>();
  private final List<String> cutShort;

  BagContents(List<BagScan.Part> parts, String name, List<String> askedTopics) {
    this.name = name;
    this.askedTopics = askedTopics;
    cutShort =
        BagScan.run(
            parts,
            channel -> {
              channels.add(channel);
              return reads(channel);
            },
            this::add);
  }

  /** Transforms on other topics than tf's own are often a second copy, so they wait to be asked. */
  boolean reads(Channel channel) {
    return RosMessages.holdsPoses(channel)
        && (!RosMessages.holdsTransforms(channel)
            || RosNames.isTfTopic(channel.topic())
            || askedTopics.stream().anyMatch(asked -> RosNames.matches(asked, channel.topic())));
  }

  /** Takes over the static transforms of the file that began a split recording. */
  void inheritStatics(BagContents first) {
    first.series().stream()
        .filter(earlier -> earlier.link.kind() == Link.Kind.STATIC_TF)
        .forEach(earlier -> series.putIfAbsent(earlier.link, earlier));
  }

  String name() {
    return name;
  }

  /** The names of the files that end early. */
  List<String> cutShort() {
    return cutShort;
  }

  Collection<Series> series() {
    return series.values();
  }

  boolean isStamped(Link link) {
    Series found = series.get(link);
    return found != null && found.stamped;
  }

  /** Every channel that has a message. */
  Set<Channel> channels() {
    return channels;
  }

  /** By topic, what was wrong with its first malformed message. */
  Map<String, String> faults() {
    return faults;
  }

  private void add(Message message) {
    try {
      for (StampedPose sample : RosMessages.decode(message)) {
        series.computeIfAbsent(sample.link(), Series::new).add(sample, message.logTime());
      }
    } catch (Cdr.MalformedException e) {
      faults.putIfAbsent(message.channel().topic(), String.valueOf(e.getMessage()));
    }
    if (series.size() > MOST_LINKS) {
      throw new UnusableInputException(name + " names more than " + MOST_LINKS + " frames");
    }
  }
}
