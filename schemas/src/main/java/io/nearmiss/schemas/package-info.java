/**
 * The records on the nearmiss topics: {@link io.nearmiss.schemas.Pose} in, and {@link
 * io.nearmiss.schemas.Event}, {@link io.nearmiss.schemas.Status} and {@link
 * io.nearmiss.schemas.Rejection} out. {@link io.nearmiss.schemas.WireFormat} turns them into Kafka
 * values and back.
 *
 * <p>Make a record with its {@code newBuilder()}. The constructor with no arguments leaves out the
 * schema's defaults, and the one with all arguments changes whenever a release adds a field.
 *
 * <p>A later release may add fields and enum constants. A constant that this release does not know
 * is read as {@code UNKNOWN}.
 */
package io.nearmiss.schemas;
