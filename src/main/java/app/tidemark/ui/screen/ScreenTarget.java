package app.tidemark.ui.screen;

import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.teach.lesson.StepFile;
import java.util.Optional;

/**
 * What a screen is asked to show. Each screen uses the parts that apply to it.
 *
 * @param highlight text whose lines are highlighted in the file or the code, or ""
 */
public record ScreenTarget(VersionRange versions, ViewKind view, Optional<StepFile> file, String highlight) {}
