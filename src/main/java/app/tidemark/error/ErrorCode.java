package app.tidemark.error;

import java.io.Serializable;

/**
 * Identifies an error. A source declares the codes that only it has in its own package.
 *
 * @param messageKey the message under this key gives the cause, and the one under {@code messageKey.next} the next step
 */
public record ErrorCode(String messageKey, ErrorCategory category) implements Serializable {
    // Requests that would be wrong for any table.
    public static final ErrorCode ADDRESS_BUCKET = usage("problem.address.bucket");
    public static final ErrorCode ADDRESS_CONTAINER = usage("problem.address.container");
    public static final ErrorCode ADDRESS_SECRET = usage("problem.address.secret");
    public static final ErrorCode ADDRESS_WORKSPACE = usage("problem.address.workspace");
    public static final ErrorCode INVALID_CELL = usage("problem.cell");
    public static final ErrorCode UNKNOWN_COLUMN = usage("problem.column");
    public static final ErrorCode CONNECTION_MISSING = usage("problem.connection.missing");
    public static final ErrorCode CONNECTION_NAME = usage("problem.connection.name");
    public static final ErrorCode CONNECTION_REGION = usage("problem.connection.region");
    public static final ErrorCode CONNECTION_ROOT = usage("problem.connection.root");
    public static final ErrorCode INVALID_ENDPOINT = usage("problem.endpoint");
    public static final ErrorCode ENGINE_AT_LINE = usage("problem.engine.atLine");
    public static final ErrorCode ENGINE_CORES = usage("problem.engine.cores");
    public static final ErrorCode ENGINE_DUPLICATE_PROPERTY = usage("problem.engine.duplicateProperty");
    public static final ErrorCode ENGINE_HEAP = usage("problem.engine.heap");
    public static final ErrorCode ENGINE_LINE = usage("problem.engine.line");
    public static final ErrorCode ENGINE_MASTER = usage("problem.engine.master");
    public static final ErrorCode ENGINE_MEMORY = usage("problem.engine.memory");
    public static final ErrorCode ENGINE_RESERVED = usage("problem.engine.reserved");
    public static final ErrorCode ENGINE_SECRET = usage("problem.engine.secret");
    public static final ErrorCode ENGINE_TOO_MANY_PROPERTIES = usage("problem.engine.tooManyProperties");
    public static final ErrorCode ENGINE_VALUE = usage("problem.engine.value");
    public static final ErrorCode EXPORT_FOLDER = usage("problem.export.folder");
    public static final ErrorCode EXPORT_PARQUET_NEEDS_FILE = usage("problem.export.parquetNeedsFile");
    public static final ErrorCode EXPORT_UNKNOWN_EXTENSION = usage("problem.export.unknownExtension");
    public static final ErrorCode FEED_INVALID_STATE = usage("problem.feed.invalidState");
    public static final ErrorCode UNKNOWN_FORMAT = usage("problem.format");
    public static final ErrorCode LESSON_CREATE = usage("problem.lesson.create");
    public static final ErrorCode LESSON_DUPLICATE_FIELD = usage("problem.lesson.duplicateField");
    public static final ErrorCode LESSON_FIELDS = usage("problem.lesson.fields");
    public static final ErrorCode LESSON_HOLDS = usage("problem.lesson.holds");
    public static final ErrorCode LESSON_INVALID_EXPECTATION = usage("problem.lesson.invalidExpectation");
    public static final ErrorCode LESSON_MISSING = usage("problem.lesson.missing");
    public static final ErrorCode LESSON_OUTSIDE_PLAYGROUND = usage("problem.lesson.outsidePlayground");
    public static final ErrorCode LESSON_SQL_AND_LIVE = usage("problem.lesson.sqlAndLive");
    public static final ErrorCode LESSON_TEXT = usage("problem.lesson.text");
    public static final ErrorCode LESSON_UNKNOWN_WORD = usage("problem.lesson.unknownWord");
    public static final ErrorCode INVALID_MAX_BYTES = usage("problem.maxBytes");
    public static final ErrorCode INVALID_MAX_FILES = usage("problem.maxFiles");
    public static final ErrorCode INVALID_MAX_ROWS = usage("problem.maxRows");
    public static final ErrorCode MIRROR_NO_KEY = usage("problem.mirror.noKey");
    public static final ErrorCode NUMBER_AMBIGUOUS = usage("problem.number.ambiguous");
    public static final ErrorCode OPTION_NEEDS = usage("problem.option.needs");
    public static final ErrorCode OPTION_ONE_SINK = usage("problem.option.oneSink");
    public static final ErrorCode OPTION_SOURCE_ONLY = usage("problem.option.sourceOnly");
    public static final ErrorCode OPTION_TABLE_ONLY = usage("problem.option.tableOnly");
    public static final ErrorCode PATH_EMPTY = usage("problem.path.empty");
    public static final ErrorCode PATH_INVALID = usage("problem.path.invalid");
    public static final ErrorCode PATH_TOO_LONG = usage("problem.path.long");
    public static final ErrorCode INVALID_VERSION_OR_TIME = usage("problem.position");
    public static final ErrorCode RANGE_REVERSED = usage("problem.range.reversed");
    public static final ErrorCode SOURCE_AMBIGUOUS = usage("problem.source.ambiguous");
    public static final ErrorCode SOURCE_FUTURE = usage("problem.source.future");
    public static final ErrorCode SOURCE_ONLY_NOW = usage("problem.source.onlyNow");
    public static final ErrorCode SOURCE_START = usage("problem.source.start");
    public static final ErrorCode SOURCE_STRING_TOO_LONG = usage("problem.source.stringTooLong");
    public static final ErrorCode SOURCE_UNKNOWN_VALUE = usage("problem.source.unknownValue");
    public static final ErrorCode SQL_EMPTY = usage("problem.sql.empty");
    public static final ErrorCode SQL_FEED_OPTION = usage("problem.sql.feedOption");
    public static final ErrorCode SQL_TOO_LONG = usage("problem.sql.long");
    public static final ErrorCode SQL_SYNTAX = usage("problem.sql.syntax");
    public static final ErrorCode INVALID_SUB_BATCH = usage("problem.subBatch");
    public static final ErrorCode TIME_AMBIGUOUS = usage("problem.time.ambiguous");
    public static final ErrorCode TIME_CLOCK_CHANGE = usage("problem.time.clockChange");
    public static final ErrorCode TIME_IMPOSSIBLE = usage("problem.time.impossible");
    public static final ErrorCode TIME_ZONE = usage("problem.time.zone");
    public static final ErrorCode INVALID_TRIGGER = usage("problem.trigger");
    public static final ErrorCode WHERE_INVALID = usage("problem.where");
    public static final ErrorCode WHERE_TOO_LONG = usage("problem.where.long");
    public static final ErrorCode WHERE_NOT_BOOLEAN = usage("problem.where.notBoolean");
    public static final ErrorCode WHERE_NOT_PER_ROW = usage("problem.where.notPerRow");

