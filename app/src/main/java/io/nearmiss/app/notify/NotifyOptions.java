package io.nearmiss.app.notify;

import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.UnusableInputException;
import java.net.URI;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where alerts go, and which. */
public final class NotifyOptions {
  private static final Set<AlertType> CHOICES =
      EnumSet.complementOf(EnumSet.of(AlertType.MONITOR, AlertType.RECOVERED, AlertType.TEST));

  @Option(
      names = "--webhook-file",
      paramLabel = "FILE",
      description = "A file that holds the webhook's URL, which is a secret.")
  private @Nullable Path file;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "What the webhook takes: json (the default), slack or teams.")
  WebhookFormat format = WebhookFormat.JSON;

  @Option(
      names = "--alert-on",
      paramLabel = "TYPE",
      split = ",",
      description =
          "Any of collision, breach, possible_contact, unwatched, near_miss and warning."
              + " Default: collision,breach,unwatched. The monitor's own failures are always sent.")
  private List<String> types = List.of("collision", "breach", "unwatched");

  @Option(
      names = "--alert-class",
      paramLabel = "CLASS",
      split = ",",
      description = "Only the pairs that have one of these classes. Default: all.")
  List<String> classes = new ArrayList<>();

  @Option(
      names = "--cool-down",
      paramLabel = "DURATION",
      description = "How long further alerts of one type about one pair are gathered. Default: 1m.")
  Duration coolDown = Duration.ofMinutes(1);

  @Option(
      names = "--max-per-minute",
      paramLabel = "N",
      description =
          "Messages a minute, from 1 to 60. Past that, alerts go as digests. Default: 12.")
  int perMinute = 12;

  @Option(
      names = "--dashboard-url",
      paramLabel = "URL",
      description = "The dashboard as the alerts' readers reach it, for links.")
  private @Nullable String dashboardUrl;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "The zone of the times in alerts, such as Europe/Berlin. Default: UTC.")
  private String zone = "UTC";

  /** Whether a webhook was named. */
  public boolean isGiven() {
    return file != null;
  }

  /** Checks the flags and reads the file, before anything slow is started. */
  void check() {
    webhook();
    types();
    digest(null);
    if (perMinute < 1 || perMinute > 60) {
      throw new UnusableInputException("--max-per-minute must be from 1 to 60, not " + perMinute);
    }
  }

  /**
   * Checks the flags if a webhook was named. It refuses a class that the scene lacks, since a slip
   * there would silence every alert.
   */
  public void checkFor(Scene scene) {
    if (!isGiven()) {
      return;
    }
    check();
    Set<String> known = new TreeSet<>();
    scene.models().forEach(model -> known.add(model.className()));
    scene.obstacles().forEach(obstacle -> known.add(obstacle.className()));
    for (String name : classes) {
      if (!known.contains(name)) {
        throw new UnusableInputException(
            "--alert-class: the scene has no class '%s'; it has %s"
                .formatted(name, String.join(", ", known)));
      }
    }
  }

  Webhook webhook() {
    if (file == null) {
      throw new UnusableInputException("give --webhook-file, a file that holds the webhook's URL");
    }
    return new Webhook(file);
  }

  Set<AlertType> types() {
    Set<AlertType> chosen = EnumSet.noneOf(AlertType.class);
    for (String name : types) {
      String key = name.toLowerCase(Locale.ROOT).replace('-', '_');
      chosen.add(
          CHOICES.stream()
              .filter(type -> type.key().equals(key))
              .findAny()
              .orElseThrow(
                  () ->
                      new UnusableInputException(
                          "--alert-on: '%s' is not one of %s"
                              .formatted(name, CHOICES.stream().map(AlertType::key).toList()))));
    }
    return chosen;
  }

  /** Links lead to {@code --dashboard-url}, or else to {@code ownDashboard}. */
  Digest digest(@Nullable String ownDashboard) {
    String url = dashboardUrl == null ? ownDashboard : dashboardUrl;
    URI dashboard =
        url == null
            ? null
            : Webhook.webAddress(url)
                .filter(address -> address.getFragment() == null)
                .orElseThrow(
                    () ->
                        new UnusableInputException(
                            "--dashboard-url must look like https://HOST:PORT/"));
    try {
      return new Digest(ZoneId.of(zone), dashboard);
    } catch (DateTimeException e) {
      throw new UnusableInputException(
          "--time-zone "
              + zone
              + ": give a name such as Europe/Berlin, or an offset such as +02:00",
          e);
    }
  }
}
