/** The monitor's records as plain JSON. */
package io.nearmiss.formats.json;