    // Things for the user to correct.
    public static final ErrorCode ARCHIVE_FAILED = user("problem.archive");
    public static final ErrorCode ARCHIVE_NONE = user("problem.archive.none");
    public static final ErrorCode CHECKPOINT_IN_TARGET = user("problem.checkpoint.inTarget");
    public static final ErrorCode CHECKPOINT_IN_USE = user("problem.checkpoint.inUse");
    public static final ErrorCode CHECKPOINT_NONE = user("problem.checkpoint.none");
    public static final ErrorCode CHECKPOINT_NOT_DELTA = user("problem.checkpoint.notDelta");
    public static final ErrorCode CHECKPOINT_NOT_EMPTY = user("problem.checkpoint.notEmpty");
    public static final ErrorCode CHECKPOINT_OTHER_FEED = user("problem.checkpoint.otherFeed");
    public static final ErrorCode CHECKPOINT_OTHER_PROGRAM = user("problem.checkpoint.otherProgram");
    public static final ErrorCode CHECKPOINT_OTHER_TABLE = user("problem.checkpoint.otherTable");
    public static final ErrorCode CHECKPOINT_OTHER_TARGET = user("problem.checkpoint.otherTarget");
    public static final ErrorCode CHECKPOINT_UNUSED = user("problem.checkpoint.unused");
    public static final ErrorCode CLUSTER_NO_EXECUTOR = user("problem.cluster.noExecutor");
    public static final ErrorCode CLUSTER_NO_WORKER = user("problem.cluster.noWorker");
    public static final ErrorCode CLUSTER_OTHER_VERSION = user("problem.cluster.otherVersion");
    public static final ErrorCode CLUSTER_PATH_NOT_SHARED = user("problem.cluster.pathNotShared");
    public static final ErrorCode CLUSTER_REFUSED = user("problem.cluster.refused");
    public static final ErrorCode CLUSTER_VERSION = user("problem.cluster.version");
    public static final ErrorCode COPY_TOO_LARGE = user("problem.copy.large");
    public static final ErrorCode DISK_FULL = user("problem.diskFull");
    public static final ErrorCode ENGINE_VARIABLE = user("problem.engine.variable");
    public static final ErrorCode EXPORT_EXISTS = user("problem.export.exists");
    public static final ErrorCode FEED_FEATURE_MISSING = user("problem.feed.featureMissing");
    public static final ErrorCode FEED_RESERVED_COLUMN = user("problem.feed.reservedColumn");
    public static final ErrorCode FEED_UNCONFIRMED = user("problem.feed.unconfirmed");
    public static final ErrorCode FORMAT_NEWER = user("problem.format.newer");
    public static final ErrorCode GRID_COLUMNS = user("problem.grid.columns");
    public static final ErrorCode INVALID_HOME = user("problem.home");
    public static final ErrorCode INSIDE_TABLE = user("problem.insideTable");
    public static final ErrorCode LESSON_CANCELLED = user("problem.lesson.cancelled");
    public static final ErrorCode LESSON_EMPTY = user("problem.lesson.empty");
    public static final ErrorCode LESSON_TOO_LARGE = user("problem.lesson.large");
    public static final ErrorCode LESSON_LINE = user("problem.lesson.line");
    public static final ErrorCode LESSON_UNREADABLE = user("problem.lesson.unreadable");
    public static final ErrorCode LESSON_YAML = user("problem.lesson.yaml");
    public static final ErrorCode OUT_OF_MEMORY = user("problem.memory");
    public static final ErrorCode MIRROR_KEY_MID_BATCH = user("problem.mirror.keyMidBatch");
    public static final ErrorCode MIRROR_NO_COLUMN = user("problem.mirror.noColumn");
    public static final ErrorCode NO_DISPLAY = user("problem.noDisplay");
    public static final ErrorCode OUTPUT_FAILED = user("problem.output");
    public static final ErrorCode OUTPUT_CLOSED = user("problem.output.closed");
    public static final ErrorCode PATH_CASE = user("problem.path.case");
    public static final ErrorCode PATH_FILE = user("problem.path.file");
    public static final ErrorCode PATH_FOLDER = user("problem.path.folder");
    public static final ErrorCode PATH_INSIDE = user("problem.path.inside");
    public static final ErrorCode PATH_MISSING = user("problem.path.missing");
    public static final ErrorCode PATH_NO_TABLES = user("problem.path.noTables");
    public static final ErrorCode PATH_NOT_FOLDER = user("problem.path.notFolder");
    public static final ErrorCode PATH_NOT_LOCAL = user("problem.path.notLocal");
    public static final ErrorCode PATH_PARQUET = user("problem.path.parquet");
    public static final ErrorCode PATH_REMOTE = user("problem.path.remote");
    public static final ErrorCode PLAYGROUND_COLUMNS = user("problem.playground.columns");
    public static final ErrorCode PLAYGROUND_GONE = user("problem.playground.gone");
    public static final ErrorCode PLAYGROUND_NOT_EMPTY = user("problem.playground.notEmpty");
    public static final ErrorCode PLAYGROUND_ROW = user("problem.playground.row");
    public static final ErrorCode RANGE_AFTER_LAST = user("problem.range.afterLast");
    public static final ErrorCode RANGE_BEFORE_FIRST = user("problem.range.beforeFirst");
    public static final ErrorCode RANGE_TOO_LARGE = user("problem.range.large");
    public static final ErrorCode RANGE_NO_COMMITS = user("problem.range.noCommits");
    public static final ErrorCode RANGE_NO_SUCH_VERSION = user("problem.range.noSuchVersion");
    public static final ErrorCode FOLDER_READ_ONLY = user("problem.readOnly");
    public static final ErrorCode SEARCH_TOO_MANY_TABLES = user("problem.search.tooManyTables");
    public static final ErrorCode SETTINGS_UNSAVED = user("problem.settings.unsaved");
    public static final ErrorCode SOURCE_CERTIFICATE = user("problem.source.certificate");
    public static final ErrorCode SOURCE_CREDENTIALS = user("problem.source.credentials");
    public static final ErrorCode SOURCE_DENIED = user("problem.source.denied");
    public static final ErrorCode SOURCE_KIND = user("problem.source.kind");
    public static final ErrorCode SOURCE_NO_SECRET = user("problem.source.noSecret");
    public static final ErrorCode SOURCE_NOT_FOUND = user("problem.source.notFound");
    public static final ErrorCode SOURCE_UNKNOWN = user("problem.source.unknown");
    public static final ErrorCode SPARK_START = user("problem.spark.start");
    public static final ErrorCode SQL_REFUSED = user("problem.sql");
    public static final ErrorCode STORE_BUCKET = user("problem.store.bucket");
    public static final ErrorCode STORE_CERTIFICATE = user("problem.store.certificate");
    public static final ErrorCode STORE_CLOCK = user("problem.store.clock");
    public static final ErrorCode STORE_CREDENTIALS = user("problem.store.credentials");
    public static final ErrorCode STORE_DENIED = user("problem.store.denied");
    public static final ErrorCode STORE_EXPIRED = user("problem.store.expired");
    public static final ErrorCode STORE_NO_CONNECTION = user("problem.store.noConnection");
    public static final ErrorCode STORE_NO_SECRET = user("problem.store.noSecret");
    public static final ErrorCode STORE_NO_VARIABLE = user("problem.store.noVariable");
    public static final ErrorCode STORE_PROFILE = user("problem.store.profile");
    public static final ErrorCode STORE_READ_ONLY = user("problem.store.readOnly");
    public static final ErrorCode STORE_REGION = user("problem.store.region");
    public static final ErrorCode TAIL_EDITS_UNCONFIRMED = user("problem.tail.editsUnconfirmed");
    public static final ErrorCode TAIL_UNCONFIRMED = user("problem.tail.unconfirmed");
    public static final ErrorCode TARGET_IS_SOURCE = user("problem.target.isSource");
    public static final ErrorCode TARGET_NOT_EMPTY = user("problem.target.notEmpty");
    public static final ErrorCode TARGET_OTHER_DATA = user("problem.target.otherData");
    public static final ErrorCode TARGET_RESERVED_COLUMN = user("problem.target.reservedColumn");
    public static final ErrorCode VERIFY_PARTIAL_VERSION = user("problem.verify.partialVersion");

