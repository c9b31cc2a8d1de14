package app.tidemark.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import app.tidemark.model.Problem;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Asserts on the errors that users see. */
public final class ErrorAssertions {
    private ErrorAssertions() {}

    public static Problem assertProblem(String key, ThrowingCallable action) {
        Problem problem = catchThrowableOfType(Problem.class, action);
        assertThat(problem).as("a problem " + key).isNotNull();
        assertThat(problem.key()).as(problem.inFull()).isEqualTo(key);
        assertThat(problem.inFull()).doesNotContainPattern("\\{\\d");
        return problem;
    }
}
