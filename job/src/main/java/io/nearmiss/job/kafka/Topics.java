package io.nearmiss.job.kafka;

import io.nearmiss.core.text.UnusableInputException;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The names of one monitor's topics.
 *
 * @param poses the topics that it reads; publishers write to the first
 */
public record Topics(String prefix, List<String> poses) implements Serializable {
  static final String DEFAULT_PREFIX = "nearmiss.";
  private static final Pattern LEGAL = Pattern.compile("(?!\\.{1,2}$)[a-zA-Z0-9._-]{1,249}");

  public Topics {
    poses = poses.isEmpty() ? List.of(prefix + "poses") : poses.stream().distinct().toList();
    requireLegal(prefix + "rejected", "--topic-prefix");
    for (String topic : poses) {
      requireLegal(topic, "--pose-topic");
      if (List.of(prefix + "events", prefix + "status", prefix + "rejected").contains(topic)) {
        throw new UnusableInputException(
            "--pose-topic: '" + topic + "' is one of the monitor's own outputs");
      }
    }
  }

  public String events() {
    return prefix + "events";
  }

  public String status() {
    return prefix + "status";
  }

  public String rejected() {
    return prefix + "rejected";
  }

  private static void requireLegal(String topic, String option) {
    if (!LEGAL.matcher(topic).matches()) {
      throw new UnusableInputException(
          option
              + ": a topic's name is up to 249 of the letters a-z and A-Z, digits, '.', '_' and '-'");
    }
  }
}
