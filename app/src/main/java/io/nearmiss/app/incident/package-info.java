/** Folds events into encounters and warnings, for everything that shows or counts them. */
package io.nearmiss.app.incident;
