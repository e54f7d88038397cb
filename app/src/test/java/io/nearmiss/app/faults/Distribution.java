package io.nearmiss.app.faults;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The jars that a Flink distribution is made of, picked from this test's class path. */
final class Distribution {
  static final Path JOB_JAR =
      Path.of(System.getProperty("nearmiss.root"), "job", "target", "nearmiss-job.jar");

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
    return named(LIB).toList();
  }

  static Path prometheusPlugin() {
    return Path.of(named(PROMETHEUS).findFirst().orElseThrow());
  }

  /** No part of a distribution: each job brings its own. */
  static Path kafkaConnector() {
    return Path.of(named(KAFKA).findFirst().orElseThrow());
  }

  private static Stream<String> named(Pattern name) {
    return Jvm.ownClassPath().stream()
        .filter(entry -> name.matcher(Path.of(entry).getFileName().toString()).matches());
  }
}
