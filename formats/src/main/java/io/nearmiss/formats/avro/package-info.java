/** Poses in Avro's binary form, whatever schema and framing they were written with. */
package io.nearmiss.formats.avro;
