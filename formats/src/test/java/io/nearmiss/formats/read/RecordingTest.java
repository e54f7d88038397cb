package io.nearmiss.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.GeoOrigin;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.read.Inputs.Result;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordingTest {
  private static final String A = "{\"time\":1,\"body\":\"a\",\"x\":1,\"y\":2}";
  private static final String B = "{\"time\":2,\"body\":\"b\",\"x\":3,\"y\":4}";
  private static final List<String> PLACES =
      List.of("1000000 a 1.000 2.000", "2000000 b 3.000 4.000");

  @TempDir Path folder;
  private Inputs inputs;

  @BeforeEach
  void makeFolder() {
    inputs = new Inputs(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        A + "\n" + B,
        "\ufeff# log\r\n" + B + ",\r\n\r\n" + A + "\r\n",
        "[" + A + "," + B + "]",
        "\ufeff[\n" + A + ",\n" + B + ",\n]\n",
        "[" + A + "]\n[" + B + "]\n",
        "{\n \"time\": 1,\n \"body\": \"a\", \"x\": 1, \"y\": 2\n}\n" + B
      })
  void readsJsonInAnyLayoutAndGzipped(String json) throws IOException {
    assertThat(inputs.with("poses.json", json).read().places()).isEqualTo(PLACES);
    Result zipped = inputs.with("poses.json", Inputs.gzip(json.getBytes(UTF_8))).read();
    assertThat(zipped.places()).isEqualTo(PLACES);
    assertThat(zipped.faults()).isEmpty();
  }

  @Test
  void losesOnlyTheBadJsonLines() throws IOException {
    String nameless = "{\"time\":1,\"x\":1,\"y\":2}";
    Result result =
        inputs.with("p.jsonl", String.join("\n", "\"y\":2}", A, nameless, B, "{\"ti")).read();
    assertThat(result.places()).isEqualTo(PLACES);
    assertThat(result.faults()).map(fault -> fault.charAt(0)).containsExactly('1', '3', '5');
  }

  @Test
  void readsAnArrayUpToItsCutButNotPastASyntaxError() throws IOException {
    Result result = inputs.with("p.json", "[" + A + "," + B + ",{\"ti").read();
    assertThat(result.places()).isEqualTo(PLACES);
    assertThat(result.notes()).contains("warning: ", "cut short");
    inputs.with("p.json", "[" + A + ",\n{oops}," + B + "]");
    assertThatThrownBy(inputs::read).hasMessageContaining("p.json: line 2, column 2");
  }

  @Test
  void refusesOneVastObject() throws IOException {
    inputs.with("p.json", "{\"poses\":[\n" + (A + ",\n").repeat(40_000) + B + "]}");
    assertThatThrownBy(inputs::read).hasMessageContaining("over 1 MB");
  }

  @Test
  void neverMisreadsTheLastRowOfACutGzip() throws IOException {
    StringBuilder table = new StringBuilder("t,id,x,y\n");
    for (int i = 0; i < 300; i++) {
      table.append(i).append(",a,1,").append(1_000_000_000 + i * 7919).append('\n');
    }
    byte[] whole = Inputs.gzip(table.toString().getBytes(UTF_8));
    for (int length = whole.length / 2; length < whole.length / 2 + 8; length++) {
      Result result = inputs.with("p.csv.gz", Arrays.copyOf(whole, length)).read();
      assertThat(result.poses()).hasSizeGreaterThan(50).allMatch(pose -> pose.y() >= 1e9);
      assertThat(result.notes()).contains("cut short");
    }
  }

  @Test
  void readsAvroOfAnotherVersionAndWarnsOnlyIfItIsCut() throws IOException {
    byte[] whole = avro("Pose", "y");
    Result result = inputs.with("p.avro", Inputs.gzip(whole)).read();
    assertThat(result.places())
        .containsExactly("0 a 1.000 0.000", "1 a 1.000 1.000", "2 a 1.000 2.000");
    assertThat(result.poses().get(0).qw()).isEqualTo(1);
    assertThat(result.notes()).doesNotContain("warning");
    for (int cut = 1; cut < 34; cut += 3) {
      result = inputs.with("p.avro", Arrays.copyOf(whole, whole.length - cut)).read();
      assertThat(result.poses()).hasSize(2);
      assertThat(result.notes()).contains("cut short");
    }
  }

  @Test
  void refusesAvroOfOtherRecords() throws IOException {
    assertThatThrownBy(inputs.with("p.avro", avro("Event", "y"))::read)
        .hasMessageContaining("holds Event records");
    assertThatThrownBy(inputs.with("p.avro", avro("Pose", "north"))::read)
        .hasMessageEndingWith("Pose record in: y");
    assertThatThrownBy(inputs.with("p.avro", Arrays.copyOf(avro("Pose", "y"), 40))::read)
        .isInstanceOf(UnusableInputException.class)
        .hasMessageContaining("header");
  }

  @Test
  void readsAFolderWithAFileForEachBody() throws IOException {
    Result result =
        inputs
            .with("night/b.csv.gz", Inputs.gzip("y;x;t\n4;3;2\n".getBytes(UTF_8)))
            .with("a.jsonl", "{\"t\":1,\"x\":1,\"y\":2}")
            .with("scene.yaml", "models: {}")
            .with(".hidden.csv", "junk")
            .read();
    assertThat(result.places()).isEqualTo(PLACES);
    assertThat(result.notes()).contains("not read", "scene.yaml").doesNotContain("hidden");
  }

  @Test
  void warnsOfIdsThatClashAndKeepsThemApartIfAsked() throws IOException {
    String table = "t,id,x,y\n0,1,0,0\n1,1,5,5\n";
    inputs
        .with("cart/log.csv", table)
        .with("people/log.csv", "t,id,x,y\n0,1,9,0\n1,1,9,5\n")
        .with("crane.csv", "t,x,y\n2,0,0\n");
    assertThat(inputs.read().notes()).contains("warning: the id '1'", "--prefix-ids");
    Result apart = inputs.read("--prefix-ids");
    assertThat(apart.poses())
        .map(ReceivedPose::body)
        .containsExactly("cart/log/1", "people/log/1", "cart/log/1", "people/log/1", "crane");
    assertThat(apart.notes()).doesNotContain("warning");
  }

  @Test
  void takesTheMiddleOfTheDataAsItsOrigin() throws IOException {
    String table =
        "t,id,lat,lon,alt_ft\n0,a,0,0,0\n1,a,47.4,8.55,1000\n2,a,47.401,8.55,0\n3,a,91,0,0\n";
    Result result = inputs.with("p.csv", table).read();
    assertThat(result.origin()).isEqualTo(new GeoOrigin(47.4, 8.55, 0));
    assertThat(result.poses().get(0).z()).isCloseTo(304.8, within(1e-9));
    // A degree of latitude at 47.4 degrees is 111,179 m.
    assertThat(result.poses().get(1).y()).isCloseTo(111.179, within(0.001));
    assertThat(result.faults())
        .map(fault -> fault.substring(0, 9))
        .containsExactly("2: lat 0,", "5: lat 91");
  }

  @Test
  void sortsMoreThanItHoldsInMemory() throws IOException {
    Random random = new Random(4);
    StringBuilder table = new StringBuilder("time_us,body,x,y,z,qz,qw,site\nsoon,a,1,2,3,0,1,\n");
    List<String> expected = new ArrayList<>();
    List<int[]> rows = new ArrayList<>();
    for (int line = 3; line < 140_000; line++) {
      int[] row = {random.nextInt(50_000), line};
      rows.add(row);
      table.append(
          row[0] + ",b" + line % 900 + "," + line + ",-1," + line % 2 + ",2,3,s" + line % 3 + "\n");
    }
    rows.sort(Comparator.comparingInt(row -> row[0]));
    rows.forEach(
        row -> expected.add(row[0] + " b" + row[1] % 900 + " s" + row[1] % 3 + " " + row[1]));
    Result result = inputs.with("p.csv", table.toString()).read();
    assertThat(result.faults()).singleElement().asString().startsWith("2: time_us 'soon'");
    assertThat(
            result.poses().stream()
                .map(p -> p.time() + " " + p.body() + " " + p.site() + " " + p.source().position())
                .toList()
                .equals(expected))
        .as("every pose, in time order, with ties in input order")
        .isTrue();
    assertThat(result.poses())
        .allMatch(
            p ->
                p.x() == p.source().position()
                    && p.y() == -1
                    && p.z() == p.x() % 2
                    && p.qz() == 2
                    && p.qw() == 3);
  }

  @Test
  void keepsACopyOfStandardInputOnlyWhileItIsNeeded() {
    Path copy;
    try (InputFiles files =
        InputFiles.find(List.of("-"), new ByteArrayInputStream(A.getBytes(UTF_8)))) {
      copy = files.files().get(0).content();
      assertThat(copy).hasContent(A);
    }
    assertThat(copy).doesNotExist();
  }

  @Test
  void neverCrashesOnDamagedFiles() throws IOException {
    Random random = new Random(5);
    List<byte[]> samples =
        List.of(
            "Log\n# t [ms];id;x;y;yaw\n1;\"a\";1,5;2;0\n2025-03-01T14:30:00Z;b;3;4;1e0\n"
                .getBytes(UTF_8),
            "# time x y z qx qy qz qw\n1.5 1 2 3 0 0 0 1\n2.5 1 2 3 0 0 0 1\n".getBytes(UTF_8),
            (A + "\n" + B).getBytes(UTF_8),
            ("[" + A + ",\n" + B + "]").getBytes(UTF_8),
            Inputs.gzip(A.getBytes(UTF_8)),
            avro("Pose", "y"));
    int rounds = 300;
    int refused = 0;
    for (int i = 0; i < rounds; i++) {
      byte[] bytes = samples.get(i % samples.size()).clone();
      for (int damage = random.nextInt(3); damage >= 0; damage--) {
        bytes[random.nextInt(bytes.length)] =
            random.nextBoolean() ? (byte) random.nextInt() : bytes[random.nextInt(bytes.length)];
      }
      try {
        inputs.with("p.dat", bytes).read();
      } catch (UnusableInputException e) {
        assertThat(e).hasMessageContaining("p.dat: ");
        refused++;
      }
    }
    assertThat(refused).isBetween(rounds / 10, rounds * 9 / 10);
  }

  @Test
  void refusesToWriteOverAnInput() throws IOException {
    inputs.with("logs/p.jsonl", A).with("events.jsonl", "");
    InputOptions options = new InputOptions();
    options.files = List.of("-", folder.resolve("logs").toString());
    options.refuseAsOutput(folder.resolve("events.jsonl"));
    assertThatThrownBy(() -> options.refuseAsOutput(folder.resolve("logs/../logs/p.jsonl")))
        .hasMessageContaining("also an input");
  }

  @Test
  void namesAMissingFileAndAnEmptyFolder() throws IOException {
    assertThatThrownBy(inputs::read).hasMessageContaining("the folder holds no file");
    inputs.with("p.jsonl", A);
    assertThatThrownBy(() -> inputs.read("absent.csv")).hasMessage("absent.csv: no such file");
  }

  /** Three blocks of one pose, in a schema that lacks today's optional fields and has one more. */
  private static byte[] avro(String record, String y) throws IOException {
    Schema schema =
        SchemaBuilder.record(record)
            .namespace("org.example")
            .fields()
            .requiredLong("time")
            .requiredString("body")
            .requiredInt("battery")
            .requiredFloat("x")
            .requiredDouble(y)
            .endRecord();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var writer =
        new DataFileWriter<GenericRecord>(new GenericDatumWriter<>()).create(schema, bytes)) {
      for (long i = 0; i < 3; i++) {
        GenericRecord pose = new GenericData.Record(schema);
        List<Object> values = List.of(i, "a", 80, 1f, (double) i);
        schema.getFields().forEach(field -> pose.put(field.pos(), values.get(field.pos())));
        writer.append(pose);
        writer.sync();
      }
    }
    return bytes.toByteArray();
  }
}
