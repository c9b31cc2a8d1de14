package app.tidemark.stream.checkpoint;

import app.tidemark.storage.DriveIdentity;

/**
 * What a checkpoint records about its target, in order to detect changes by others.
 *
 * @param version the version of a Delta target that holds exactly the rows before the position, or -1 if unknown
 * @param writtenAt that commit's own timestamp, which distinguishes it from another commit with the same number
 * @param acceptedUpTo the user has accepted the changes that others made up to this version
 */
public record TargetState(long version, long writtenAt, long acceptedUpTo, DriveIdentity drive) {
    public static final TargetState UNKNOWN = new TargetState(-1, 0, -1, DriveIdentity.UNKNOWN);

    public TargetState at(long otherVersion, long time) {
        return new TargetState(
                otherVersion, time, otherVersion < 0 ? acceptedUpTo : Math.min(acceptedUpTo, otherVersion), drive);
    }

    public TargetState accepting(long upTo) {
        return new TargetState(version, writtenAt, upTo, drive);
    }

    public TargetState withDrive(DriveIdentity other) {
        return new TargetState(version, writtenAt, acceptedUpTo, other);
    }
}
