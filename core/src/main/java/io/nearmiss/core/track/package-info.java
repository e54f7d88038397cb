/**
 * The first stage: turns each body's poses into sweeps of steady motion, and says when it is
 * unwatched.
 */
package io.nearmiss.core.track;
