package app.tidemark.error;

import static app.tidemark.error.ErrorCategory.BUG;
import static app.tidemark.error.ErrorCategory.DATA;
import static app.tidemark.error.ErrorCategory.OUTAGE;
import static app.tidemark.error.ErrorCategory.TRANSIENT;
import static app.tidemark.error.ErrorCategory.USAGE;
import static app.tidemark.error.ErrorCategory.USER;

import java.io.Serializable;

/**
 * Identifies an error. A source declares the codes that only it has in its own package.
 *
 * @param messageKey the message under this key gives the cause, and the one under {@code messageKey.next} the next step
 */
public record ErrorCode(String messageKey, ErrorCategory category) implements Serializable {
    // Requests that would be wrong for any table.
    public static final ErrorCode ADDRESS_BUCKET = new ErrorCode("problem.address.bucket", USAGE);
    public static final ErrorCode ADDRESS_CONTAINER = new ErrorCode("problem.address.container", USAGE);
    public static final ErrorCode ADDRESS_SECRET = new ErrorCode("problem.address.secret", USAGE);
    public static final ErrorCode ADDRESS_WORKSPACE = new ErrorCode("problem.address.workspace", USAGE);
    public static final ErrorCode INVALID_CELL = new ErrorCode("problem.cell", USAGE);
    public static final ErrorCode UNKNOWN_COLUMN = new ErrorCode("problem.column", USAGE);
    public static final ErrorCode CONNECTION_MISSING = new ErrorCode("problem.connection.missing", USAGE);
    public static final ErrorCode CONNECTION_NAME = new ErrorCode("problem.connection.name", USAGE);
    public static final ErrorCode CONNECTION_REGION = new ErrorCode("problem.connection.region", USAGE);
    public static final ErrorCode CONNECTION_ROOT = new ErrorCode("problem.connection.root", USAGE);
    public static final ErrorCode INVALID_ENDPOINT = new ErrorCode("problem.endpoint", USAGE);
    public static final ErrorCode ENGINE_AT_LINE = new ErrorCode("problem.engine.atLine", USAGE);
    public static final ErrorCode ENGINE_CORES = new ErrorCode("problem.engine.cores", USAGE);
    public static final ErrorCode ENGINE_DUPLICATE_PROPERTY = new ErrorCode("problem.engine.duplicateProperty", USAGE);
    public static final ErrorCode ENGINE_HEAP = new ErrorCode("problem.engine.heap", USAGE);
    public static final ErrorCode ENGINE_LINE = new ErrorCode("problem.engine.line", USAGE);
    public static final ErrorCode ENGINE_MASTER = new ErrorCode("problem.engine.master", USAGE);
    public static final ErrorCode ENGINE_MEMORY = new ErrorCode("problem.engine.memory", USAGE);
    public static final ErrorCode ENGINE_RESERVED = new ErrorCode("problem.engine.reserved", USAGE);
    public static final ErrorCode ENGINE_SECRET = new ErrorCode("problem.engine.secret", USAGE);
    public static final ErrorCode ENGINE_TOO_MANY_PROPERTIES = new ErrorCode("problem.engine.tooManyProperties", USAGE);
    public static final ErrorCode ENGINE_SIZE = new ErrorCode("problem.engine.size", USER);
    public static final ErrorCode ENGINE_VALUE = new ErrorCode("problem.engine.value", USAGE);
    public static final ErrorCode EXPORT_REMOTE_FORMAT = new ErrorCode("problem.export.remoteFormat", USAGE);
    public static final ErrorCode EXPORT_FOLDER = new ErrorCode("problem.export.folder", USAGE);
    public static final ErrorCode EXPORT_PARQUET_NEEDS_FILE = new ErrorCode("problem.export.parquetNeedsFile", USAGE);
    public static final ErrorCode EXPORT_UNKNOWN_EXTENSION = new ErrorCode("problem.export.unknownExtension", USAGE);
    public static final ErrorCode FEED_INVALID_STATE = new ErrorCode("problem.feed.invalidState", USAGE);
    public static final ErrorCode UNKNOWN_FORMAT = new ErrorCode("problem.format", USAGE);
    public static final ErrorCode LESSON_CREATE = new ErrorCode("problem.lesson.create", USAGE);
    public static final ErrorCode LESSON_DUPLICATE_FIELD = new ErrorCode("problem.lesson.duplicateField", USAGE);
    public static final ErrorCode LESSON_FIELDS = new ErrorCode("problem.lesson.fields", USAGE);
    public static final ErrorCode LESSON_HOLDS = new ErrorCode("problem.lesson.holds", USAGE);
    public static final ErrorCode LESSON_INVALID_EXPECTATION =
            new ErrorCode("problem.lesson.invalidExpectation", USAGE);
    public static final ErrorCode LESSON_MISSING = new ErrorCode("problem.lesson.missing", USAGE);
    public static final ErrorCode LESSON_OUTSIDE_PLAYGROUND = new ErrorCode("problem.lesson.outsidePlayground", USAGE);
    public static final ErrorCode LESSON_SQL_AND_LIVE = new ErrorCode("problem.lesson.sqlAndLive", USAGE);
    public static final ErrorCode LESSON_TEXT = new ErrorCode("problem.lesson.text", USAGE);
    public static final ErrorCode LESSON_UNKNOWN_WORD = new ErrorCode("problem.lesson.unknownWord", USAGE);
    public static final ErrorCode INVALID_MAX_BYTES = new ErrorCode("problem.maxBytes", USAGE);
    public static final ErrorCode INVALID_MAX_FILES = new ErrorCode("problem.maxFiles", USAGE);
    public static final ErrorCode INVALID_MAX_ROWS = new ErrorCode("problem.maxRows", USAGE);
    public static final ErrorCode MIRROR_NO_KEY = new ErrorCode("problem.mirror.noKey", USAGE);
    public static final ErrorCode NUMBER_AMBIGUOUS = new ErrorCode("problem.number.ambiguous", USAGE);
    public static final ErrorCode OPTION_NEEDS = new ErrorCode("problem.option.needs", USAGE);
    public static final ErrorCode OPTION_ONE_SINK = new ErrorCode("problem.option.oneSink", USAGE);
    public static final ErrorCode OPTION_SOURCE_ONLY = new ErrorCode("problem.option.sourceOnly", USAGE);
    public static final ErrorCode OPTION_TABLE_ONLY = new ErrorCode("problem.option.tableOnly", USAGE);
    public static final ErrorCode PATH_EMPTY = new ErrorCode("problem.path.empty", USAGE);
    public static final ErrorCode PATH_INVALID = new ErrorCode("problem.path.invalid", USAGE);
    public static final ErrorCode PATH_TOO_LONG = new ErrorCode("problem.path.long", USAGE);
    public static final ErrorCode INVALID_VERSION_OR_TIME = new ErrorCode("problem.position", USAGE);
    public static final ErrorCode RANGE_REVERSED = new ErrorCode("problem.range.reversed", USAGE);
    public static final ErrorCode SOURCE_AMBIGUOUS = new ErrorCode("problem.source.ambiguous", USAGE);
    public static final ErrorCode SOURCE_FUTURE = new ErrorCode("problem.source.future", USAGE);
    public static final ErrorCode SOURCE_ONLY_NOW = new ErrorCode("problem.source.onlyNow", USAGE);
    public static final ErrorCode SOURCE_START = new ErrorCode("problem.source.start", USAGE);
    public static final ErrorCode SOURCE_STRING_TOO_LONG = new ErrorCode("problem.source.stringTooLong", USAGE);
    public static final ErrorCode SOURCE_UNKNOWN_VALUE = new ErrorCode("problem.source.unknownValue", USAGE);
    public static final ErrorCode SQL_EMPTY = new ErrorCode("problem.sql.empty", USAGE);
    public static final ErrorCode SQL_FEED_OPTION = new ErrorCode("problem.sql.feedOption", USAGE);
    public static final ErrorCode SQL_TOO_LONG = new ErrorCode("problem.sql.long", USAGE);
    public static final ErrorCode SQL_SYNTAX = new ErrorCode("problem.sql.syntax", USAGE);
    public static final ErrorCode INVALID_SUB_BATCH = new ErrorCode("problem.subBatch", USAGE);
    public static final ErrorCode TIME_AMBIGUOUS = new ErrorCode("problem.time.ambiguous", USAGE);
    public static final ErrorCode TIME_CLOCK_CHANGE = new ErrorCode("problem.time.clockChange", USAGE);
    public static final ErrorCode TIME_IMPOSSIBLE = new ErrorCode("problem.time.impossible", USAGE);
    public static final ErrorCode TIME_ZONE = new ErrorCode("problem.time.zone", USAGE);
    public static final ErrorCode INVALID_TRIGGER = new ErrorCode("problem.trigger", USAGE);
    public static final ErrorCode WHERE_INVALID = new ErrorCode("problem.where", USAGE);
    public static final ErrorCode WHERE_TOO_LONG = new ErrorCode("problem.where.long", USAGE);
    public static final ErrorCode WHERE_NOT_BOOLEAN = new ErrorCode("problem.where.notBoolean", USAGE);
    public static final ErrorCode WHERE_NOT_PER_ROW = new ErrorCode("problem.where.notPerRow", USAGE);

