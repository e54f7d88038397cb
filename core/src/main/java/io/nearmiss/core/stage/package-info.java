/** Wires the three stages to their keyed state and timers, for Flink and for a plain loop alike. */
package io.nearmiss.core.stage;
