/** The {@code demo} command: the whole monitor, watching a simulated fleet. */
package io.nearmiss.app.demo;
