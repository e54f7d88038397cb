package io.nearmiss.core.scene;

import io.nearmiss.core.volume.Volume;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A region that rules can be confined to.
 *
 * @param index its place in {@link Scene#zones()}
 * @param site null if it lies on every site
 * @param volumes together they are the zone
 */
public record Zone(int index, String name, @Nullable String site, List<Volume> volumes) {}
