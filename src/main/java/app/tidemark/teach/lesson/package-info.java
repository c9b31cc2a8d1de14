/** Lessons: their file format, their setup on the playground, and the checks of each step's expectations. */
@NullMarked
package app.tidemark.teach.lesson;

import org.jspecify.annotations.NullMarked;
