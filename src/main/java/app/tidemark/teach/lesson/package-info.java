/** Lessons: their file format, what their steps do on the playground, and the check of what each step claims. */
@NullMarked
package app.tidemark.teach.lesson;

import org.jspecify.annotations.NullMarked;
