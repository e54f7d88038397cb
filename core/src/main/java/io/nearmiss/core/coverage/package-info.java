/** The one account of what was not watched, and the checks that compare a body with its fleet. */
package io.nearmiss.core.coverage;
