package io.nearmiss.app.incident;

import static io.nearmiss.schemas.EventType.COLLISION;
import static io.nearmiss.schemas.EventType.ENDED;
import static io.nearmiss.schemas.EventType.NEAR_MISS;
import static io.nearmiss.schemas.EventType.SEPARATED;
import static io.nearmiss.schemas.EventType.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.core.text.Micros;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.schemas.EndReason;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IncidentTest {
  @Test
  void theHardestContactDescribesACollision() {
    Incident incident = fold(encounter("e", 0, -0.1, 0.56, 1.2, 0.3)).all().get(0);

    assertThat(incident.outcome()).isEqualTo(Outcome.COLLISION);
    assertThat(incident.contacts()).isEqualTo(3);
    assertThat(incident.decisive().closingSpeed()).isEqualTo(1.2);
    assertThat(incident.decisive().time()).isEqualTo(3_000_000);
    assertThat(incident.closest().distance()).isEqualTo(-0.1);
  }

  @Test
  void anEndingAloneGivesWhatTheTotalsNeed() {
    List<Event> events = encounter("e", 4, -0.1, 0.5, 0.7);
    Incident whole = fold(events).all().get(0);
    Incident ending = Incident.of(events.get(events.size() - 1));

    assertThat(ending)
        .usingRecursiveComparison()
        .ignoringFields("impact", "steps")
        .isEqualTo(whole);
    assertThat(ending.contacts()).isEqualTo(2);
  }

  @Test
  void orderAndRepeatsChangeNothing() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      double[] speeds = random.doubles(random.nextInt(50)).toArray();
      List<Event> events = new ArrayList<>(encounter("e", 0, -random.nextDouble(), speeds));
      events.addAll(cutShort(encounter("e", 0, -random.nextDouble(), 0.1)));
      events.removeIf(event -> random.nextInt(10) == 0);
      List<Incident> inOrder = fold(events).all();

      events.addAll(List.copyOf(events.subList(0, random.nextInt(events.size()))));
      events.add(event("e", 999, UNKNOWN, 999, -9));
      Collections.shuffle(events, random);

      assertThat(fold(events).all()).as("seed %d", seed).isEqualTo(inOrder);
      assertThat(inOrder.get(0).steps()).hasSizeLessThanOrEqualTo(Incident.MOST_STEPS);
    }
  }

  @Test
  void anEndingFromARecordingThatWasCutShortHidesNothing() {
    List<Event> events = new ArrayList<>(encounter("e", 0, -0.2, 1));
    events.addAll(cutShort(encounter("e", 0, 0.4)));

    Incident incident = fold(events).all().get(0);

    assertThat(incident.closest().distance()).isEqualTo(-0.2);
    assertThat(incident.last().reason()).isEqualTo(EndReason.APART);
  }

  @Test
  void aRecordingThatBeginsInsideAnEncounterDoesNotDoubleIt() {
    List<Event> events = new ArrayList<>(encounter("whole", 0, -0.2, 1, 1));
    List<Event> piece = encounter("piece", 2.5, -0.1, 1);
    piece.get(0).setDistance(0.2);
    events.addAll(piece);

    assertThat(fold(events).joinedAcrossRecordings()).map(Incident::id).containsExactly("whole");
  }

  @Test
  void separateRunsOverTheSameSecondsStayApart() {
    List<Event> events = new ArrayList<>(encounter("first run", 0, -0.2, 1));
    events.addAll(encounter("second run", 0.3, -0.1, 1));

    assertThat(fold(events).joinedAcrossRecordings()).hasSize(2);
  }

  @Test
  void aBreachIsNoCollision() {
    List<Event> events = encounter("e", 0, -3, 1);
    events.get(1).setType(EventType.BREACH);
    events.get(3).setCollided(false);
    events.get(3).setBreached(true);

    assertThat(fold(events).all().get(0).outcome()).isEqualTo(Outcome.BREACH);
    assertThat(fold(events.subList(0, 3)).all().get(0).outcome()).isEqualTo(Outcome.BREACH);
    assertThat(fold(events.subList(2, 4)).all().get(0).outcome()).isEqualTo(Outcome.BREACH);
    assertThat(Incident.of(events.get(2)).outcome())
        .as("a parting alone")
        .isEqualTo(Outcome.COLLISION);
  }

  @Test
  void aWarningStandsBesideThePairsEncounter() {
    Event warning = event("w", 0, EventType.WARNING, 0, 2);
    warning.setTimeToContact(2.0);
    warning.setContactPoint(new Vector(4.0, 5.0, 0.0));
    Event cleared = event("w", 1, EventType.CLEARED, 4, 1);
    cleared.setMinTimeToContact(0.0);
    List<Event> events = new ArrayList<>(List.of(cleared, warning));
    events.addAll(encounter("e", 1, -0.1, 1));

    List<Incident> both = fold(events).joinedAcrossRecordings();

    assertThat(both).map(Incident::label).containsExactly("collision", "warning");
    assertThat(both.get(1).hasEnded()).isTrue();
    assertThat(both.get(1).forecast()).isEqualTo(new Forecast(2.0, new Vector3(4, 5, 0), 0, 0.0));
  }

  @Test
  void aNearMissWithinTwiceItsUncertaintyIsAPossibleContact() {
    List<Event> events = encounter("e", 0, 0.2);
    assertThat(fold(events).all().get(0).label()).isEqualTo("near miss");
    events.forEach(event -> event.setUncertainty(0.09));
    assertThat(fold(events).all().get(0).label()).isEqualTo("near miss");
    events.forEach(event -> event.setUncertainty(0.1));
    assertThat(fold(events).all().get(0).label()).isEqualTo("possible contact");
  }

  private static Incidents fold(List<Event> events) {
    Incidents incidents = new Incidents();
    events.forEach(incidents::add);
    return incidents;
  }

  /** An event each second, with a contact at each of the speeds. */
  private static List<Event> encounter(String id, double start, double least, double... speeds) {
    List<Event> events = new ArrayList<>(List.of(event(id, 0, NEAR_MISS, start, 0.5)));
    for (double speed : speeds) {
      Event contact = event(id, events.size(), COLLISION, start + events.size(), 0);
      contact.setClosingSpeed(speed);
      events.add(contact);
      events.add(event(id, events.size(), SEPARATED, start + events.size(), 0.05));
    }
    Event ended = event(id, events.size(), ENDED, start + events.size(), 0.55);
    ended.setReason(EndReason.APART);
    ended.setStarted(events.get(0).getTime());
    ended.setCollided(speeds.length > 0);
    ended.setMinDistance(least);
    ended.setMinTime(events.get(0).getTime().plusMillis(900));
    ended.setMinPoint(new Vector(1.0, 2.0, 3.0));
    events.add(ended);
    return events;
  }

  private static List<Event> cutShort(List<Event> events) {
    events.get(events.size() - 1).setReason(EndReason.UNWATCHED);
    return events;
  }

  private static Event event(String id, int seq, EventType type, double time, double distance) {
    Vector origin = new Vector(0.0, 0.0, 0.0);
    return Event.newBuilder()
        .setEncounter(id)
        .setSeq(seq)
        .setType(type)
        .setTime(Micros.toInstant(Math.round(time * 1e6)))
        .setSite("")
        .setA("amr-1")
        .setB("ann")
        .setClassA("robot")
        .setClassB("person")
        .setDistance(distance)
        .setThreshold(0.5)
        .setPointA(origin)
        .setPointB(origin)
        .setNormal(origin)
        .setClosingSpeed(1.84)
        .setHeld(false)
        .build();
  }
}
