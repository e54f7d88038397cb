/** The scene: which bodies and obstacles there are, and how close they may come. */
package io.nearmiss.core.scene;