    // Faults and limits of a table, a log, a checkpoint or a stored file.
    public static final ErrorCode UNKNOWN_CHANGE_TYPE = data("problem.changeType");
    public static final ErrorCode CHECKPOINT_DAMAGED = data("problem.checkpoint.damaged");
    public static final ErrorCode DATA_NOT_IN_LOG = data("problem.data.notInLog");
    public static final ErrorCode DATA_VACUUMED = data("problem.data.vacuumed");
    public static final ErrorCode DELTA_REFUSED = data("problem.delta");
    public static final ErrorCode FILE_DELETION_VECTOR = data("problem.file.deletionVector");
    public static final ErrorCode LOG_CHECKPOINT = data("problem.log.checkpoint");
    public static final ErrorCode LOG_INVALID = data("problem.log.invalid");
    public static final ErrorCode LOG_PARTITION = data("problem.log.partition");
    public static final ErrorCode LOG_TOO_MANY_VERSIONS = data("problem.log.tooManyVersions");
    public static final ErrorCode MIRROR_DUPLICATE = data("problem.mirror.duplicate");
    public static final ErrorCode MIRROR_KEY_DROPPED = data("problem.mirror.keyDropped");
    public static final ErrorCode MIRROR_NULL_KEY = data("problem.mirror.nullKey");
    public static final ErrorCode MIRROR_SOURCE_INCOMPLETE = data("problem.mirror.sourceIncomplete");
    public static final ErrorCode NET_RESTORED_COLUMN = data("problem.net.restoredColumn");
    public static final ErrorCode SETTINGS_DAMAGED = data("problem.settings.damaged");
    public static final ErrorCode SOURCE_REPLACED = data("problem.source.replaced");
    public static final ErrorCode STORED_DAMAGED = data("problem.stored.damaged");
    public static final ErrorCode STORED_SYNTAX = data("problem.stored.syntax");
    public static final ErrorCode TABLE_CATALOG = data("problem.table.catalog");
    public static final ErrorCode TABLE_FEATURE = data("problem.table.feature");
    public static final ErrorCode TABLE_REMOTE_FILES = data("problem.table.remoteFiles");
    public static final ErrorCode TABLE_WRITER_FEATURE = data("problem.table.writerFeature");
    public static final ErrorCode TAIL_FEED_OFF = data("problem.tail.feedOff");
    public static final ErrorCode TAIL_GAP = data("problem.tail.gap");
    public static final ErrorCode TAIL_MIRROR_GAP = data("problem.tail.mirrorGap");
    public static final ErrorCode TAIL_REPLACED = data("problem.tail.replaced");
    public static final ErrorCode TARGET_AHEAD = data("problem.target.ahead");
    public static final ErrorCode TARGET_BEHIND = data("problem.target.behind");
    public static final ErrorCode TARGET_EDITED = data("problem.target.edited");
    public static final ErrorCode TARGET_MIRROR_EDITED = data("problem.target.mirrorEdited");
    public static final ErrorCode TARGET_REPLACED = data("problem.target.replaced");
    public static final ErrorCode TARGET_SCHEMA = data("problem.target.schema");

