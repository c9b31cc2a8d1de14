package app.tidemark.edit;

import app.tidemark.i18n.Text;
import app.tidemark.model.Protocol;
import app.tidemark.model.TableDefinition;
import app.tidemark.storage.TableRef;
import app.tidemark.storage.remote.RemotePath;
import app.tidemark.text.UserInput;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** What switching the feed will do to one table. */
public record FeedSwitchPlan(TableRef table, boolean on, TableDefinition current, long nextVersion) {
    private static final long CHECKPOINT_INTERVAL = 10;

    public boolean isNoOp() {
        return current.feedOn() == on;
    }

    public boolean upgradesProtocol() {
        return on && !current.protocol().supportsFeed();
    }

    public String question() {
        return Text.of(on ? "feed.question.on" : "feed.question.off", table.name());
    }

    /** Describes each effect of the change in a sentence or two. */
    public List<String> consequences() {
        return consequences(RemotePath::writeWarning);
    }

    /** Like {@link #consequences()}, but for a confirmed change, so it may test how the server handles writes. */
    public List<String> confirmedConsequences() {
        return consequences(RemotePath::testedWriteWarning);
    }

    private List<String> consequences(Function<RemotePath, String> warning) {
        List<String> effects = new ArrayList<>();
        effects.add(Text.of("feed.plan.commit", nextVersion, String.valueOf(on)));
        if (upgradesProtocol()) {
            int writer = current.protocol().writerVersion();
            effects.add(
                    writer < Protocol.WRITER_WITH_FEATURES
                            ? Text.of("feed.plan.upgrade", writer)
                            : Text.of("feed.plan.feature"));
        } else {
            effects.add(Text.of(on ? "feed.plan.sameProtocol" : "feed.plan.protocolStays"));
        }
        effects.add(on ? Text.of("feed.plan.notRetroactive", nextVersion) : Text.of("feed.plan.gap", nextVersion));
        long interval = UserInput.wholeNumber(current.properties().getOrDefault("delta.checkpointInterval", ""))
                .orElse(CHECKPOINT_INTERVAL);
        if (interval > 0
                && nextVersion % interval == 0
                && !"false".equalsIgnoreCase(current.properties().get("delta.enableExpiredLogCleanup"))) {
            effects.add(Text.of("feed.plan.cleanup"));
        }
        RemotePath.of(table.path()).ifPresent(remote -> effects.add(warning.apply(remote)));
        return effects;
    }
}
