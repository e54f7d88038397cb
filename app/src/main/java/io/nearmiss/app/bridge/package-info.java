/** Carries live poses from MQTT and MAVLink into the pose topic. */
package io.nearmiss.app.bridge;
