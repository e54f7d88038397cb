/** The {@code events} command, which prints or saves what the monitor has published. */
package io.nearmiss.app.events;
