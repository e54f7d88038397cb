/** The {@code check} command: what a scene means, and how recordings fit it. */
package io.nearmiss.app.check;
