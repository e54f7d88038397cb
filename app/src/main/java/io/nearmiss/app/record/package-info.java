/** The {@code record} command, which keeps live poses in a file that can be replayed. */
package io.nearmiss.app.record;
