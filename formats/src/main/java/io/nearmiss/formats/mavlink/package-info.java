/** MAVLink 1 and 2, from a socket or a telemetry log: bytes to frames, and frames to poses. */
package io.nearmiss.formats.mavlink;
