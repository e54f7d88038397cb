package io.nearmiss.app.simulate;

import io.nearmiss.app.simulate.Vehicle.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Robots, forklifts and people on a {@link Floor}. */
final class Warehouse implements World {
  private record Place(Lane lane, double along) {}

  /** A robot that stays on its charger. */
  private static final class Charging extends SimulatedBody {
    Charging(int number, int charger) {
      super(Kind.ROBOT.prefix, number);
      x = Floor.chargerX(charger);
      y = Floor.CHARGER_Y + WarehouseScene.CHARGER_DEPTH / 2 + Kind.ROBOT.halfLength + 0.02;
      yaw = -Math.PI / 2;
    }

    @Override
    void advance(double time, double step) {}
  }

  private static final double SHARE_OF_PEOPLE = 0.36;
  private static final double SHARE_CHARGING = 0.06;
  private static final double FORKLIFTS_AMONG_VEHICLES = 0.2;
  private static final double STARTING_SPACING = 5.5;
  private static final int SMALLEST_STAGED_FLEET = 10;

  private final Floor floor;
  private final SplittableRandom random;
  private final List<SimulatedBody> bodies = new ArrayList<>();
  private int robots;
  private int forklifts;
  private int people;

  Warehouse(int size, SplittableRandom random) {
    this.random = random;
    floor = new Floor(size);
    Random shuffler = new Random(random.nextLong());
    List<Lane> aisles = new ArrayList<>(floor.aisles);
    Collections.shuffle(aisles, shuffler);
    if (size >= SMALLEST_STAGED_FLEET) {
      stageOpening(aisles);
    }
    while (people < (int) (size * SHARE_OF_PEOPLE)) {
      addPerson(
          people % floor.rows,
          random.nextInt(floor.columns),
          random.nextBoolean(),
          random.nextDouble(1, 24));
    }
    int charging = Math.min((int) (size * SHARE_CHARGING), floor.chargers() / 2);
    for (int i = 0; i < charging; i++) {
      bodies.add(new Charging(++robots, i * floor.chargers() / charging + i % 2));
    }
    spreadVehicles(size - bodies.size(), shuffler);
    // A real fleet does not report in the order of its places on the floor.
    Collections.shuffle(bodies, shuffler);
  }

  @Override
  public List<SimulatedBody> bodies() {
    return bodies;
  }

  @Override
  public String scene(double noise) {
    return WarehouseScene.of(floor, noise);
  }

  /** Sets up one incident of each kind, so that a demo has them to show in its first seconds. */
  private void stageOpening(List<Lane> aisles) {
    addVehicle(Kind.ROBOT, aisles.get(0), 16).load(9);
    addVehicle(Kind.FORKLIFT, aisles.get(0), 5).brakeLate(Incidents.BUMP);

    addVehicle(Kind.ROBOT, aisles.get(1), 12).load(6);
    addVehicle(Kind.ROBOT, aisles.get(1), 7).brakeLate(0.15);

    addVehicle(Kind.ROBOT, aisles.get(2), 3).driftToRacks(0.2);

    int row = random.nextInt(floor.rows);
    addVehicle(Kind.ROBOT, floor.crossing(row, 1, false).lane, 2.6);
    addPerson(row, 1, false, 2).stepOutAtNextStreet(0.2);
  }

  private void spreadVehicles(int count, Random shuffler) {
    List<Place> places = new ArrayList<>();
    for (Lane lane : floor.aisles) {
      for (double along = 3;
          lane.trips.isEmpty() && along < lane.length - 4;
          along += STARTING_SPACING) {
        places.add(new Place(lane, along + random.nextDouble(0.5)));
      }
    }
    floor.streets.stream()
        .filter(lane -> lane.trips.isEmpty())
        .forEach(lane -> places.add(new Place(lane, 3)));
    Collections.shuffle(places, shuffler);
    List<Place> chosen = places.subList(0, count);
    chosen.sort(Comparator.comparingDouble(Place::along).reversed());
    for (Place place : chosen) {
      addVehicle(
              random.nextDouble() < FORKLIFTS_AMONG_VEHICLES ? Kind.FORKLIFT : Kind.ROBOT,
              place.lane(),
              place.along())
          .plan();
    }
  }

  private Vehicle addVehicle(Kind kind, Lane lane, double along) {
    Vehicle vehicle =
        new Vehicle(kind, kind == Kind.ROBOT ? ++robots : ++forklifts, lane, along, random);
    bodies.add(vehicle);
    return vehicle;
  }

  private Person addPerson(int row, int column, boolean eastwards, double toGo) {
    Person person = new Person(++people, floor, row, column, eastwards, toGo, random);
    bodies.add(person);
    return person;
  }
}
