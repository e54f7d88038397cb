/** The compact bytes in which values pass between stages and are kept in saved state. */
package io.nearmiss.core.binary;
