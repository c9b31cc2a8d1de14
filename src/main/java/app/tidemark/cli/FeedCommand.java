package app.tidemark.cli;

import app.tidemark.edit.FeedSwitch;
import app.tidemark.edit.FeedSwitchPlan;
import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.log.TableLog;
import app.tidemark.text.UserInput;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints or switches the state of a table's feed. */
@Command(name = "feed")
final class FeedCommand extends Subcommand {

    @Parameters(index = "0", paramLabel = "TABLE", descriptionKey = "table")
    private String table = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "on|off", descriptionKey = "feed.state")
    private @Nullable String state;

    @Option(
            names = {"--yes", "-y"},
            descriptionKey = "feed.yes")
    private boolean yes;

    @Override
    public Integer call() {
        Optional<Boolean> wanted = Optional.ofNullable(state).map(FeedCommand::parse);
        TableLog log = openTable(table);
        wanted.ifPresent(on -> change(log, on));
        terminal().printResult(log.refresh().requireIntact().table().feedOn() ? "on" : "off");
        return ExitCode.OK;
    }

    private static boolean parse(String word) {
        return switch (UserInput.clean(word).toLowerCase(Locale.ROOT)) {
            case "on", "true" -> true;
            case "off", "false" -> false;
            default -> throw ErrorCode.FEED_INVALID_STATE.exception(word);
        };
    }

    private void change(TableLog log, boolean on) {
        context().engine().connections().allowWrites(log.location().path());
        FeedSwitch feed = new FeedSwitch(context().engine());
        FeedSwitchPlan plan = feed.plan(log, on);
        if (plan.isNoOp()) {
            terminal().printMessage(Text.of("cli.feed.already"));
            return;
        }
        (yes ? plan.confirmedConsequences() : plan.consequences()).forEach(terminal()::printMessage);
        if (!yes && !terminal().confirm(plan.question())) {
            throw ErrorCode.FEED_UNCONFIRMED.exception();
        }
        feed.apply(log, plan);
    }
}