    // Failures that a retry may cure.
    public static final ErrorCode COMMIT_CONFLICT = retryable("problem.conflict");
    public static final ErrorCode ENGINE_STOPPED = retryable("problem.engine.stopped");
    public static final ErrorCode FILE_UNREADABLE = retryable("problem.file.unreadable");
    public static final ErrorCode FILE_VANISHED = retryable("problem.file.vanished");
    public static final ErrorCode IO_FAILED = retryable("problem.io");
    public static final ErrorCode LOG_CORRUPT = retryable("problem.log.corrupt");
    public static final ErrorCode LOG_EMPTY = retryable("problem.log.empty");
    public static final ErrorCode LOG_MISSING_COMMIT = retryable("problem.log.missingCommit");
    public static final ErrorCode PATH_DENIED = retryable("problem.path.denied");
    public static final ErrorCode SOURCE_OTHER = retryable("problem.source.other");
    public static final ErrorCode STORE_OTHER = retryable("problem.store.other");
    public static final ErrorCode TABLE_CHANGED = retryable("problem.table.changed");
    public static final ErrorCode TABLE_GONE = retryable("problem.table.gone");
    public static final ErrorCode TARGET_CONCURRENT_WRITE = retryable("problem.target.concurrentWrite");
    public static final ErrorCode TARGET_UNMOUNTED = retryable("problem.target.unmounted");

