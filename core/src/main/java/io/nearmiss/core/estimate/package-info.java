/** Estimates where a body is, and how it moves, from noisy positions. */
package io.nearmiss.core.estimate;
