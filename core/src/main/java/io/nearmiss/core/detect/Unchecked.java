package io.nearmiss.core.detect;

import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.track.Sweep;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Tells of the bodies whose pairs go unchecked for one cause. Each record claims some time ahead,
 * more the longer the trouble has lasted, so that a crowd does not flood the status topic.
 */
final class Unchecked {
  private record Claim(long began, long until) {}

  private static final long SHORTEST_CLAIM = 1_000_000;
  private static final long LONGEST_CLAIM = 10_000_000;
  private static final int FEWEST_WORTH_PURGING = 1_024;

  private final StatusType type;
  private final Consumer<Status> statuses;

  /** Not saved: after a restore the bodies are told of again. */
  private final Map<String, Claim> claims = new HashMap<>();

  private int purgeAt = FEWEST_WORTH_PURGING;

  Unchecked(StatusType type, Consumer<Status> statuses) {
    this.type = type;
    this.statuses = statuses;
  }

  /** Whether users have been told that the sweep's body is unchecked throughout it. */
  boolean covers(Sweep sweep) {
    Claim claim = claims.get(sweep.body());
    return claim != null && claim.began() <= sweep.start() && sweep.end() <= claim.until();
  }

  /** Whether they have been told so up to the sweep's start, at least. */
  boolean reaches(Sweep sweep) {
    Claim claim = claims.get(sweep.body());
    return claim != null && claim.began() <= sweep.start() && sweep.start() <= claim.until();
  }

  void report(Sweep sweep, Scene scene, Supplier<String> detail) {
    if (covers(sweep)) {
      return;
    }
    Claim last = claims.get(sweep.body());
    long began = last != null && reaches(sweep) ? last.began() : sweep.start();
    long ahead = Math.max(SHORTEST_CLAIM, Math.min(LONGEST_CLAIM, sweep.start() - began));
    long until = Math.max(sweep.end(), sweep.start() + ahead);
    if (claims.size() >= purgeAt) {
      claims.values().removeIf(claim -> claim.until() < sweep.start());
      purgeAt = Math.max(FEWEST_WORTH_PURGING, 2 * claims.size());
    }
    claims.put(sweep.body(), new Claim(began, until));

    Status status = new Status();
    status.setType(type);
    status.setTime(Micros.toInstant(sweep.start()));
    status.setSince(Micros.toInstant(began));
    status.setUntil(Micros.toInstant(until));
    status.setBody(sweep.body());
    status.setModel(scene.models().get(sweep.state().collider()).name());
    status.setSite(sweep.site());
    status.setX(sweep.from().x());
    status.setY(sweep.from().y());
    status.setZ(sweep.from().z());
    status.setDetail(detail.get());
    statuses.accept(status);
  }
}
