package dev.coffer.fuse.jnr.ffi;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Space;
import dev.coffer.fs.store.Times;
import dev.coffer.fs.system.Os;
import dev.coffer.fs.volume.Attributes;
import dev.coffer.fs.volume.Name;
import dev.coffer.fuse.common.FileModes;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.function.Function;
import jnr.ffi.Pointer;
import jnr.ffi.Struct;
import org.jspecify.annotations.Nullable;
import ru.serce.jnrfuse.struct.FileStat;
import ru.serce.jnrfuse.struct.Statvfs;
import ru.serce.jnrfuse.struct.Timespec;

/** Fills and reads the drivers' structs, whose layout on each system jnr-fuse knows. */
public final class Structs {
  private static final int BLOCK = 4096;
  private static final int SECTOR = 512;

  /** Programs size their buffers by this. It is the most that libfuse takes in one request. */
  private static final int PREFERRED_IO_SIZE = 128 * 1024;

  private static final long UTIME_NOW = Os.MAC.isCurrent() ? -1 : (1 << 30) - 1;
  private static final long UTIME_OMIT = Os.MAC.isCurrent() ? -2 : (1 << 30) - 2;

  /** macOS counts blocks in 32 bits. */
  private static final long MAX_BLOCKS = Os.MAC.isCurrent() ? 0xffff_ffffL : Long.MAX_VALUE;

  private static final Field INODE = Field.of(stat -> FileStat.of(stat).st_ino);
  private static final Field MODE = Field.of(stat -> FileStat.of(stat).st_mode);
  private static final Field LINKS = Field.of(stat -> FileStat.of(stat).st_nlink);
  private static final Field UID = Field.of(stat -> FileStat.of(stat).st_uid);
  private static final Field GID = Field.of(stat -> FileStat.of(stat).st_gid);
  private static final Field SIZE = Field.of(stat -> FileStat.of(stat).st_size);
  private static final Field BLOCKS = Field.of(stat -> FileStat.of(stat).st_blocks);
  private static final Field IO_SIZE = Field.of(stat -> FileStat.of(stat).st_blksize);
  private static final Time ACCESSED = Time.of(stat -> FileStat.of(stat).st_atim);
  private static final Time MODIFIED = Time.of(stat -> FileStat.of(stat).st_mtim);
  private static final Time CHANGED = Time.of(stat -> FileStat.of(stat).st_ctim);
  private static final @Nullable Time CREATED =
      new FileStat(jnr.ffi.Runtime.getSystemRuntime()).st_birthtime == null
          ? null
          : Time.of(stat -> FileStat.of(stat).st_birthtime);

  private static final Time TIMESPEC = Time.of(Timespec::of);
  private static final int TIMESPEC_SIZE =
      Struct.size(Timespec.of(Natives.zeros(Field.MAX_STRUCT_SIZE)));

  /** The place of a {@code timespec}. */
  private record Time(Field seconds, Field nanos) {
    static Time of(Function<Pointer, Timespec> member) {
      return new Time(
          Field.of(struct -> member.apply(struct).tv_sec),
          Field.of(struct -> member.apply(struct).tv_nsec));
    }

    void set(Pointer struct, Instant time) {
      seconds.set(struct, time.getEpochSecond());
      nanos.set(struct, time.getNano());
    }
  }

  private Structs() {}

  public static void put(Attributes from, Pointer into) {
    INODE.set(into, from.inode());
    MODE.set(into, FileModes.of(from));
    LINKS.set(into, from.links());
    UID.set(into, from.uid());
    GID.set(into, from.gid());
    SIZE.set(into, from.size());
    BLOCKS.set(into, (from.size() + SECTOR - 1) / SECTOR);
    IO_SIZE.set(into, PREFERRED_IO_SIZE);
    ACCESSED.set(into, from.accessed());
    MODIFIED.set(into, from.modified());
    CHANGED.set(into, from.changed());
    if (CREATED != null) {
      CREATED.set(into, from.created());
    }
  }

  public static void putSpace(Space space, Pointer into) {
    Statvfs stat = Statvfs.of(into);
    stat.f_bsize.set(BLOCK);
    stat.f_frsize.set(BLOCK);
    stat.f_blocks.set(Math.min(MAX_BLOCKS, space.total() / BLOCK));
    stat.f_bfree.set(Math.min(MAX_BLOCKS, space.free() / BLOCK));
    stat.f_bavail.set(Math.min(MAX_BLOCKS, space.usable() / BLOCK));
    stat.f_namemax.set(Name.MAX_NEW_BYTES);
  }

  public static Times times(Pointer pair) throws FsException {
    return new Times(time(pair), time(pair.slice(TIMESPEC_SIZE)), null);
  }

  private static @Nullable Instant time(Pointer time) throws FsException {
    long nanos = TIMESPEC.nanos.get(time);
    if (nanos == UTIME_OMIT) {
      return null;
    }
    try {
      return nanos == UTIME_NOW
          ? Instant.now()
          : Instant.ofEpochSecond(TIMESPEC.seconds.get(time), nanos);
    } catch (DateTimeException e) {
      throw new FsException(Errno.EINVAL);
    }
  }
}
