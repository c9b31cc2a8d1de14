package app.tidemark;

import com.google.common.base.Suppliers;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Logger;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.BasicMDCAdapter;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * Starts Log4j at the first message above the debug level. Starting it costs as much as the rest of a small read, and such a
 * read logs nothing.
 */
public final class DeferredLogging implements SLF4JServiceProvider {
    private final IMarkerFactory markers = new BasicMarkerFactory();
    private final MDCAdapter context = new BasicMDCAdapter();
    private volatile @Nullable ILoggerFactory log4j;

    /** Call it before anything asks for a logger. */
    static void install() {
        System.setProperty("slf4j.provider", DeferredLogging.class.getName());
        System.setProperty("slf4j.internal.verbosity", "WARN");
    }

    private ILoggerFactory started() {
        ILoggerFactory known = log4j;
        if (known == null) {
            // Two threads may both get here. Their factories share Log4j's one context.
            SLF4JServiceProvider provider = new org.apache.logging.slf4j.SLF4JServiceProvider();
            provider.initialize();
            known = provider.getLoggerFactory();
            log4j = known;
        }
        return known;
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return Objects.requireNonNullElse(log4j, DeferredLogger::new);
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return markers;
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return context;
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0";
    }

    @Override
    public void initialize() {
        // That is what it defers.
    }

    /** A logger that was asked for before Log4j started. */
    private final class DeferredLogger extends LegacyAbstractLogger {
        private static final long serialVersionUID = 1;
        private final transient Supplier<Logger> real =
                Suppliers.memoize(() -> started().getLogger(name));

        DeferredLogger(String name) {
            this.name = name;
        }

        @Override
        public boolean isTraceEnabled() {
            return log4j != null && real.get().isTraceEnabled();
        }

        @Override
        public boolean isDebugEnabled() {
            return log4j != null && real.get().isDebugEnabled();
        }

        @Override
        public boolean isInfoEnabled() {
            return real.get().isInfoEnabled();
        }

        @Override
        public boolean isWarnEnabled() {
            return real.get().isWarnEnabled();
        }

        @Override
        public boolean isErrorEnabled() {
            return real.get().isErrorEnabled();
        }

        @Override
        protected @Nullable String getFullyQualifiedCallerName() {
            return null;
        }

        @Override
        protected void handleNormalizedLoggingCall(
                Level level,
                @Nullable Marker marker,
                String pattern,
                @Nullable Object @Nullable [] arguments,
                @Nullable Throwable cause) {
            real.get().atLevel(level).setCause(cause).log(pattern, arguments == null ? new Object[0] : arguments);
        }
    }
}
