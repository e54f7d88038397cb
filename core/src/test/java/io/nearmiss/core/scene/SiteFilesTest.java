package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.SceneTest.BALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.core.binary.Packer;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.core.volume.Prism;
import io.nearmiss.geometry.Vector3;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files that a scene names: maps, GeoJSON and other scenes. */
class SiteFilesTest {
  private static final String MAP = "image: plan.pgm\nresolution: 0.5\norigin: [10, 20, 0]\n";
  private static final String WALLS = BALL + "obstacles: {walls: {ros_map: maps/plan.yaml}}\n";

  /** Black, mid-grey and white above; ROS's unknown, white and dark grey below. */
  private static final int[] GREYS = {0, 100, 255, 205, 254, 80};

  private static final String TOWN =
      BALL + "origin: {lat: 0, lon: 10}\nobstacles: {town: {geojson: town.geojson, top: 20}}\n";

  /** On the equator, 111.3 m to the east and 221.1 m to the north. */
  private static final String BLOCK =
      "[[10, 0], [10.001, 0], [10.001, 0.002], [10, 0.002], [10, 0]]";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''|#.....",
        "occupied_thresh: 0.6|##...#",
        "negate: 1|..###.",
        "negate: true|..###.",
        "mode: raw|.#...#"
      })
  void aMapsCellsAreThoseThatRosCallsOccupied(String setting, String cells) throws IOException {
    writePgm();
    write("maps/plan.yaml", MAP + setting + (setting.isEmpty() ? "occupied_thresh: 0.7" : ""));
    assertThat(cells(read(WALLS))).isEqualTo(cells);
  }

  @ParameterizedTest
  @ValueSource(
      ints = {
        BufferedImage.TYPE_BYTE_GRAY,
        BufferedImage.TYPE_USHORT_GRAY,
        BufferedImage.TYPE_INT_RGB,
        BufferedImage.TYPE_INT_ARGB
      })
  void aPngReadsLikeItsPgm(int type) throws IOException {
    BufferedImage image = new BufferedImage(3, 2, type);
    for (int i = 0; i < GREYS.length; i++) {
      int grey = GREYS[i] * (type == BufferedImage.TYPE_USHORT_GRAY ? 257 : 1);
      image.getRaster().setPixel(i % 3, i / 3, new int[] {grey, grey, grey, 255});
    }
    write("maps/plan.yaml", MAP.replace("pgm", "png"));
    ImageIO.write(image, "png", folder.resolve("maps/plan.png").toFile());
    assertThat(cells(read(WALLS))).isEqualTo("#....#");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      P5 3 2 255 abcde        | plan.pgm: the image is damaged or cut short
      P2 3 2 255 0 0 0 0 0    | plan.pgm: the image is damaged or cut short
      P5 9000 9000 255 a      | 9,000 by 9,000 pixels, and the limit is 64,000,000
      P2 1 1 255 254          | plan.yaml, line 1: image: no cell is occupied
      <html>                  | plan.pgm: not a PGM, PNG
      """)
  void aBadImageIsRefused(String image, String message) throws IOException {
    write("maps/plan.yaml", MAP);
    write("maps/plan.pgm", image);
    assertRefused(WALLS, message);
  }

  @Test
  void aMapsMistypedKeyIsPointedOut() throws IOException {
    writePgm();
    write("maps/plan.yaml", MAP + "saved_by: slam\nNegate: 1");
    assertThat(read(WALLS).warnings())
        .singleElement()
        .asString()
        .contains("line 5", "did you mean 'negate'?");
  }

  @Test
  void aMissingFileIsRefusedWhereItIsNamedAndIsStillWatched() throws IOException {
    assertRefused(WALLS, "scene.yaml, line 3: obstacles.walls.ros_map: cannot read ");
    write("maps/plan.yaml", MAP);
    SceneSource source = SceneSource.read(folder.resolve("scene.yaml"));
    assertThatThrownBy(source::parse)
        .hasMessageContainingAll("plan.yaml, line 1: image: ", "no such file");
    assertThat(source.files())
        .map(folder::relativize)
        .containsExactly(
            Path.of("scene.yaml"), Path.of("maps/plan.yaml"), Path.of("maps/plan.pgm"));
  }

  @Test
  void eachFeatureIsAnObstacleOfItsOwnHeight() throws IOException {
    write(
        "town.geojson",
        collection(
            feature("\"name\": \"Dom\", \"height\": \"112 m\"", BLOCK),
            feature("\"name\": \"Dom\", \"height\": null", BLOCK),
            feature("\"height\": NaN", BLOCK)));
    List<Obstacle> town = read(TOWN).obstacles();
    assertThat(town).extracting(Obstacle::id).containsExactly("town/Dom", "town/Dom#1", "town/2");
    assertThat(town)
        .extracting(each -> each.volume().bounds().maxZ())
        .containsExactly(112.0, 20.0, 20.0);
    assertThat(town.get(0).volume().bounds().maxX()).isCloseTo(111.319, within(1e-3));
    assertThat(town.get(0).volume().bounds().maxY()).isCloseTo(221.149, within(1e-3));
  }

  @Test
  void whatHasNoAreaIsNotDroppedInSilence() throws IOException {
    String line = "{\"type\": \"LineString\", \"coordinates\": " + BLOCK + "}";
    write("town.geojson", collection(feature("", BLOCK), line));
    assertThat(read(TOWN).warnings())
        .singleElement()
        .asString()
        .contains("town.geojson, line 3", "not watched");
    write("town.geojson", line);
    assertRefused(TOWN, "nothing would be watched");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      [[10, 0], [10.002, 0.002], [10.002, 0], [10, 0.002]] | crosses or touches itself, or a hole near lat 0.0010000, lon 10.0010000
      [[0, 10], [0, 10.001], [0.002, 10.001]]              | are latitude and longitude swapped?
      [[136000, 455000], [136010, 455000], [136010, 455010]] | in degrees of WGS 84
      [[10, 0], [10.001, 0], [10, 0]]                      | fewer than 3 different points
      [[10, 0], [10.001, 0],, [10, 0.002]]                 | not valid JSON
      """)
  void aBadPolygonIsRefusedWithItsLine(String ring, String message) throws IOException {
    write("town.geojson", collection(feature("", BLOCK), feature("", ring)));
    assertRefused(TOWN, "town.geojson, line 3: ", message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      shape: {type: prism, top: 1, outline: [[0, 0], [2, 2], [2, 0], [0, 2]]} | near [1.000, 1.000]
      shape: {type: prism, top: 1, outline: [[0, 0], [2, 0], [0, 2]], holes: [[[5, 5], [6, 5], [5, 6]]]} | a hole lies outside
      shape: {type: prism, top: 0, outline: [[0, 0], [2, 0], [0, 2]]} | must be above the bottom
      shape: {type: sphere, radius: 1, position: {lat: 1, lon: 2}} | need the scene to have an origin
      keep_in: true, shape: {type: sphere, radius: 1} | keep_in needs a prism
      keep_in: true, solid: true, shape: {type: box, size: [1, 1, 1]} | never solid
      ros_map: plan.png | name the map's YAML file
      ros_map: a.yaml, geojson: b.geojson | give only one
      """)
  void aBadObstacleIsRefusedWithItsLine(String entry, String message) {
    assertRefused(
        BALL + "obstacles: {o: {" + entry + "}}", "scene.yaml, line 3: obstacles.o", message);
  }

  @Test
  void aFileComesBeforeThoseThatItIncludes() throws IOException {
    write(
        "fleet/models.yaml",
        "include: [../scene.yaml, rules.yaml]\nhysteresis: 0.3\nmax_crowd: 9\n" + BALL);
    write("fleet/rules.yaml", "rules: [{between: [ball, ball], near: 2}]");
    Scene scene =
        read(
            "include: fleet/models.yaml\nhysteresis: 0.2\nrules: [{between: [ball, ball], slower_than: 1, near: 1}]");
    assertThat(scene.hysteresis()).isEqualTo(0.2);
    assertThat(scene.maxCrowd()).isEqualTo(9);
    assertThat(scene.rules())
        .extracting(rule -> rule.near().horizontal())
        .containsExactly(1.0, 2.0);
    assertRefused(
        "include: fleet/models.yaml\n" + BALL, "models.yaml, line 5: ", "'ball' is given twice");
  }

  @Test
  void theStoredFormHoldsAllThatTheFilesDid() throws IOException {
    writePgm();
    write("maps/plan.yaml", MAP);
    Scene scene = read(WALLS);
    Scene restored = stored(scene);
    assertThat(stored(read(WALLS))).as("decoded once").isSameAs(restored);
    assertThat(cells(restored)).isEqualTo("#....#");
    assertThat(restored.meansTheSameAs(scene)).isTrue();
    for (String more : List.of("solid: false", "keep_in: true", "top: 3", "bottom: 1")) {
      assertThat(read(WALLS.replace("ros_map", more + ", ros_map")).meansTheSameAs(scene))
          .as(more)
          .isFalse();
    }
    write("maps/plan.pgm", "P2 3 2 255 0 0 255 255 255 0");
    assertThat(read(WALLS).meansTheSameAs(scene)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "'', 'default max_speed of 100 m/s its stopping distance is 2,500 m'",
    "'max_speed: 3,', ''"
  })
  void aStoppingDistanceThatNobodyChoseIsPointedOut(String speed, String warning)
      throws IOException {
    Scene scene =
        read("models: {amr: {deceleration: 2, " + speed + " shape: {type: sphere, radius: 1}}}");
    assertThat(scene.warnings())
        .hasSize(warning.isEmpty() ? 0 : 1)
        .allMatch(each -> each.contains(warning));
  }

  private static Scene stored(Scene scene) {
    Packer<Scene> packer = new Packer<>(SerializedScene::write, SerializedScene::read);
    return packer.unpack(packer.pack(scene), 0);
  }

  /** The six cells in the image's order, with # for one that the obstacle fills. */
  private static String cells(Scene scene) {
    Prism walls = (Prism) scene.obstacles().get(0).volume();
    return IntStream.range(0, 6)
        .mapToObj(i -> new Vector3(10.25 + i % 3 * 0.5, i < 3 ? 20.75 : 20.25, 1))
        .map(centre -> walls.holds(centre, 0) ? "#" : ".")
        .collect(Collectors.joining());
  }

  private void writePgm() throws IOException {
    write(
        "maps/plan.pgm",
        "P5\n# CREATOR: map_saver\n3 2\n255\n" + new String(GREYS, 0, GREYS.length));
  }

  private static String collection(String... features) {
    return "{\"type\": \"FeatureCollection\", \"features\": [\n"
        + String.join(",\n", features)
        + "]}";
  }

  private static String feature(String properties, String ring) {
    return "{\"type\": \"Feature\", \"properties\": {%s}, \"geometry\": {\"type\": \"Polygon\", \"coordinates\": [%s]}}"
        .formatted(properties, ring);
  }

  private void assertRefused(String scene, String... words) {
    assertThatThrownBy(() -> read(scene))
        .isInstanceOf(UnusableInputException.class)
        .hasMessageContainingAll(words);
  }

  private Scene read(String scene) throws IOException {
    return SceneSource.read(write("scene.yaml", scene)).parse();
  }

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text, StandardCharsets.ISO_8859_1);
  }
}
