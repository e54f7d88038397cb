package io.nearmiss.formats.read.bag;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.read.bag.BagContents.Series;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Decides which frames and topics are bodies. A robot that was followed twice would collide with
 * itself, and one that was left out would look safe, so what cannot be told is asked.
 */
final class BodyChoice {
  private static final int LONGEST_LIST = 30;

  private final BagContents contents;
  private final FrameTree tree;
  private final List<Candidate> topics;
  private final List<Candidate> frames;

  BodyChoice(BagContents contents, FrameTree tree) {
    this.contents = contents;
    this.tree = tree;
    topics = topicCandidates(contents);
    frames = tree.children().stream().map(frame -> Candidate.ofFrame(frame, tree)).toList();
  }

  /** The chosen candidates by body id. A robot that nothing names is called {@code bagName}. */
  Map<String, Candidate> choose(BagOptions options, String bagName, Consumer<String> notes) {
    boolean asked = !options.topics.isEmpty() || !options.bodyFrames.isEmpty();
    Collection<Candidate> chosen = asked ? askedFor(options, notes) : onePerRobot(notes);
    Map<String, Long> perOwner = chosen.stream().collect(groupingBy(Candidate::owner, counting()));
    Map<String, Candidate> bodies = new TreeMap<>();
    for (Candidate candidate : chosen) {
      String id = candidate.owner().isEmpty() ? bagName : candidate.owner();
      if (perOwner.getOrDefault(candidate.owner(), 0L) > 1 || bodies.containsKey(id)) {
        id = candidate.label();
      }
      bodies.put(id, candidate);
    }
    return bodies;
  }

  private Collection<Candidate> askedFor(BagOptions options, Consumer<String> notes) {
    Set<Candidate> chosen = new LinkedHashSet<>();
    List<String> unmatched = new ArrayList<>();
    for (String pattern : options.topics) {
      Predicate<Candidate> onTopic = c -> RosNames.matches(pattern, c.link().topic());
      List<Candidate> found =
          Stream.concat(topics.stream(), likelyFrames().stream()).filter(onTopic).toList();
      chosen.addAll(found);
      if (found.isEmpty()) {
        unmatched.add("--ros-topic " + pattern);
      }
    }
    for (String pattern : options.bodyFrames) {
      Predicate<Candidate> named =
          c -> RosNames.matches(pattern, c.label()) || RosNames.matches(pattern, c.frame().name());
      List<Candidate> found = frames.stream().filter(named).filter(this::isReported).toList();
      chosen.addAll(found);
      if (found.isEmpty()) {
        unmatched.add("--body-frame " + pattern);
      }
    }
    String complaint = "nothing that moves matches " + String.join(" or ", unmatched);
    if (chosen.isEmpty()) {
      throw refusal(complaint);
    }
    if (!unmatched.isEmpty()) {
      notes.accept("warning: " + complaint);
    }
    return chosen;
  }

  private Collection<Candidate> onePerRobot(Consumer<String> notes) {
    Comparator<Candidate> merit =
        comparing(this::reachesSharedFrame)
            .thenComparing(Candidate::isFrame)
            .thenComparingLong(Candidate::count);
    Map<String, Candidate> best = new TreeMap<>();
    Stream.concat(likelyFrames().stream(), topics.stream().filter(c -> !RosNames.isGoal(c.label())))
        .forEach(c -> best.merge(c.owner(), c, BinaryOperator.maxBy(merit)));
    if (best.isEmpty()) {
      throw refusal("found no body to follow");
    }
    for (Candidate outer : best.values()) {
      for (Candidate inner : best.values()) {
        if (mayBePartOf(inner, outer)) {
          throw refusal(
              "cannot tell whether %s and %s are one body or two"
                  .formatted(outer.label(), inner.label()));
        }
      }
    }
    List<String> passedOver =
        topics.stream().filter(c -> !best.containsValue(c)).map(Candidate::label).toList();
    if (!passedOver.isEmpty()) {
      notes.accept(
          "passed over "
              + String.join(", ", abridged(passedOver))
              + "; --ros-topic and --body-frame choose");
    }
    return best.values();
  }

  /** Two frames are two things, but a topic under a robot's name may be that robot again. */
  private static boolean mayBePartOf(Candidate inner, Candidate outer) {
    return !inner.equals(outer)
        && !(inner.isFrame() && outer.isFrame())
        && (outer.owner().isEmpty() || inner.owner().startsWith(outer.owner() + "/"));
  }

