/** What a replay found and what it could not see, for the terminal and as JSON. */
package io.nearmiss.app.summary;
