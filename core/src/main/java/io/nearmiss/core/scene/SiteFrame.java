package io.nearmiss.core.scene;

import io.nearmiss.geometry.Transform;

/**
 * Where one site's coordinates lie on another: a pose becomes {@code placement.compose(pose)}.
 *
 * @param site the site at the end of any chain of frames, so a pose is moved only once
 */
record SiteFrame(String site, Transform placement) {}
