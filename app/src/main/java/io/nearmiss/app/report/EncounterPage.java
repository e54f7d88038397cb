package io.nearmiss.app.report;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.incident.Step;
import io.nearmiss.app.trace.PairTracer;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Scene;
import java.time.ZoneId;
import java.util.List;

/** A page about one encounter or warning, for someone who has no dashboard. */
public final class EncounterPage {
  private EncounterPage() {}

  /**
   * The page, with its plots if the poses take in the closest moment.
   *
   * @param poses the pair's admitted poses, in time order
   */
  public static String of(Incident incident, List<ReceivedPose> poses, Scene scene, ZoneId zone) {
    Period period = new Period(incident.start(), incident.end(), zone);
    Html plots = Html.NONE;
    if (!poses.isEmpty() && poses.get(poses.size() - 1).time() >= incident.closest().time()) {
      PairTracer tracer = EncounterPlots.tracer(incident, scene);
      poses.forEach(tracer::accept);
      plots = EncounterPlots.of(incident, tracer.finish(), new FloorPlan(scene));
    }
    return Document.of(
            Words.capital(incident.label()),
            period,
            Html.of(
                "The poses are in <code>poses.csv</code>, with times in seconds since 1970 UTC by each body’s own clock."),
            Html.of(
                """
                {}<section id='events'><h2>Events</h2><table><thead><tr><th>When</th><th>Event</th>
                <th class='number'>Distance</th><th class='number'>Threshold</th>
                <th class='number'>Closing</th></tr></thead><tbody>{}</tbody></table></section>""",
                WorstEncounters.card(0, incident, plots, period),
                Html.each(incident.steps(), step -> row(step, period))))
        .toString();
  }

  private static Html row(Step step, Period period) {
    return Html.of(
        """
        <tr><td>{}</td><th scope='row'>{}</th><td class='number'>{}</td><td class='number'>{}</td>
        <td class='number'>{}&nbsp;m/s</td></tr>""",
        period.moment(step.time()),
        Words.capital(Words.of(step.type())),
        Words.metres(step.distance()),
        Words.metres(step.threshold()),
        Words.number(step.closingSpeed(), 2));
  }
}