    // Things for the user to correct.
    public static final ErrorCode ARCHIVE_FAILED = new ErrorCode("problem.archive", USER);
    public static final ErrorCode ARCHIVE_NONE = new ErrorCode("problem.archive.none", USER);
    public static final ErrorCode CHECKPOINT_IN_TARGET = new ErrorCode("problem.checkpoint.inTarget", USER);
    public static final ErrorCode CHECKPOINT_IN_USE = new ErrorCode("problem.checkpoint.inUse", USER);
    public static final ErrorCode CHECKPOINT_NONE = new ErrorCode("problem.checkpoint.none", USER);
    public static final ErrorCode CHECKPOINT_NOT_DELTA = new ErrorCode("problem.checkpoint.notDelta", USER);
    public static final ErrorCode CHECKPOINT_NOT_EMPTY = new ErrorCode("problem.checkpoint.notEmpty", USER);
    public static final ErrorCode CHECKPOINT_OTHER_FEED = new ErrorCode("problem.checkpoint.otherFeed", USER);
    public static final ErrorCode CHECKPOINT_OTHER_PROGRAM = new ErrorCode("problem.checkpoint.otherProgram", USER);
    public static final ErrorCode CHECKPOINT_OTHER_TABLE = new ErrorCode("problem.checkpoint.otherTable", USER);
    public static final ErrorCode CHECKPOINT_OTHER_TARGET = new ErrorCode("problem.checkpoint.otherTarget", USER);
    public static final ErrorCode CHECKPOINT_UNUSED = new ErrorCode("problem.checkpoint.unused", USER);
    public static final ErrorCode CLUSTER_NO_EXECUTOR = new ErrorCode("problem.cluster.noExecutor", USER);
    public static final ErrorCode CLUSTER_NO_WORKER = new ErrorCode("problem.cluster.noWorker", USER);
    public static final ErrorCode CLUSTER_OTHER_VERSION = new ErrorCode("problem.cluster.otherVersion", USER);
    public static final ErrorCode CLUSTER_PATH_NOT_SHARED = new ErrorCode("problem.cluster.pathNotShared", USER);
    public static final ErrorCode CLUSTER_REFUSED = new ErrorCode("problem.cluster.refused", USER);
    public static final ErrorCode CLUSTER_VERSION = new ErrorCode("problem.cluster.version", USER);
    public static final ErrorCode COPY_TOO_LARGE = new ErrorCode("problem.copy.large", USER);
    public static final ErrorCode DISK_FULL = new ErrorCode("problem.diskFull", USER);
    public static final ErrorCode ENGINE_VARIABLE = new ErrorCode("problem.engine.variable", USER);
    public static final ErrorCode EXPORT_EXISTS = new ErrorCode("problem.export.exists", USER);
    public static final ErrorCode FEED_FEATURE_MISSING = new ErrorCode("problem.feed.featureMissing", USER);
    public static final ErrorCode FEED_RESERVED_COLUMN = new ErrorCode("problem.feed.reservedColumn", USER);
    public static final ErrorCode FEED_UNCONFIRMED = new ErrorCode("problem.feed.unconfirmed", USER);
    public static final ErrorCode FORMAT_NEWER = new ErrorCode("problem.format.newer", USER);
    public static final ErrorCode GRID_COLUMNS = new ErrorCode("problem.grid.columns", USER);
    public static final ErrorCode INVALID_HOME = new ErrorCode("problem.home", USER);
    public static final ErrorCode INSIDE_TABLE = new ErrorCode("problem.insideTable", USER);
    public static final ErrorCode LESSON_CANCELLED = new ErrorCode("problem.lesson.cancelled", USER);
    public static final ErrorCode LESSON_EMPTY = new ErrorCode("problem.lesson.empty", USER);
    public static final ErrorCode LESSON_TOO_LARGE = new ErrorCode("problem.lesson.large", USER);
    public static final ErrorCode LESSON_LINE = new ErrorCode("problem.lesson.line", USER);
    public static final ErrorCode LESSON_UNREADABLE = new ErrorCode("problem.lesson.unreadable", USER);
    public static final ErrorCode LESSON_YAML = new ErrorCode("problem.lesson.yaml", USER);
    public static final ErrorCode OUT_OF_MEMORY = new ErrorCode("problem.memory", USER);
    public static final ErrorCode MIRROR_KEY_MID_BATCH = new ErrorCode("problem.mirror.keyMidBatch", USER);
    public static final ErrorCode MIRROR_NO_COLUMN = new ErrorCode("problem.mirror.noColumn", USER);
    public static final ErrorCode NO_DISPLAY = new ErrorCode("problem.noDisplay", USER);
    public static final ErrorCode OUTPUT_FAILED = new ErrorCode("problem.output", USER);
    public static final ErrorCode OUTPUT_CLOSED = new ErrorCode("problem.output.closed", USER);
    public static final ErrorCode PATH_CASE = new ErrorCode("problem.path.case", USER);
    public static final ErrorCode PATH_FILE = new ErrorCode("problem.path.file", USER);
    public static final ErrorCode PATH_FOLDER = new ErrorCode("problem.path.folder", USER);
    public static final ErrorCode PATH_INSIDE = new ErrorCode("problem.path.inside", USER);
    public static final ErrorCode PATH_MISSING = new ErrorCode("problem.path.missing", USER);
    public static final ErrorCode PATH_NO_TABLES = new ErrorCode("problem.path.noTables", USER);
    public static final ErrorCode PATH_NOT_FOLDER = new ErrorCode("problem.path.notFolder", USER);
    public static final ErrorCode PATH_NOT_LOCAL = new ErrorCode("problem.path.notLocal", USER);
    public static final ErrorCode PATH_PARQUET = new ErrorCode("problem.path.parquet", USER);
    public static final ErrorCode PATH_REMOTE = new ErrorCode("problem.path.remote", USER);
    public static final ErrorCode PLAYGROUND_COLUMNS = new ErrorCode("problem.playground.columns", USER);
    public static final ErrorCode PLAYGROUND_GONE = new ErrorCode("problem.playground.gone", USER);
    public static final ErrorCode PLAYGROUND_NOT_EMPTY = new ErrorCode("problem.playground.notEmpty", USER);
    public static final ErrorCode PLAYGROUND_ROW = new ErrorCode("problem.playground.row", USER);
    public static final ErrorCode RANGE_AFTER_LAST = new ErrorCode("problem.range.afterLast", USER);
    public static final ErrorCode RANGE_BEFORE_FIRST = new ErrorCode("problem.range.beforeFirst", USER);
    public static final ErrorCode COMMIT_TOO_LARGE_TO_PAIR = new ErrorCode("problem.range.largeToPair", USER);
    public static final ErrorCode RANGE_TOO_LARGE = new ErrorCode("problem.range.large", USER);
    public static final ErrorCode RANGE_NO_COMMITS = new ErrorCode("problem.range.noCommits", USER);
    public static final ErrorCode RANGE_NO_SUCH_VERSION = new ErrorCode("problem.range.noSuchVersion", USER);
    public static final ErrorCode FOLDER_READ_ONLY = new ErrorCode("problem.readOnly", USER);
    public static final ErrorCode SEARCH_TOO_MANY_TABLES = new ErrorCode("problem.search.tooManyTables", USER);
    public static final ErrorCode SETTINGS_UNSAVED = new ErrorCode("problem.settings.unsaved", USER);
    public static final ErrorCode SOURCE_CERTIFICATE = new ErrorCode("problem.source.certificate", USER);
    public static final ErrorCode SOURCE_CREDENTIALS = new ErrorCode("problem.source.credentials", USER);
    public static final ErrorCode SOURCE_DENIED = new ErrorCode("problem.source.denied", USER);
    public static final ErrorCode SOURCE_KIND = new ErrorCode("problem.source.kind", USER);
    public static final ErrorCode SOURCE_NO_SECRET = new ErrorCode("problem.source.noSecret", USER);
    public static final ErrorCode SOURCE_NOT_FOUND = new ErrorCode("problem.source.notFound", USER);
    public static final ErrorCode SOURCE_UNKNOWN = new ErrorCode("problem.source.unknown", USER);
    public static final ErrorCode SPARK_START = new ErrorCode("problem.spark.start", USER);
    public static final ErrorCode SQL_REFUSED = new ErrorCode("problem.sql", USER);
    public static final ErrorCode STORE_BUCKET = new ErrorCode("problem.store.bucket", USER);
    public static final ErrorCode STORE_CERTIFICATE = new ErrorCode("problem.store.certificate", USER);
    public static final ErrorCode STORE_CLOCK = new ErrorCode("problem.store.clock", USER);
    public static final ErrorCode STORE_CREDENTIALS = new ErrorCode("problem.store.credentials", USER);
    public static final ErrorCode STORE_DENIED = new ErrorCode("problem.store.denied", USER);
    public static final ErrorCode STORE_EXPIRED = new ErrorCode("problem.store.expired", USER);
    public static final ErrorCode STORE_NO_CONNECTION = new ErrorCode("problem.store.noConnection", USER);
    public static final ErrorCode STORE_NO_SECRET = new ErrorCode("problem.store.noSecret", USER);
    public static final ErrorCode STORE_NO_VARIABLE = new ErrorCode("problem.store.noVariable", USER);
    public static final ErrorCode STORE_PROFILE = new ErrorCode("problem.store.profile", USER);
    public static final ErrorCode STORE_READ_ONLY = new ErrorCode("problem.store.readOnly", USER);
    public static final ErrorCode STORE_REGION = new ErrorCode("problem.store.region", USER);
    public static final ErrorCode TAIL_EDITS_UNCONFIRMED = new ErrorCode("problem.tail.editsUnconfirmed", USER);
    public static final ErrorCode TAIL_UNCONFIRMED = new ErrorCode("problem.tail.unconfirmed", USER);
    public static final ErrorCode TARGET_IS_SOURCE = new ErrorCode("problem.target.isSource", USER);
    public static final ErrorCode TARGET_NOT_EMPTY = new ErrorCode("problem.target.notEmpty", USER);
    public static final ErrorCode TARGET_OTHER_DATA = new ErrorCode("problem.target.otherData", USER);
    public static final ErrorCode TARGET_RESERVED_COLUMN = new ErrorCode("problem.target.reservedColumn", USER);
    public static final ErrorCode VERIFY_PARTIAL_VERSION = new ErrorCode("problem.verify.partialVersion", USER);

