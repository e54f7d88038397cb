/** The {@code nearmiss} command itself: it picks a subcommand, and turns failures into messages. */
package io.nearmiss.app.cli;
