package io.nearmiss.app.excerpt;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.app.history.PoseHistory;
import io.nearmiss.app.history.StoredIncident;
import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.output.PoseOutput;
import io.nearmiss.app.report.EncounterPage;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Scene;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * The twenty seconds around an encounter, as a zip archive for someone outside. It holds the pair's
 * poses and a page about what happened, and no other body's.
 */
public final class Excerpt {
  private static final long HALF = 10_000_000;

  private final Incident incident;
  private final long moment;
  private final List<ReceivedPose> context;
  private final Scene scene;

  private Excerpt(Incident incident, long moment, List<ReceivedPose> context, Scene scene) {
    this.incident = incident;
    this.moment = moment;
    this.context = context;
    this.scene = scene;
  }

  /** Empty if Kafka no longer holds the poses. */
  public static Optional<Excerpt> around(
      long moment, StoredIncident stored, PoseHistory history, Scene scene) {
    // The page's plots reach further than the poses that are handed over.
    List<ReceivedPose> context = history.of(stored, moment - 2 * HALF, moment + 2 * HALF, Set.of());
    Excerpt excerpt = new Excerpt(stored.incident(), moment, context, scene);
    return excerpt.poses().isEmpty() ? Optional.empty() : Optional.of(excerpt);
  }

  /** Leaves the stream open. The page gives its times in the zone. */
  public void write(OutputStream out, ZoneId zone) throws IOException {
    ZipOutputStream zip = new ZipOutputStream(out, UTF_8);
    zip.putNextEntry(new ZipEntry("encounter.html"));
    zip.write(EncounterPage.of(incident, context, scene, zone).getBytes(UTF_8));
    zip.putNextEntry(new ZipEntry("poses.csv"));
    StringWriter csv = new StringWriter();
    try (PoseOutput poses = PoseOutput.open("-", new PrintWriter(csv))) {
      // As they were reported: the vendor's logs are on that clock, and a replay corrects it again.
      poses()
          .forEach(
              pose -> poses.write(pose.withTime(pose.time() - scene.clockOffset(pose.body()))));
      poses.commit();
    }
    zip.write(csv.toString().getBytes(UTF_8));
    zip.finish();
  }

  /** Each body's last pose before the start is included, since it may be standing there. */
  List<ReceivedPose> poses() {
    Map<String, ReceivedPose> before = new HashMap<>();
    context.stream()
        .filter(pose -> pose.time() <= moment - HALF)
        .forEach(pose -> before.put(pose.body(), pose));
    return context.stream()
        .filter(
            pose ->
                pose.time() > moment - HALF
                    ? pose.time() <= moment + HALF
                    : pose.equals(before.get(pose.body())))
        .toList();
  }
}
