/** The {@code replay} command, which runs the monitor's own stages over recordings. */
package io.nearmiss.app.replay;
