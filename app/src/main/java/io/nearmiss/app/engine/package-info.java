/** A Flink inside this process, for replays and for the embedded monitor. */
package io.nearmiss.app.engine;
