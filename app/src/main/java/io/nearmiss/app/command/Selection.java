package io.nearmiss.app.command;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.scene.Glob;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/**
 * The part of a recording or a topic that a command is to use. Times are microseconds since the
 * epoch.
 *
 * @param from the first time chosen, or {@link Long#MIN_VALUE}
 * @param to the last time chosen, or {@link Long#MAX_VALUE}
 * @param bodies the ids chosen; with none, all are
 * @param zone the zone in which people read times
 */
public record Selection(long from, long to, List<Glob> bodies, ZoneId zone) {
  public static final Selection ALL =
      new Selection(Long.MIN_VALUE, Long.MAX_VALUE, List.of(), ZoneOffset.UTC);

  public boolean hasTime(long time) {
    return from <= time && time <= to;
  }

  public boolean hasBody(String id) {
    for (Glob glob : bodies) {
      if (glob.matches(id)) {
        return true;
      }
    }
    return bodies.isEmpty();
  }

  /** A record whose time or body could not be read may belong to the selection, so it is kept. */
  public boolean has(Reading reading) {
    if (reading instanceof ReceivedPose pose) {
      return hasTime(pose.time()) && hasBody(pose.body());
    }
    Unusable fault = (Unusable) reading;
    return (fault.time() == null || hasTime(fault.time()))
        && (fault.body() == null || hasBody(fault.body()));
  }
}
