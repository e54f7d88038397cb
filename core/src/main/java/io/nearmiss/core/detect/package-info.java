/** The second stage: finds the pairs of sweeps that may be near, and gives their spans. */
package io.nearmiss.core.detect;
