package io.nearmiss.core.scene;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.nearmiss.geometry.Transform;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A parsed scene. Immutable and thread-safe; {@link SceneSource#parse} makes one. */
public final class Scene implements Serializable {
  private static final long serialVersionUID = 1;

  /** All that a scene says. */
  record Contents(
      double hysteresis,
      int maxCrowd,
      List<Model> models,
      ModelMatcher matcher,
      List<Obstacle> obstacles,
      List<Zone> zones,
      List<Rule> rules,
      Map<String, SiteFrame> frames,
      ClockOffsets clockOffsets) {
    Contents {
      models = List.copyOf(models);
      obstacles = List.copyOf(obstacles);
      zones = List.copyOf(zones);
      rules = List.copyOf(rules);
      frames = Collections.unmodifiableMap(new TreeMap<>(frames));
    }
  }

  private final transient Contents contents;
  private final transient @Nullable GeoOrigin origin;
  private final transient List<String> warnings;
  private final transient Map<String, Model> modelsByName;
  private final transient Set<String> obstacleIds;

  /** Every pose's id is looked up among the obstacles', and these few bits stay in the cache. */
  private final transient BitSet obstacleHashes = new BitSet();

  /** Made once, since every checkpoint holds it. */
  private transient @Nullable SerializedScene serialized;

  Scene(Contents contents, @Nullable GeoOrigin origin, List<String> warnings) {
    this.contents = contents;
    this.origin = origin;
    this.warnings = List.copyOf(warnings);
    modelsByName = contents.models().stream().collect(toMap(Model::name, model -> model));
    obstacleIds = contents.obstacles().stream().map(Obstacle::id).collect(toSet());
    obstacleIds.forEach(id -> obstacleHashes.set((char) id.hashCode()));
  }

  Scene withFallbackOrigin(@Nullable GeoOrigin fallback) {
    return origin != null || fallback == null ? this : new Scene(contents, fallback, warnings);
  }

  Contents contents() {
    return contents;
  }

  /** How many bodies may be around one body before pairs among them go unchecked. */
  public int maxCrowd() {
    return contents.maxCrowd();
  }

  public double hysteresis() {
    return contents.hysteresis();
  }

  public List<Model> models() {
    return contents.models();
  }

  public List<Obstacle> obstacles() {
    return contents.obstacles();
  }

  public List<Zone> zones() {
    return contents.zones();
  }

  /** In order: the first whose conditions all hold wins. */
  public List<Rule> rules() {
    return contents.rules();
  }

  /**
   * The model so named or, if the name is empty, the first that matches the body's id. Where the
   * user gave no scene, a pose's model can only be its make, and is passed over.
   */
  public @Nullable Model modelFor(String body, String modelName) {
    boolean byId =
        modelName.isEmpty()
            || (modelsByName.size() == 1 && modelsByName.containsKey(SceneSource.SPHERE_MODEL));
    return byId ? contents.matcher().find(body) : modelsByName.get(modelName);
  }

  /** The globs of a model's {@code match}. */
  public List<String> globsOf(Model model) {
    return contents.matcher().matches().stream()
        .filter(match -> match.model().index() == model.index())
        .map(ModelMatcher.Match::pattern)
        .toList();
  }

  /** The microseconds to add to the times of a body's poses. */
  public long clockOffset(String body) {
    return contents.clockOffsets().of(body);
  }

  public boolean hasObstacle(String id) {
    return obstacleHashes.get((char) id.hashCode()) && obstacleIds.contains(id);
  }

  /** Where the poses of a site are moved to, or null if they stay. */
  @Nullable SiteFrame frame(String site) {
    return contents.frames().get(site);
  }

  /** The site on which the poses of a reported site are watched. */
  public String siteOf(String reportedSite) {
    SiteFrame frame = frame(reportedSite);
    return frame == null ? reportedSite : frame.site();
  }

  /** A reported pose in the coordinates of {@link #siteOf} its site. */
  public Transform place(String reportedSite, Transform pose) {
    SiteFrame frame = frame(reportedSite);
    return frame == null ? pose : frame.placement().compose(pose);
  }

  /** Whether another scene puts the poses of a reported site in the same place. */
  public boolean placesLike(Scene other, String reportedSite) {
    return Objects.equals(frame(reportedSite), other.frame(reportedSite));
  }

  /** The scene's own origin, or else the source's fallback. */
  public @Nullable GeoOrigin origin() {
    return origin;
  }

  /** Whether two scenes say the same, whatever their comments, layout and spelled-out defaults. */
  public boolean meansTheSameAs(Scene other) {
    return Arrays.equals(StoredScene.toBytes(this), StoredScene.toBytes(other));
  }

  /** What is allowed but is probably a mistake, each with its place. */
  public List<String> warnings() {
    return warnings;
  }

  synchronized SerializedScene serialized() {
    if (serialized == null) {
      serialized = SerializedScene.of(this);
    }
    return serialized;
  }

  synchronized void wasReadFrom(SerializedScene source) {
    serialized = source;
  }

  /** A scene travels to the workers in its stored form, so they need none of its files. */
  private Object writeReplace() {
    return serialized();
  }
}
