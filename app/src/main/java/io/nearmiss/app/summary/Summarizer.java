package io.nearmiss.app.summary;

import io.nearmiss.core.coverage.Coverage;
import io.nearmiss.core.coverage.Pairing;
import io.nearmiss.core.coverage.SceneUse;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gathers a {@link Summary} from what a replay gives, in whatever order that comes. */
public final class Summarizer {
  private static final int REJECTIONS_KEPT = 100;

  private final Scene scene;
  private final EncounterTotals encounters = new EncounterTotals();
  private final WatchedPairs watchedPairs;
  private final Coverage coverage = new Coverage();
  private final Pairing pairing;
  private final SceneUse sceneUse;
  private @Nullable Status firstCrowd;
  private final Map<String, BodyCoverage> bodies = new HashMap<>();
  private final Map<RejectionReason, Long> rejectedByReason = new EnumMap<>(RejectionReason.class);
  private final TreeSet<Rejection> firstRejections =
      new TreeSet<>(
          Comparator.comparing(Rejection::getSource)
              .thenComparingLong(Rejection::getPosition)
              .thenComparing(Rejection::getDetail));
  private final TreeSet<String> sites = new TreeSet<>();
  private long used;
  private long repeated;

  public Summarizer(Scene scene) {
    this.scene = scene;
    this.watchedPairs = new WatchedPairs(scene);
    this.pairing = new Pairing(scene);
    this.sceneUse = new SceneUse(scene);
  }

  public void add(Event event) {
    encounters.add(event);
  }

  public void add(Status status) {
    coverage.add(status);
    if (status.getType() == StatusType.CROWDED && firstCrowd == null) {
      firstCrowd = status;
    }
    if (status.getType() == StatusType.JUMPED) {
      body(status.getBody()).jumped(status.getSpeed());
    }
  }

  public void add(Rejection rejection) {
    rejectedByReason.merge(rejection.getReason(), 1L, Long::sum);
    if (rejection.getBody() != null) {
      body(rejection.getBody()).rejected();
    }
    firstRejections.add(rejection);
    if (firstRejections.size() > REJECTIONS_KEPT) {
      firstRejections.pollLast();
    }
  }

  /** Each body's presence intervals must come in order. */
  public void add(PresenceInterval presence) {
    used += presence.poses();
    repeated += presence.repeats();
    body(presence.body()).add(presence, scene);
    watchedPairs.add(presence);
    pairing.add(presence);
    sceneUse.add(presence);
    sites.add(presence.site());
  }

  public Summary summary() {
    List<BodyCoverage> seen = bodies.values().stream().filter(BodyCoverage::wasSeen).toList();
    long end = seen.stream().mapToLong(BodyCoverage::lastPose).max().orElse(0);
    long start = seen.stream().mapToLong(BodyCoverage::start).min().orElse(0);
    closeCoverage(end);
    List<Summary.Body> rows = new ArrayList<>();
    bodies.forEach((id, body) -> rows.add(body.summarize(id, end, coverage)));
    rows.sort(
        Comparator.comparing((Summary.Body body) -> body.poses() == 0)
            .thenComparingLong(body -> body.unwatched() + body.silentAtEnd())
            .thenComparingLong(body -> body.jumps() + body.rejected())
            .reversed()
            .thenComparing(Summary.Body::id));
    boolean pairWatched = watchedPairs.any();
    List<String> warnings = new ArrayList<>(Warnings.about(seen, rows, pairWatched));
    warnings.addAll(Warnings.about(coverage, firstCrowd));
    return new Summary(
        used,
        repeated,
        rejectedByReason,
        List.copyOf(firstRejections),
        start,
        end,
        encounters.byClassPair(),
        encounters.possibleContacts(),
        encounters.closestCalls(),
        scene.rules().stream().anyMatch(rule -> rule.warn() != null) ? encounters.warnings() : null,
        rows,
        coverage,
        List.copyOf(sites),
        scene.obstacles().stream().anyMatch(obstacle -> !obstacle.solid()),
        pairWatched,
        warnings);
  }

  /** Adds to the account what only the end of the input shows. */
  private void closeCoverage(long end) {
    new TreeMap<>(bodies)
        .forEach(
            (id, body) -> {
              if (!body.fellSilentBefore(end, scene)) {
                coverage.endedWith(id);
              }
              Status unpaired = body.unpaired(pairing);
              if (unpaired != null) {
                coverage.add(unpaired);
              }
            });
    pairing.aboutClasses().forEach(coverage::add);
    if (used > 0) {
      sceneUse.notices().forEach(coverage::add);
    }
  }

  private BodyCoverage body(String id) {
    return bodies.computeIfAbsent(id, key -> new BodyCoverage());
  }
}
