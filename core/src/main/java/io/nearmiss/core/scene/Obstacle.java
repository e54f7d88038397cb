package io.nearmiss.core.scene;

import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import org.jspecify.annotations.Nullable;

/**
 * Something fixed that bodies are watched against.
 *
 * @param index its place in {@link Scene#obstacles()}
 * @param site null if it stands on every site
 */
public record Obstacle(
    int index,
    String id,
    String className,
    @Nullable String site,
    Shape shape,
    Transform placement,
    double margin) {}
