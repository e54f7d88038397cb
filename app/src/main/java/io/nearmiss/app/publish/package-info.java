/** The {@code publish} command, which sends a recording to the pose topic. */
package io.nearmiss.app.publish;
