/** A pose as it arrives, and the checks that need no other pose. */
package io.nearmiss.core.pose;
