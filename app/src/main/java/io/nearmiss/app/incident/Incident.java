package io.nearmiss.app.incident;

import static java.util.Objects.requireNonNullElse;

import io.nearmiss.core.text.CodePoints;
import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.EndReason;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the events read so far say of one encounter or one warning. Whatever shows or counts them
 * reads them through this class.
 *
 * <p>Each event makes an incident by itself, and {@link #plus} joins two. Every field is joined by
 * a least, a greatest or a union, so events may come in any order, more than once, or not at all.
 *
 * @param proven the worst that any one event proves; see {@link #outcome}
 * @param held whether any event rests on a held pose
 * @param start microseconds since the epoch
 * @param impact the contact with the greatest closing speed
 * @param forecast null unless this is a warning
 * @param steps the events in time order; of very many, the earliest and the latest
 */
public record Incident(
    String id,
    String site,
    String a,
    String b,
    Outcome proven,
    boolean held,
    long start,
    Closest closest,
    @Nullable Step impact,
    @Nullable Step ending,
    @Nullable Forecast forecast,
    List<Step> steps) {

  /** Collisions and then breaches, deepest first, and then near misses, closest first. */
  public static final Comparator<Incident> WORST_FIRST =
      Comparator.comparing(Incident::outcome, Comparator.reverseOrder())
          .thenComparingDouble(incident -> incident.closest.distance())
          .thenComparingLong(Incident::start)
          .thenComparing(Incident::id);

  static final int MOST_STEPS = 60;

  private static final Comparator<Step> HARDEST_FIRST =
      Comparator.comparingDouble((Step step) -> -step.closingSpeed()).thenComparing(Step.IN_TIME);

  /**
   * A recording that was cut short ends an encounter early, so one that saw it part is believed.
   */
  private static final Comparator<Step> TRUEST_ENDING_FIRST =
      Comparator.comparing((Step step) -> step.reason() != EndReason.APART)
          .thenComparing(Step.IN_TIME.reversed());

  /** Two classes, in code-point order. */
  public record Classes(String first, String second) {}

  /** Whether an event can be folded. One of a type newer than this release cannot. */
  public static boolean understands(Event event) {
    return event.getType() != EventType.UNKNOWN;
  }

  /** Names are interned, so that a million incidents stay small. */
  public static Incident of(Event event) {
    Step step = Step.of(event);
    return new Incident(
        event.getEncounter(),
        event.getSite().intern(),
        event.getA().intern(),
        event.getB().intern(),
        Outcome.shownBy(event),
        event.getHeld(),
        Micros.of(requireNonNullElse(event.getStarted(), event.getTime())),
        Closest.shownBy(event),
        step.isContact() ? step : null,
        step.isEnding() ? step : null,
        Forecast.shownBy(event),
        List.of(step));
  }

  /** What this and another account of the same encounter say together. It keeps this one's id. */
  public Incident plus(Incident other) {
    return new Incident(
        id,
        site,
        a,
        b,
        Collections.max(List.of(proven, other.proven)),
        held || other.held,
        Math.min(start, other.start),
        BinaryOperator.minBy(Closest.NEAREST_FIRST).apply(closest, other.closest),
        first(HARDEST_FIRST, impact, other.impact),
        first(TRUEST_ENDING_FIRST, ending, other.ending),
        Stream.of(forecast, other.forecast)
            .filter(Objects::nonNull)
            .reduce(Forecast::plus)
            .orElse(null),
        union(steps, other.steps));
  }

  /**
   * The worst that happened. A SEPARATED follows either a collision or a breach, so until another
   * event says which, it counts as the worse.
   */
  public Outcome outcome() {
    boolean parted = steps.stream().anyMatch(step -> step.type() == EventType.SEPARATED);
    return proven == Outcome.NEAR_MISS && parted ? Outcome.COLLISION : proven;
  }

  public boolean collided() {
    return outcome() == Outcome.COLLISION;
  }

  public boolean isWarning() {
    return proven == Outcome.WARNING;
  }

  /** Whether this is a near miss whose least distance is within twice its uncertainty. */
  public boolean isPossibleContact() {
    Double uncertainty = closest.uncertainty();
    return outcome() == Outcome.NEAR_MISS
        && uncertainty != null
        && closest.distance() <= 2 * uncertainty;
  }

  /** What people read, such as "near miss" or "possible contact". */
  public String label() {
    return switch (outcome()) {
      case WARNING -> "warning";
      case NEAR_MISS -> isPossibleContact() ? "possible contact" : "near miss";
      case BREACH -> "breach";
      case COLLISION -> "collision";
    };
  }

  public boolean hasEnded() {
    return ending != null;
  }

  /** The ending or, without one, the latest event. */
  public Step last() {
    return ending == null ? steps.get(steps.size() - 1) : ending;
  }

  /** The time of {@link #last}. */
  public long end() {
    return last().time();
  }

  /** The event whose speed and threshold describe the encounter: its impact, or else its first. */
  public Step decisive() {
    return impact == null ? steps.get(0) : impact;
  }

  /**
   * The moment to look at first: the hardest contact, the closest approach, or a warning's start.
   */
  public long keyMoment() {
    if (impact != null) {
      return impact.time();
    }
    return isWarning() ? start : closest.time();
  }

  /** When there was last cause for alarm: the latest contact, or else the start. */
  public long lastAlert() {
    return steps.stream().filter(Step::isContact).mapToLong(Step::time).max().orElse(start);
  }

  /** How often the shapes came to touch. */
  public int contacts() {
    return steps.stream().mapToInt(Step::contactsSoFar).max().orElse(0);
  }

  /** A body's model can change during an encounter; its last class counts. */
  public String classA() {
    return last().classA();
  }

  public String classB() {
    return last().classB();
  }

  public Classes classes() {
    return CodePoints.compare(classA(), classB()) <= 0
        ? new Classes(classA(), classB())
        : new Classes(classB(), classA());
  }

  private static @Nullable Step first(
      Comparator<Step> order, @Nullable Step one, @Nullable Step other) {
    return one == null || (other != null && order.compare(other, one) < 0) ? other : one;
  }

  private static List<Step> union(List<Step> some, List<Step> others) {
    List<Step> all = new ArrayList<>(some);
    others.stream().filter(step -> !some.contains(step)).forEach(all::add);
    all.sort(Step.IN_TIME);
    if (all.size() > MOST_STEPS) {
      all.subList(MOST_STEPS / 2, all.size() - MOST_STEPS / 2).clear();
    }
    return List.copyOf(all);
  }
}
