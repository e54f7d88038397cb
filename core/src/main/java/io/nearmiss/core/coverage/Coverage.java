package io.nearmiss.core.coverage;

import static java.util.Objects.requireNonNullElse;

import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one account of what is and was not watched. Every view of coverage folds the status records
 * into one of these, so that all give the same answer.
 *
 * <p>Each body's records must come in order; repeats do no harm. Times are microseconds since the
 * epoch. It is not thread-safe.
 */
public final class Coverage {
  /** The second stage reports a body as unchecked a little after the poses in question. */
  private static final long UNCHECKED_GRACE = 3_000_000;

  private final Map<String, BodyAccount> bodies = new HashMap<>();
  private final Map<Subject, Status> notices = new LinkedHashMap<>();
  private final List<Status> missed = new ArrayList<>();
  private @Nullable Status health;

  /** The poses' time up to which the monitor has got through all its stages. */
  private long checkedTo = Long.MIN_VALUE;

  public void add(Status status) {
    switch (status.getType()) {
      case HEARTBEAT, STALLED -> addHealth(status);
      case MISSED -> missed.add(status);
      case SKEWED, UNPAIRED, UNUSED -> notices.put(Subject.of(status.getType(), status), status);
      case RESUMED -> notices.remove(Subject.of(status.getCause(), status));
      default -> {}
    }
    if (status.getBody() != null) {
      addAboutBody(status, bodies.computeIfAbsent(status.getBody(), id -> new BodyAccount()));
    }
  }

  /**
   * Says that the input ended too soon after a body's last pose for its silence to mean anything.
   */
  public void endedWith(String body) {
    BodyAccount account = bodies.get(body);
    if (account != null) {
      account.silence = null;
    }
  }

  /** The monitor's last {@code HEARTBEAT} or {@code STALLED}. */
  public @Nullable Status health() {
    return health;
  }

  /** Every body that a record has named. */
  public Set<String> bodies() {
    return Collections.unmodifiableSet(bodies.keySet());
  }

  /** Why a body is not being watched now, or null if nothing says so. */
  public @Nullable Lapse lapseOf(String body) {
    // A wrong clock comes first, since it is the cause of the rejections that follow from it.
    Lapse skew = noticeAbout(StatusType.SKEWED, body);
    BodyAccount account = bodies.get(body);
    if (skew != null || account == null) {
      return skew;
    }
    if (account.silence != null) {
      return account.silence;
    }
    Lapse unchecked = account.unchecked;
    return unchecked != null && until(unchecked.status()) + UNCHECKED_GRACE > checkedTo
        ? unchecked
        : noticeAbout(StatusType.UNPAIRED, body);
  }

  /** The bodies that are not being watched now, longest first. */
  public List<Lapse> lapses() {
    return bodies.keySet().stream()
        .map(this::lapseOf)
        .filter(Objects::nonNull)
        .sorted(Comparator.comparingLong(Lapse::since).thenComparing(Lapse::body))
        .toList();
  }

  /** The {@code SKEWED}, {@code UNPAIRED} and {@code UNUSED} records that still hold. */
  public List<Status> notices() {
    return List.copyOf(notices.values());
  }

  /** The times whose poses were deleted before the monitor read them. */
  public List<Status> missed() {
    return List.copyOf(missed);
  }

  /** What has interrupted the watch on a body, or does now. */
  public Set<StatusType> causes(String body) {
    Set<StatusType> causes = EnumSet.noneOf(StatusType.class);
    BodyAccount account = bodies.get(body);
    if (account != null) {
      causes.addAll(account.causes);
      if (account.silence != null) {
        causes.add(account.silence.cause());
      }
    }
    return causes;
  }

  /** How long, between two times, a body went unwatched. */
  public long unwatched(String body, long from, long to) {
    BodyAccount account = bodies.get(body);
    return account == null || to <= from ? 0 : account.unwatched(from, to);
  }

  /** The share of the bodies' time that went unwatched. Each counts from when it was first seen. */
  public double unwatchedShare(long from, long to) {
    double all = 0;
    double unwatched = 0;
    for (BodyAccount account : bodies.values()) {
      long start = Math.min(to, Math.max(from, account.firstSeen));
      all += (double) (to - start);
      unwatched += (double) account.unwatched(start, to);
    }
    return all == 0 ? 0 : unwatched / all;
  }

  /** Drops what was over by a time, and the bodies lost before it, so that memory stays bounded. */
  public void forgetBefore(long time) {
    missed.removeIf(status -> until(status) < time);
    bodies.values().forEach(account -> account.unwatched.forgetBefore(time));
    bodies
        .values()
        .removeIf(
            account ->
                account.silence != null
                    && account.silence.cause() == StatusType.LOST
                    && Micros.of(account.silence.status().getTime()) < time);
  }

  /** Drops the gaps that are over, for a view that shows only the present. */
  public void forgetPastGaps() {
    bodies.values().forEach(account -> account.unwatched.forgetBefore(Long.MAX_VALUE));
  }

  private void addHealth(Status status) {
    health = status;
    if (status.getNewestPose() != null) {
      double behind = requireNonNullElse(status.getBehind(), 0.0);
      checkedTo = Micros.of(status.getNewestPose()) - Math.round(1e6 * behind);
    }
    // A monitor that restarts forgets its notices, so each holds only until it should be repeated.
    notices.values().removeIf(notice -> until(notice) < Micros.of(status.getTime()));
  }

  private void addAboutBody(Status status, BodyAccount account) {
    StatusType type = status.getType();
    Lapse lapse = new Lapse(status.getBody(), since(status), status);
    long time = Micros.of(status.getTime());
    // Only a FOUND or a rejection can be a body's first record; any other follows some that are
    // gone.
    boolean first = type == StatusType.FOUND || type == StatusType.REJECTED;
    if (account.firstSeen == Long.MAX_VALUE) {
      account.firstSeen = first ? lapse.since() : Long.MIN_VALUE;
    }
    switch (type) {
      case FOUND -> account.resume(time);
      case RESUMED -> {
        if (status.getCause() == StatusType.SILENT || status.getCause() == StatusType.REJECTED) {
          account.resume(time);
        } else if (status.getCause() == StatusType.SKEWED) {
          account.missed(StatusType.SKEWED, lapse.since(), time);
        }
      }
      case LOST, SILENT, REJECTED -> account.fallSilent(lapse);

      case SKEWED -> account.missed(type, lapse.since(), time);
      case JUMPED, SKIPPED, CROWDED -> {
        account.missed(type, lapse.since(), until(status));
        // A step is over when it is reported. A crowd, or a want of memory, goes on.
        if (type == StatusType.CROWDED || until(status) > time) {
          account.unchecked = lapse;
        }
      }
      default -> {}
    }
  }

  private @Nullable Lapse noticeAbout(StatusType type, String body) {
    Status notice = notices.get(new Subject(type, body, null, null));
    return notice == null ? null : new Lapse(body, since(notice), notice);
  }

  // The records of release 1.0.0 have neither field.
  private static long since(Status status) {
    return Micros.of(status.getSince() == null ? status.getTime() : status.getSince());
  }

  private static long until(Status status) {
    return Micros.of(status.getUntil() == null ? status.getTime() : status.getUntil());
  }
}
