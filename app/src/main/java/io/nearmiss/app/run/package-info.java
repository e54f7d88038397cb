/** The {@code run} command, which starts the live monitor. */
package io.nearmiss.app.run;
