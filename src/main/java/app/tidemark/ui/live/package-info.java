/** The Live screen: a tail's controls and sliders, its charts and forecast, and the arriving rows. */
@NullMarked
package app.tidemark.ui.live;

import org.jspecify.annotations.NullMarked;
