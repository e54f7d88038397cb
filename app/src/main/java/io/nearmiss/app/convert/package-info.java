/** The {@code convert} command, which writes any recording as plain poses. */
package io.nearmiss.app.convert;
