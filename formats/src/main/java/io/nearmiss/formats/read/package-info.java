/** Opens recordings of any format, and gives their poses in the order of time. */
package io.nearmiss.formats.read;
