/** Writes events and poses as tables and files, and reads files of events back. */
package io.nearmiss.app.output;
