package io.nearmiss.app.dashboard;

import io.nearmiss.app.incident.Forecast;
import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.incident.Step;
import io.nearmiss.schemas.EndReason;
import io.nearmiss.schemas.EventType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An encounter as the page reads it. The Encounter type in api.js describes the fields.
 *
 * @param steps null in a list of encounters, which does not show them
 */
record EncounterView(
    String id,
    String site,
    String a,
    String b,
    String classA,
    String classB,
    boolean open,
    String outcome,
    String label,
    boolean held,
    double started,
    double closest,
    double keyMoment,
    double lastAlert,
    @Nullable Double ended,
    @Nullable EndReason reason,
    double distance,
    @Nullable Double uncertainty,
    List<Double> point,
    @Nullable List<Double> degrees,
    int contacts,
    StepView decisive,
    @Nullable ForecastView forecast,
    @Nullable List<StepView> steps) {

  record StepView(
      int seq,
      EventType type,
      double time,
      double distance,
      double threshold,
      @Nullable Double thresholdVertical,
      double closingSpeed,
      List<Double> heights,
      @Nullable EndReason reason) {
    static StepView of(Step step) {
      return new StepView(
          step.seq(),
          step.type(),
          Json.seconds(step.time()),
          step.distance(),
          step.threshold(),
          step.thresholdVertical(),
          step.closingSpeed(),
          List.of(step.heightA(), step.heightB()),
          step.reason());
    }
  }

  record ForecastView(
      @Nullable Double timeToContact,
      @Nullable List<Double> place,
      double leastTimeToContact,
      boolean cameTrue) {

    static @Nullable ForecastView of(@Nullable Forecast forecast) {
      return forecast == null
          ? null
          : new ForecastView(
              forecast.timeToContact(),
              forecast.place() == null ? null : Json.point(forecast.place()),
              forecast.leastTimeToContact(),
              forecast.cameTrue());
    }
  }

  static EncounterView brief(KnownEncounter encounter) {
    return of(encounter, null);
  }

  static EncounterView whole(KnownEncounter encounter) {
    return of(encounter, encounter.incident().steps().stream().map(StepView::of).toList());
  }

  private static EncounterView of(KnownEncounter encounter, @Nullable List<StepView> steps) {
    Incident incident = encounter.incident();
    Step ending = incident.ending();
    Double lat = incident.closest().lat();
    Double lon = incident.closest().lon();
    return new EncounterView(
        incident.id(),
        incident.site(),
        incident.a(),
        incident.b(),
        incident.classA(),
        incident.classB(),
        encounter.isOpen(),
        incident.outcome().key(),
        incident.label(),
        incident.held(),
        Json.seconds(incident.start()),
        Json.seconds(incident.closest().time()),
        Json.seconds(incident.keyMoment()),
        Json.seconds(incident.lastAlert()),
        ending == null ? null : Json.seconds(ending.time()),
        ending == null ? null : ending.reason(),
        Json.metres(incident.closest().distance()),
        incident.closest().uncertainty(),
        Json.point(incident.closest().point()),
        lat == null || lon == null ? null : List.of(lat, lon),
        incident.contacts(),
        StepView.of(incident.decisive()),
        ForecastView.of(incident.forecast()),
        steps);
  }
}
