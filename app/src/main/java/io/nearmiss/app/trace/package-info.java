/** Follows one pair's distance through time, for the {@code trace} command, plots and playback. */
package io.nearmiss.app.trace;
