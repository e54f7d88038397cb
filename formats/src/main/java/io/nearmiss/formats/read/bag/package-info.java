/** Reads poses from ROS 2 bags, in MCAP or SQLite. */
package io.nearmiss.formats.read.bag;
