/** Looks up past incidents, and the poses behind them, in the topics. */
package io.nearmiss.app.history;
