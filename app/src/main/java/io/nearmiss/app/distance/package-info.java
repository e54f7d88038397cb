/** The {@code distance} command, which measures pairs of shapes given as JSON. */
package io.nearmiss.app.distance;
