package io.nearmiss.formats.read.bag;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.read.bag.BagContents.Series;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A chosen body, and the way from it to the frame that it is reported in.
 *
 * @param pace the links at whose stamps it has a pose; the rest are interpolated to those
 * @param fixed the frame asked for, or null for the root of the tree
 * @param frames the frames whose transforms it needs
 * @param tops the frames that it is reported in: one, unless it changes maps
 */
record FollowedBody(
    String id,
    Candidate source,
    List<Series> pace,
    @Nullable TfFrame fixed,
    Set<TfFrame> frames,
    List<TfFrame> tops) {

  static FollowedBody of(
      String id, Candidate source, @Nullable String fixedName, FrameTree tree, String fileName) {
    TfFrame fixed =
        fixedName == null ? null : tree.find(source.link(), RosNames.relative(fixedName));
    Set<TfFrame> top = fixed == null ? Set.of() : Set.of(fixed);
    List<TfFrame> starts =
        source.isFrame()
            ? List.of(source.frame())
            : source.links().stream().map(series -> tree.parent(series.link)).toList();
    Set<TfFrame> frames =
        starts.stream()
            .flatMap(start -> tree.lineage(start, top).stream())
            .collect(toCollection(LinkedHashSet::new));
    List<TfFrame> roots = frames.stream().filter(f -> tree.linksAbove(f).isEmpty()).toList();
    if (fixed != null && !frames.remove(fixed)) {
      if (tree.roots(fixed).stream().noneMatch(roots::contains)) {
        throw new UnusableInputException(
            "%s: no transforms lead from %s to --fixed-frame %s; the frames above it are %s"
                .formatted(
                    fileName,
                    source.label(),
                    fixedName,
                    frames.stream().map(TfFrame::name).collect(joining(", "))));
      }
      frames.addAll(tree.lineage(fixed));
    }
    List<Series> pace = source.isFrame() ? paceOf(frames, tree) : source.links();
    if (pace.isEmpty()) {
      throw new UnusableInputException(
          "%s: %s never moves in --fixed-frame %s".formatted(fileName, source.label(), fixedName));
    }
    return new FollowedBody(
        id, source, pace, fixed, frames, fixed == null ? roots : List.of(fixed));
  }

  /** The nearest transform that moves: if that one falls silent, so must the body. */
  private static List<Series> paceOf(Set<TfFrame> nearestFirst, FrameTree tree) {
    List<Series> still = List.of();
    for (TfFrame frame : nearestFirst) {
      List<Series> live =
          tree.linksAbove(frame).stream().filter(s -> s.link.kind() == Link.Kind.TF).toList();
      if (!live.isEmpty() && tree.constantLink(frame) == null) {
        return live;
      }
      if (still.isEmpty()) {
        still = live;
      }
    }
    return still;
  }
}
