package io.nearmiss.core.scene;

import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import org.jspecify.annotations.Nullable;

/**
 * A region that rules can be confined to.
 *
 * @param index its place in {@link Scene#zones()}
 * @param site null if it lies on every site
 */
public record Zone(
    int index, String name, @Nullable String site, Shape shape, Transform placement) {}
