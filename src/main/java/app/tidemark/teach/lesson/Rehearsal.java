package app.tidemark.teach.lesson;

import app.tidemark.model.Cancellation;
import app.tidemark.model.Problem;
import app.tidemark.model.Syntax;
import app.tidemark.sql.SqlSession;
import app.tidemark.sql.Statement;
import app.tidemark.teach.Playground;
import java.util.List;
import java.util.stream.Stream;

/** Validates that a lesson's SQL touches only the playground, and sets the playground up for the lesson. */
public record Rehearsal(Playground playground, Lesson lesson) {
    /** Parses every statement and changes nothing. Throws a {@link Problem} with the line of the first error. */
    public void check(Cancellation cancellation) {
        SqlSession session = playground.session();
        lesson.scripts()
                .forEach(script -> withLine(script, () -> {
                    for (Statement statement : session.parse(script.atAnyTime(), cancellation)) {
                        statement.reachBeyond(session.names()).ifPresent(what -> {
                            throw Problem.usage("problem.lesson.outsidePlayground", what);
                        });
                    }
                }));
        Stream.concat(
                        lesson.setup().stream().limit(1),
                        lesson.steps().stream().filter(Step::anew).flatMap(step -> step.sql().stream()))
                .forEach(script -> withLine(script, () -> {
                    if (!session.parse(script.atAnyTime(), cancellation).get(0).creates(Playground.ORDERS)) {
                        throw Problem.usage("problem.lesson.create");
                    }
                }));
        lesson.steps().stream()
                .flatMap(step -> Stream.ofNullable(step.claims().get(Claim.HOLDS)))
                .forEach(script -> withLine(script, () -> {
                    List<Statement> statements = session.parse(script.atAnyTime(), cancellation);
                    if (statements.size() > 1 || statements.get(0).writes()) {
                        throw Problem.usage("problem.lesson.holds");
                    }
                }));
    }

    /** Deletes the playground, and recreates it in the lesson's initial state. */
    public void setUp(Cancellation cancellation) {
        if (lesson.setup().isEmpty()) {
            playground.reset(cancellation, share -> {});
            return;
        }
        startAnew(lesson.setup().get(0), cancellation);
        lesson.setup().stream()
                .skip(1)
                .forEach(script -> withLine(script, () -> playground.run(script.text(), cancellation)));
    }

    /** Deletes the playground, and runs a script whose first statement recreates it. */
    public void startAnew(Script script, Cancellation cancellation) {
        List<String> statements = Syntax.statements(script.text());
        playground.clear();
        withLine(script, () -> {
            playground.begin(statements.get(0), cancellation);
            statements.stream().skip(1).forEach(statement -> playground.run(statement, cancellation));
        });
    }

    private void withLine(Script script, Runnable work) {
        try {
            work.run();
        } catch (Problem problem) {
            throw Problem.of("problem.lesson.line", lesson.source(), script.line(), problem.what(), problem.nextStep());
        }
    }
}
