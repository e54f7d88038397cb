/** Runs the live job inside this process, and looks after it. */
package io.nearmiss.app.monitor;