    // Faults and limits of a table, a log, a checkpoint or a stored file.
    public static final ErrorCode UNKNOWN_CHANGE_TYPE = new ErrorCode("problem.changeType", DATA);
    public static final ErrorCode CHECKPOINT_DAMAGED = new ErrorCode("problem.checkpoint.damaged", DATA);
    public static final ErrorCode DATA_NOT_IN_LOG = new ErrorCode("problem.data.notInLog", DATA);
    public static final ErrorCode DATA_VACUUMED = new ErrorCode("problem.data.vacuumed", DATA);
    public static final ErrorCode DELTA_REFUSED = new ErrorCode("problem.delta", DATA);
    public static final ErrorCode FILE_DELETION_VECTOR = new ErrorCode("problem.file.deletionVector", DATA);
    public static final ErrorCode LOG_CHECKPOINT = new ErrorCode("problem.log.checkpoint", DATA);
    public static final ErrorCode LOG_INVALID = new ErrorCode("problem.log.invalid", DATA);
    public static final ErrorCode LOG_PARTITION = new ErrorCode("problem.log.partition", DATA);
    public static final ErrorCode LOG_TOO_MANY_VERSIONS = new ErrorCode("problem.log.tooManyVersions", DATA);
    public static final ErrorCode MIRROR_DUPLICATE = new ErrorCode("problem.mirror.duplicate", DATA);
    public static final ErrorCode MIRROR_KEY_DROPPED = new ErrorCode("problem.mirror.keyDropped", DATA);
    public static final ErrorCode MIRROR_NULL_KEY = new ErrorCode("problem.mirror.nullKey", DATA);
    public static final ErrorCode MIRROR_SOURCE_INCOMPLETE = new ErrorCode("problem.mirror.sourceIncomplete", DATA);
    public static final ErrorCode NET_RESTORED_COLUMN = new ErrorCode("problem.net.restoredColumn", DATA);
    public static final ErrorCode SETTINGS_DAMAGED = new ErrorCode("problem.settings.damaged", DATA);
    public static final ErrorCode SOURCE_REPLACED = new ErrorCode("problem.source.replaced", DATA);
    public static final ErrorCode STORED_DAMAGED = new ErrorCode("problem.stored.damaged", DATA);
    public static final ErrorCode STORED_SYNTAX = new ErrorCode("problem.stored.syntax", DATA);
    public static final ErrorCode TABLE_CATALOG = new ErrorCode("problem.table.catalog", DATA);
    public static final ErrorCode TABLE_FEATURE = new ErrorCode("problem.table.feature", DATA);
    public static final ErrorCode TABLE_REMOTE_FILES = new ErrorCode("problem.table.remoteFiles", DATA);
    public static final ErrorCode TABLE_WRITER_FEATURE = new ErrorCode("problem.table.writerFeature", DATA);
    public static final ErrorCode TAIL_FEED_OFF = new ErrorCode("problem.tail.feedOff", DATA);
    public static final ErrorCode TAIL_GAP = new ErrorCode("problem.tail.gap", DATA);
    public static final ErrorCode TAIL_MIRROR_GAP = new ErrorCode("problem.tail.mirrorGap", DATA);
    public static final ErrorCode TAIL_REPLACED = new ErrorCode("problem.tail.replaced", DATA);
    public static final ErrorCode TARGET_AHEAD = new ErrorCode("problem.target.ahead", DATA);
    public static final ErrorCode TARGET_BEHIND = new ErrorCode("problem.target.behind", DATA);
    public static final ErrorCode TARGET_EDITED = new ErrorCode("problem.target.edited", DATA);
    public static final ErrorCode TARGET_MIRROR_EDITED = new ErrorCode("problem.target.mirrorEdited", DATA);
    public static final ErrorCode TARGET_REPLACED = new ErrorCode("problem.target.replaced", DATA);
    public static final ErrorCode TARGET_SCHEMA = new ErrorCode("problem.target.schema", DATA);

