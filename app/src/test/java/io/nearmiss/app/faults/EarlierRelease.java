package io.nearmiss.app.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nearmiss.formats.json.RecordJson;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;

/** A built checkout of an earlier release, as {@code .ci/earlier-release} makes it. */
record EarlierRelease(Path home) {
  static final String PROPERTY = "nearmiss.earlier";

  static EarlierRelease given() {
    return new EarlierRelease(Path.of(System.getProperty(PROPERTY)));
  }

  /** Starts one of its commands, with none of this code on the class path. */
  Jvm start(Path folder, String command, List<String> options) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("io.nearmiss.app.cli.Main", command));
    arguments.addAll(options);
    String jar = home.resolve("app/target/nearmiss-app.jar").toString();
    return new Jvm(folder, List.of(jar, libraries()), Map.of(), arguments);
  }

  /** Runs a command that must succeed. */
  void run(Path folder, String command, Object... options) throws IOException {
    try (Jvm jvm = start(folder, command, Stream.of(options).map(String::valueOf).toList())) {
      assertThat(jvm.awaitExit()).withFailMessage(jvm::output).isZero();
    }
  }

  String geometryJar() throws IOException {
    return Stream.of(libraries().split(File.pathSeparator))
        .filter(jar -> jar.contains("nearmiss-geometry"))
        .findFirst()
        .orElseThrow();
  }

  /** What a reader with this release's schema can know of a record. */
  JsonNode viewOf(SpecificRecord record) throws IOException {
    Path file = home.resolve("schemas/src/main/avro/" + record.getSchema().getName() + ".avsc");
    Schema schema = new Schema.Parser().parse(file.toFile());
    ObjectNode json = (ObjectNode) new ObjectMapper().readTree(RecordJson.write(record));
    json.retain(schema.getFields().stream().map(Schema.Field::name).toList());
    if (!schema.getField("type").schema().hasEnumSymbol(json.get("type").asText())) {
      json.put("type", "UNKNOWN");
    }
    return json;
  }

  private String libraries() throws IOException {
    return Files.readString(home.resolve("app/target/classpath")).strip();
  }
}
