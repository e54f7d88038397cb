package io.nearmiss.core.scene;

import io.nearmiss.core.volume.Prism;
import io.nearmiss.core.volume.Volume;
import org.jspecify.annotations.Nullable;

/**
 * Something fixed that bodies are watched against.
 *
 * @param index its place in {@link Scene#obstacles()}
 * @param site null if it stands on every site
 * @param solid whether to touch it is a collision; otherwise it is a breach
 */
public record Obstacle(
    int index,
    String id,
    String className,
    @Nullable String site,
    Volume volume,
    double margin,
    boolean solid) {
  /** The scene's entry that it comes from. The polygons of one GeoJSON file share it. */
  public String entry() {
    int slash = id.indexOf('/');
    return slash >= 0 && volume instanceof Prism ? id.substring(0, slash) : id;
  }
}
