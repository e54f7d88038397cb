package io.nearmiss.formats.read.bag;

import static io.nearmiss.core.text.Counts.count;
import static io.nearmiss.schemas.RejectionReason.UNDECODABLE;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.formats.read.bag.BagContents.Series;
import io.nearmiss.formats.sort.ExternalSorter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The poses in a ROS 2 bag. A first pass finds out what the bag holds and chooses the bodies; a
 * second sorts the poses and transforms that they need by time, and composes them.
 */
public final class BagPoses {
  /** Clocks further apart than this, in microseconds, are not explained by delays on the way. */
  private static final long CLOCK_TOLERANCE = 2_000_000;

  private final BagContents contents;
  private final FrameTree tree;
  private final BagOptions options;
  private final String bagName;
  private final Consumer<String> notes;

  private BagPoses(
      BagContents contents, String bagName, BagOptions options, Consumer<String> notes) {
    this.contents = contents;
    this.tree = new FrameTree(contents);
    this.options = options;
    this.bagName = bagName;
    this.notes = notes;
  }

  /** Gives the content of a file, which is a copy if the file is compressed. */
  public interface Unpacker {
    Path unpack(Path file) throws IOException;
  }

  /** Whether a file that begins with these bytes is an MCAP file or an SQLite database. */
  public static boolean recognises(byte[] firstBytes) {
    return McapFile.isMagic(firstBytes) || SqliteFile.isMagic(firstBytes);
  }

  /**
   * Reads a bag, in no promised order.
   *
   * @param files its one file, or its parts in order
   * @param name what to call the first of them in messages
   * @param notes takes what was chosen, and warnings, a line at a time
   */
  public static void read(
      List<Path> files,
      String name,
      Unpacker unpacker,
      BagOptions options,
      Consumer<Reading> out,
      Consumer<String> notes)
      throws IOException {
    List<BagScan.Part> parts = new ArrayList<>();
    for (Path file : files) {
      parts.add(new BagScan.Part(parts.isEmpty() ? name : file.toString(), unpacker.unpack(file)));
    }
    Consumer<String> namedNotes = note -> notes.accept(name + ": " + note);
    if (parts.size() > 1) {
      namedNotes.accept("the first of " + parts.size() + " files that are read as one recording");
    }
    BagContents contents = new BagContents(parts, name, options.topics);
    contents
        .cutShort()
        .forEach(
            cut -> notes.accept(cut + ": warning: the file is cut short; reading what it holds"));
    Path first = BagPart.firstBefore(files.get(0)).orElse(null);
    if (first != null) {
      BagScan.Part start = new BagScan.Part(first.toString(), unpacker.unpack(first));
      contents.inheritStatics(new BagContents(List.of(start), start.name(), List.of()));
    }
    new BagPoses(contents, BagPart.bagName(files.get(0), name), options, namedNotes)
        .read(parts, out);
  }

  private void read(List<BagScan.Part> parts, Consumer<Reading> out) {
    List<FollowedBody> bodies =
        new BodyChoice(contents, tree)
            .choose(options, bagName, notes).entrySet().stream()
                .map(
                    e ->
                        FollowedBody.of(
                            e.getKey(), e.getValue(), options.fixedFrame, tree, contents.name()))
                .toList();
    BodyChoice.abridged(bodies.stream().map(this::describe).toList()).forEach(notes);
    warnOfSeparateFrames(bodies);
    warnOfChangedStatics(bodies);
    if (options.clock == BagOptions.Clock.HEADER) {
      checkClocks(bodies);
    }

    Composer composer = new Composer(bodies, tree, contents.name(), this::site);
    Map<Link, Integer> links = composer.links();
    Set<String> topics = links.keySet().stream().map(Link::topic).collect(toSet());
    try (ExternalSorter<Sample> samples =
        new ExternalSorter<>(Comparator.comparingLong(Sample::time), Sample.CODEC)) {
      BagScan.run(
          parts,
          channel -> topics.contains(channel.topic()) && contents.reads(channel),
          message -> collect(message, links, samples, out));
      composer.compose(samples.sorted(), out);
    }
  }

  private void collect(
      Message message,
      Map<Link, Integer> links,
      ExternalSorter<Sample> samples,
      Consumer<Reading> out) {
    try {
      for (StampedPose stamped : RosMessages.decode(message)) {
        Integer link = links.get(stamped.link());
        if (link != null) {
          boolean byHeader =
              options.clock == BagOptions.Clock.HEADER && contents.isStamped(stamped.link());
          long time = byHeader ? stamped.stamp() : RosMessages.micros(message.logTime());
          samples.add(new Sample(link, time, message.number(), stamped.pose()));
        }
      }
    } catch (Cdr.MalformedException e) {
      String detail = "a message on " + message.channel().topic() + ": " + e.getMessage();
      out.accept(
          new Unusable(
              RecordSource.inFile(contents.name(), message.number()), UNDECODABLE, detail));
    }
  }

  /** A robot's own odometry frame is a site of its own, unless the user says that it is shared. */
  private String site(FollowedBody body, TfFrame top) {
    if (body.fixed() != null) {
      return top.name();
    }
    boolean unnamed = top.scope().isEmpty() && RosNames.isPerRobot(top.name());
    return unnamed ? bagName + "/" + top.name() : top.label();
  }

  private String describe(FollowedBody body) {
    return "body '%s' is %s %s, on site %s (%s)"
        .formatted(
            body.id(),
            body.source().isFrame() ? "tf frame" : "topic",
            body.source().label(),
            body.tops().stream().map(top -> "'" + site(body, top) + "'").collect(joining(" and ")),
            count(body.pace().stream().mapToLong(series -> series.count).sum(), "pose", "poses"));
  }

  private void warnOfSeparateFrames(List<FollowedBody> bodies) {
    List<String> sites =
        bodies.stream()
            .flatMap(body -> body.tops().stream().map(top -> site(body, top)))
            .distinct()
            .toList();
    if (bodies.size() > 1 && sites.size() > 1) {
      notes.accept(
          ("warning: no transform joins %s, and bodies on different sites never meet. Join them"
                  + " with 'frames' in the scene, or with --fixed-frame if they share an origin")
              .formatted(String.join(", ", BodyChoice.abridged(sites))));
    }
  }

  private void warnOfChangedStatics(List<FollowedBody> bodies) {
    bodies.stream()
        .flatMap(body -> body.frames().stream())
        .distinct()
        .filter(tree::hasChangedStatic)
        .forEach(
            frame ->
                notes.accept(
                    "warning: the static transform of %s changes; its last value is used throughout"
                        .formatted(frame.label())));
  }

  private void checkClocks(List<FollowedBody> bodies) {
    List<Series> paces = bodies.stream().flatMap(body -> body.pace().stream()).toList();
    paces.stream()
        .filter(series -> !series.stamped)
        .map(series -> series.link.topic())
        .distinct()
        .forEach(topic -> notes.accept(topic + " has no header stamps, so its log times are used"));
    LongSummaryStatistics offsets =
        paces.stream().mapToLong(s -> s.stamped ? s.clockOffset : 0).summaryStatistics();
    long spread = offsets.getMax() - offsets.getMin();
    if (spread > CLOCK_TOLERANCE) {
      notes.accept(
          ("warning: the bodies' clocks seem to differ by %,d s; --ros-time log puts them all on"
                  + " the recorder's")
              .formatted(Math.round(spread / 1e6)));
    }
  }
}