    // Servers that are away or overloaded.
    public static final ErrorCode CLUSTER_UNREACHABLE = outage("problem.cluster.unreachable");
    public static final ErrorCode SOURCE_BAD_RESPONSE = outage("problem.source.badResponse");
    public static final ErrorCode SOURCE_BUSY = outage("problem.source.busy");
    public static final ErrorCode SOURCE_UNREACHABLE = outage("problem.source.unreachable");
    public static final ErrorCode STORE_BUSY = outage("problem.store.busy");
    public static final ErrorCode STORE_UNREACHABLE = outage("problem.store.unreachable");

    // Faults in Tidemark.
    public static final ErrorCode READ_BUG = bug("problem.read.bug");
    public static final ErrorCode UNEXPECTED = bug("problem.unexpected");

    public TidemarkException exception(Object... messageArguments) {
        return new TidemarkException(this, messageArguments);
    }

    /** Whether an object store failed or refused a request, which says nothing about the files in it. */
    public boolean isFromObjectStore() {
        return messageKey.startsWith("problem.store.");
    }

    private static ErrorCode usage(String messageKey) {
        return new ErrorCode(messageKey, ErrorCategory.USAGE);
    }

    private static ErrorCode user(String messageKey) {
        return new ErrorCode(messageKey, ErrorCategory.USER);
    }

    private static ErrorCode data(String messageKey) {
        return new ErrorCode(messageKey, ErrorCategory.DATA);
    }

    private static ErrorCode retryable(String messageKey) {
        return new ErrorCode(messageKey, ErrorCategory.TRANSIENT);
    }

    private static ErrorCode outage(String messageKey) {
        return new ErrorCode(messageKey, ErrorCategory.OUTAGE);
    }

    private static ErrorCode bug(String messageKey) {
        return new ErrorCode(messageKey, ErrorCategory.BUG);
    }
}
