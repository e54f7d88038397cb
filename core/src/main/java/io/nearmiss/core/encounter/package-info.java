/** The third stage: puts a pair's spans in order, and walks through them to give events. */
package io.nearmiss.core.encounter;