  /** Each robot's base, and whatever else is tracked directly in a fixed frame. */
  private List<Candidate> likelyFrames() {
    Map<String, Candidate> bases = new LinkedHashMap<>();
    Comparator<Candidate> linkOverFootprint = comparing(c -> c.label().endsWith("base_link"));
    frames.stream()
        .filter(c -> RosNames.isBase(c.frame().name()) && isReported(c))
        .forEach(c -> bases.merge(c.owner(), c, BinaryOperator.maxBy(linkOverFootprint)));
    List<Candidate> likely = new ArrayList<>(bases.values());
    likely.removeIf(this::isMountedOnAnotherBase);

    Set<TfFrame> carryingBases = new LinkedHashSet<>();
    bases.values().forEach(base -> carryingBases.addAll(tree.lineage(base.frame())));
    frames.stream()
        .filter(c -> !carryingBases.contains(c.frame()) && isTrackedDirectly(c))
        .forEach(likely::add);
    return likely;
  }

  private boolean isMountedOnAnotherBase(Candidate base) {
    return tree.lineage(base.frame()).stream()
        .anyMatch(
            above ->
                RosNames.isBase(above.name())
                    && !RosNames.owner(above.label()).equals(base.owner()));
  }

  private boolean isTrackedDirectly(Candidate candidate) {
    TfFrame frame = candidate.frame();
    return candidate.link().kind() == Link.Kind.TF
        && !RosNames.isOdometry(frame.name())
        && !RosNames.isGoal(frame.name())
        && tree.lineage(frame).stream()
            .skip(1)
            .noneMatch(above -> RosNames.isBase(above.name()) || hasLiveLink(above));
  }

  /** Whether there are times to follow a frame by: one held by /tf_static alone has none. */
  private boolean isReported(Candidate candidate) {
    return tree.lineage(candidate.frame()).stream().anyMatch(this::hasLiveLink);
  }

  private boolean hasLiveLink(TfFrame frame) {
    return tree.linksAbove(frame).stream().anyMatch(series -> series.link.kind() == Link.Kind.TF);
  }

  private boolean reachesSharedFrame(Candidate candidate) {
    return tree.roots(tree.parent(candidate.link())).stream()
        .anyMatch(root -> !RosNames.isOdometry(root.name()));
  }

  private UnusableInputException refusal(String problem) {
    List<String> choices =
        Stream.of(likelyFrames(), topics, frames.stream().filter(this::isReported).toList())
            .flatMap(List::stream)
            .map(Candidate::flag)
            .distinct()
            .toList();
    String advice =
        choices.isEmpty()
            ? contents()
            : "Choose from:\n  " + String.join("\n  ", abridged(choices));
    return new UnusableInputException(contents.name() + ": " + problem + ". " + advice);
  }

  private String contents() {
    List<String> lines = new ArrayList<>();
    for (Channel channel : contents.channels()) {
      String fault = contents.faults().get(channel.topic());
      lines.add(
          "%s (%s, %s)%s"
              .formatted(
                  channel.topic(),
                  channel.type().isEmpty() ? "no schema" : channel.type(),
                  channel.encoding(),
                  fault == null ? "" : ": " + fault));
    }
    return lines.isEmpty()
        ? "It holds no messages."
        : "Poses are read from ROS 2 %s in CDR, and it holds:\n  %s"
            .formatted(RosMessages.TYPE_NAMES, String.join("\n  ", abridged(lines)));
  }

  static List<String> abridged(List<String> items) {
    int more = items.size() - LONGEST_LIST;
    return more <= 0
        ? items
        : Stream.concat(items.stream().limit(LONGEST_LIST), Stream.of("and " + more + " more"))
            .toList();
  }

  private static List<Candidate> topicCandidates(BagContents contents) {
    Map<String, Map<String, List<Series>>> byTopicAndChild =
        contents.series().stream()
            .filter(series -> series.link.kind() == Link.Kind.POSE)
            .collect(
                groupingBy(
                    series -> series.link.topic(),
                    TreeMap::new,
                    groupingBy(series -> series.link.child(), TreeMap::new, toList())));
    List<Candidate> candidates = new ArrayList<>();
    for (Map<String, List<Series>> children : byTopicAndChild.values()) {
      for (List<Series> links : children.values()) {
        candidates.add(Candidate.ofTopic(links, children.size() > 1));
      }
    }
    return candidates;
  }
}
