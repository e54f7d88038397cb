package io.nearmiss.app.faults;

import io.nearmiss.app.live.Promise;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The jars of a Flink distribution: those in the folder that {@code -Dnearmiss.flink} names, or
 * else their like from this test's class path.
 */
final class Distribution {
  static final String HOME_PROPERTY = "nearmiss.flink";
  static final Path JOB_JAR =
      Path.of(
          System.getProperty(Promise.AGAINST, System.getProperty("nearmiss.root")),
          "job",
          "target",
          "nearmiss-job.jar");

  /** Flink's runtime and the libraries in flink-dist. SLF4J's own logger stands for Log4j. */
  private static final Pattern LIB =
      Pattern.compile(
          "(flink-(?!connector-kafka|metrics-prometheus|test-utils).*"
              + "|kryo|minlog|objenesis|reflectasm|javassist|async-profiler|jsr305"
              + "|commons-(cli|collections|compress|io|lang3|math3|text)"
              + "|lz4-java|snappy-java|snakeyaml-engine|slf4j-api|slf4j-simple)-\\d.*\\.jar");

  private static final Pattern PROMETHEUS = Pattern.compile("flink-metrics-prometheus-.*\\.jar");
  private static final Pattern KAFKA = Pattern.compile("flink-connector-kafka-.*\\.jar");

  private Distribution() {}

  static List<String> classPath() {
    return jars("lib", LIB).toList();
  }

  static Path prometheusPlugin() {
    return Path.of(jars("plugins/metrics-prometheus", PROMETHEUS).findFirst().orElseThrow());
  }

  /** No part of a distribution: each job brings its own. */
  static Path kafkaConnector() {
    return Path.of(named(KAFKA).findFirst().orElseThrow());
  }

  private static Stream<String> jars(String folder, Pattern standIns) {
    String home = System.getProperty(HOME_PROPERTY);
    if (home == null) {
      return named(standIns);
    }
    try (Stream<Path> jars = Files.list(Path.of(home, folder))) {
      // Flink's scripts put flink-dist last.
      return jars
          .map(Path::toString)
          .sorted(Comparator.comparing(jar -> jar.contains("flink-dist")))
          .toList()
          .stream();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Stream<String> named(Pattern name) {
    return Jvm.ownClassPath().stream()
        .filter(entry -> name.matcher(Path.of(entry).getFileName().toString()).matches());
  }
}
