package io.nearmiss.job.flow;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.stage.Format;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** The types of the streams that enter and leave the {@link Topology}. */
public final class FlowTypes {
  public static final TypeInformation<Reading> READING = new FormatType<>(Format.READING);
  public static final TypeInformation<ReceivedPose> POSE = new FormatType<>(Format.POSE);
  public static final TypeInformation<Event> EVENT = new FormatType<>(Format.EVENT);
  public static final TypeInformation<Status> STATUS = new FormatType<>(Format.STATUS);
  public static final TypeInformation<Rejection> REJECTION = new FormatType<>(Format.REJECTION);

  private FlowTypes() {}
}
