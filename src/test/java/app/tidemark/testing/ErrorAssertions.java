package app.tidemark.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import app.tidemark.error.TidemarkException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Asserts on the errors that users see. */
public final class ErrorAssertions {
    private ErrorAssertions() {}

    public static TidemarkException assertProblem(String key, ThrowingCallable action) {
        TidemarkException problem = catchThrowableOfType(TidemarkException.class, action);
        assertThat(problem).as("a problem " + key).isNotNull();
        assertThat(problem.code().messageKey()).as(problem.fullMessage()).isEqualTo(key);
        assertThat(problem.fullMessage()).doesNotContainPattern("\\{\\d");
        return problem;
    }
}
