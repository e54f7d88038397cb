/** What a long-running command needs from its machine: ports, locks and signals. */
package io.nearmiss.app.host;
