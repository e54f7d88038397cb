/** Which scene holds at which event time, so that a scene can change while the monitor runs. */
package io.nearmiss.core.era;
