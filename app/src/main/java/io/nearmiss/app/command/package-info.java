/** The flags, exit statuses and helpers that several commands share. */
package io.nearmiss.app.command;
