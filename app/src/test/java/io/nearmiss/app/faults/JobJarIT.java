package io.nearmiss.app.faults;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.job.live.JobMain;
import java.io.IOException;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is, and is not, in the jar for {@code flink run}. */
class JobJarIT {
  private static Set<String> classes;

  @BeforeAll
  static void listClasses() throws IOException {
    classes = classesIn(Distribution.JOB_JAR.toString());
  }

  @Test
  void namesItsMainClass() throws IOException {
    try (JarFile jar = new JarFile(Distribution.JOB_JAR.toFile())) {
      assertThat(jar.getManifest().getMainAttributes().getValue(Attributes.Name.MAIN_CLASS))
          .isEqualTo(JobMain.class.getName());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "io/nearmiss/geometry/",
        "io/nearmiss/schemas/",
        "io/nearmiss/core/",
        "io/nearmiss/formats/",
        "io/nearmiss/job/",
        "org/apache/avro/",
        "org/apache/kafka/clients/",
        "org/apache/flink/connector/kafka/"
      })
  void carriesWhatOnlyItCanBring(String prefix) throws IOException {
    assertThat(classes).anyMatch(name -> name.startsWith(prefix));
    for (String jar : Distribution.classPath()) {
      assertThat(classesIn(jar)).as(jar).noneMatch(name -> name.startsWith(prefix));
    }
  }

  @Test
  void carriesNothingOfFlinkButTheKafkaConnector() throws IOException {
    Set<String> connector = classesIn(Distribution.kafkaConnector().toString());
    assertThat(
            classes.stream()
                .filter(name -> name.startsWith("org/apache/flink/") && !connector.contains(name)))
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kafka/",
        "scala/",
        "org/apache/kafka/controller/",
        "org/apache/kafka/raft/",
        "io/javalin/",
        "org/eclipse/jetty/",
        "io/nearmiss/app/",
        "org/slf4j/",
        "org/apache/logging/"
      })
  void carriesNoBrokerWebServerOrLogger(String prefix) {
    assertThat(classes.stream().filter(name -> name.startsWith(prefix))).isEmpty();
  }

  private static Set<String> classesIn(String path) throws IOException {
    try (JarFile jar = new JarFile(path)) {
      return jar.stream()
          .map(JarEntry::getName)
          .filter(name -> name.endsWith(".class"))
          .collect(toSet());
    }
  }
}
