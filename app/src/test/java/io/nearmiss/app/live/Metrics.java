package io.nearmiss.app.live;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What Prometheus would scrape from a {@code run}. */
record Metrics(String address) {
  /** From what the command said on starting. */
  static Metrics of(String said) {
    Matcher address = Pattern.compile("http://127\\.0\\.0\\.1:\\d+/metrics").matcher(said);
    if (!address.find()) {
      throw new AssertionError("no address in: " + said);
    }
    return new Metrics(address.group());
  }

  static String fetch(String address) {
    try (InputStream page = URI.create(address).toURL().openStream()) {
      return new String(page.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The sum of a nearmiss metric's series that hold {@code label}; there must be one. */
  double sum(String name, String label) {
    String start = "flink_taskmanager_job_task_operator_nearmiss_" + name + "{";
    List<String> series =
        fetch(address)
            .lines()
            .filter(line -> line.startsWith(start) && line.contains(label))
            .toList();
    if (series.isEmpty()) {
      throw new AssertionError("no series " + start + label);
    }
    return series.stream()
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
        .sum();
  }

  double sum(String name) {
    return sum(name, "");
  }
}