    // Failures that a retry may cure.
    public static final ErrorCode COMMIT_CONFLICT = new ErrorCode("problem.conflict", TRANSIENT);
    public static final ErrorCode ENGINE_STOPPED = new ErrorCode("problem.engine.stopped", TRANSIENT);
    public static final ErrorCode FILE_UNREADABLE = new ErrorCode("problem.file.unreadable", TRANSIENT);
    public static final ErrorCode FILE_VANISHED = new ErrorCode("problem.file.vanished", TRANSIENT);
    public static final ErrorCode IO_FAILED = new ErrorCode("problem.io", TRANSIENT);
    public static final ErrorCode LOG_CORRUPT = new ErrorCode("problem.log.corrupt", TRANSIENT);
    public static final ErrorCode LOG_EMPTY = new ErrorCode("problem.log.empty", TRANSIENT);
    public static final ErrorCode LOG_MISSING_COMMIT = new ErrorCode("problem.log.missingCommit", TRANSIENT);
    public static final ErrorCode PATH_DENIED = new ErrorCode("problem.path.denied", TRANSIENT);
    public static final ErrorCode SOURCE_OTHER = new ErrorCode("problem.source.other", TRANSIENT);
    public static final ErrorCode STORE_OTHER = new ErrorCode("problem.store.other", TRANSIENT);
    public static final ErrorCode TABLE_CHANGED = new ErrorCode("problem.table.changed", TRANSIENT);
    public static final ErrorCode TABLE_GONE = new ErrorCode("problem.table.gone", TRANSIENT);
    public static final ErrorCode TARGET_CONCURRENT_WRITE = new ErrorCode("problem.target.concurrentWrite", TRANSIENT);
    public static final ErrorCode TARGET_UNMOUNTED = new ErrorCode("problem.target.unmounted", TRANSIENT);

    // Servers that are unreachable or overloaded.
    public static final ErrorCode CLUSTER_UNREACHABLE = new ErrorCode("problem.cluster.unreachable", OUTAGE);
    public static final ErrorCode SOURCE_BAD_RESPONSE = new ErrorCode("problem.source.badResponse", OUTAGE);
    public static final ErrorCode SOURCE_BUSY = new ErrorCode("problem.source.busy", OUTAGE);
    public static final ErrorCode SOURCE_UNREACHABLE = new ErrorCode("problem.source.unreachable", OUTAGE);
    public static final ErrorCode STORE_BUSY = new ErrorCode("problem.store.busy", OUTAGE);
    public static final ErrorCode STORE_UNREACHABLE = new ErrorCode("problem.store.unreachable", OUTAGE);

    // Faults in Tidemark.
    public static final ErrorCode READ_BUG = new ErrorCode("problem.read.bug", BUG);
    public static final ErrorCode UNEXPECTED = new ErrorCode("problem.unexpected", BUG);

    public TidemarkException exception(Object... messageArguments) {
        return new TidemarkException(this, messageArguments);
    }
}
