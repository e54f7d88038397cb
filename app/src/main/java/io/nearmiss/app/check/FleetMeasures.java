package io.nearmiss.app.check;

import static io.nearmiss.app.check.Figures.roughly;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.scene.Model;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.Counts;
import io.nearmiss.schemas.RejectionReason;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Which bodies of a recording take which model, and what their poses are like. */
final class FleetMeasures {
  private static final int ROWS_A_MODEL = 6;

  private final Scene scene;

  /** By the model's index, and then by body. */
  private final Map<Integer, SortedMap<String, BodyMeasures>> byModel = new TreeMap<>();

  private final Set<String> withoutModel = new TreeSet<>();

  FleetMeasures(Scene scene) {
    this.scene = scene;
  }

  /** Takes a reading that has been through admission. */
  void add(Reading reading) {
    if (reading instanceof ReceivedPose pose) {
      Model model = Objects.requireNonNull(scene.modelFor(pose.body(), pose.model()));
      byModel
          .computeIfAbsent(model.index(), index -> new TreeMap<>())
          .computeIfAbsent(pose.body(), id -> new BodyMeasures())
          .add(pose);
    } else if (reading instanceof Unusable bad && bad.reason() == RejectionReason.UNKNOWN_MODEL) {
      withoutModel.add(bad.body());
    }
  }

  List<String> lines() {
    Table bodies = new Table();
    Table settings = new Table();
    bodies.add("MODEL", "BODY", "POSES", "RATE", "JITTER", "TOP SPEED");
    byModel.forEach(
        (index, measured) -> {
          Model model = scene.models().get(index);
          List<String> ids = List.copyOf(measured.keySet());
          int alone = ids.size() <= ROWS_A_MODEL ? ids.size() : ROWS_A_MODEL - 1;
          ids.subList(0, alone).forEach(id -> addRow(bodies, model, id, List.of(measured.get(id))));
          if (alone < ids.size()) {
            addRow(
                bodies,
                model,
                Counts.count(ids.size() - alone) + " more",
                measured.tailMap(ids.get(alone)).values());
          }
          new Advice(model, measured).addTo(settings);
        });
    if (!withoutModel.isEmpty()) {
      bodies.add("none", Figures.some(List.copyOf(withoutModel)) + ": not watched");
    }
    List<String> advice = settings.under("Settings that these call for:").toList();
    return Stream.concat(bodies.under("Bodies:"), advice.stream()).toList();
  }

  private static void addRow(
      Table table, Model model, String name, Collection<BodyMeasures> bodies) {
    table.add(
        model.name(),
        name,
        Counts.count(bodies.stream().mapToLong(BodyMeasures::poses).sum()),
        range(bodies, body -> 1 / body.interval(0.5), " Hz"),
        range(bodies, body -> Math.rint(1e3 * body.jitter()) / 1e3, " m"),
        range(bodies, body -> Math.rint(1e2 * body.topSpeed()) / 1e2, " m/s"));
  }

  private static String range(
      Collection<BodyMeasures> bodies, ToDoubleFunction<BodyMeasures> measure, String unit) {
    DoubleSummaryStatistics values =
        bodies.stream().mapToDouble(measure).filter(Double::isFinite).summaryStatistics();
    if (values.getCount() == 0) {
      return "-";
    }
    String least = roughly(values.getMin());
    String most = roughly(values.getMax());
    return (least.equals(most) ? least : least + " to " + most) + unit;
  }
}
