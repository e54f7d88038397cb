/** Bounding boxes, and the indexes that find things by place. */
package io.nearmiss.core.space;
