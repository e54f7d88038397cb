/** Seeded fleets for demos, examples and benchmarks. */
package io.nearmiss.app.simulate;
