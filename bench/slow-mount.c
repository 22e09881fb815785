/*
 * Shows a folder as a network mount would: each request of the kernel that a program waits for
 * takes one round trip, and many can be under way at once. Run by bench/slow-storage.
 *
 *     slow-mount FOLDER MOUNT_POINT MILLISECONDS
 *
 * It prints the kind of each such request on a line of its own.
 *
 * The kernel caches as it does for SMB and sshfs. It keeps names and attributes for one second,
 * and a file's pages until the next open. It keeps no missing names, and holds back no writes.
 * Listings come with attributes. There are no extended attributes and no fallocate.
 */
#define FUSE_USE_VERSION 35
#define _GNU_SOURCE

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fuse.h>
#include <fuse_lowlevel.h>
#include <linux/fuse.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define THREADS 96

typedef struct fuse_file_info Open;

/* The requests that take a round trip. FLUSH stands for a close, so RELEASE takes none. */
static const char *const KINDS[] = {
    [FUSE_LOOKUP] = "lookup",   [FUSE_GETATTR] = "getattr",     [FUSE_SETATTR] = "setattr",
    [FUSE_CREATE] = "create",   [FUSE_OPEN] = "open",           [FUSE_READ] = "read",
    [FUSE_WRITE] = "write",     [FUSE_FLUSH] = "close",         [FUSE_FSYNC] = "fsync",
    [FUSE_FSYNCDIR] = "fsync",  [FUSE_UNLINK] = "unlink",       [FUSE_MKDIR] = "mkdir",
    [FUSE_RMDIR] = "rmdir",     [FUSE_RENAME] = "rename",       [FUSE_RENAME2] = "rename",
    [FUSE_OPENDIR] = "opendir", [FUSE_READDIRPLUS] = "readdir", [FUSE_STATFS] = "statfs",
};

static useconds_t round_trip;

/* The working directory is the folder that is shown. */
static const char *below(const char *path) { return path[1] ? path + 1 : "."; }

static int result(long value) { return value < 0 ? -errno : value; }

static void *start(struct fuse_conn_info *connection, struct fuse_config *config) {
  connection->want &= ~(FUSE_CAP_READDIRPLUS_AUTO | FUSE_CAP_SPLICE_READ);
  config->entry_timeout = config->attr_timeout = 1;
  config->negative_timeout = 0;
  config->use_ino = config->hard_remove = config->nullpath_ok = 1;
  return NULL;
}

static int get_attributes(const char *path, struct stat *into, Open *file) {
  return result(file ? fstat(file->fh, into) : lstat(below(path), into));
}

static int set_mode(const char *path, mode_t mode, Open *file) {
  return result(file ? fchmod(file->fh, mode) : chmod(below(path), mode));
}

static int set_size(const char *path, off_t size, Open *file) {
  return result(file ? ftruncate(file->fh, size) : truncate(below(path), size));
}

static int set_times(const char *path, const struct timespec times[2], Open *file) {
  return result(file ? futimens(file->fh, times) : utimensat(AT_FDCWD, below(path), times, 0));
}

static int create_file(const char *path, mode_t mode, Open *file) {
  int descriptor = open(below(path), file->flags, mode);
  file->fh = descriptor;
  return descriptor < 0 ? -errno : 0;
}

static int open_file(const char *path, Open *file) { return create_file(path, 0, file); }

static int read_file(const char *path, char *into, size_t size, off_t at, Open *file) {
  return result(pread(file->fh, into, size, at));
}

static int write_file(const char *path, const char *from, size_t size, off_t at, Open *file) {
  return result(pwrite(file->fh, from, size, at));
}

static int flush_file(const char *path, Open *file) { return 0; }

static int sync_any(const char *path, int only_data, Open *file) { return 0; }

static int release_file(const char *path, Open *file) { return result(close(file->fh)); }

static int remove_file(const char *path) { return result(unlink(below(path))); }

static int make_folder(const char *path, mode_t mode) { return result(mkdir(below(path), mode)); }

static int remove_folder(const char *path) { return result(rmdir(below(path))); }

static int move(const char *from, const char *to, unsigned flags) {
  return result(renameat2(AT_FDCWD, below(from), AT_FDCWD, below(to), flags));
}

static int get_space(const char *path, struct statvfs *into) { return result(statvfs(".", into)); }

static int open_folder(const char *path, Open *folder) {
  folder->fh = (uintptr_t)opendir(below(path));
  return folder->fh ? 0 : -errno;
}

static int read_folder(const char *path, void *reply, fuse_fill_dir_t add, off_t at, Open *folder,
                       enum fuse_readdir_flags flags) {
  DIR *entries = (DIR *)folder->fh;
  struct stat about;
  seekdir(entries, at);
  for (struct dirent *entry; (entry = readdir(entries));) {
    if (fstatat(dirfd(entries), entry->d_name, &about, AT_SYMLINK_NOFOLLOW) == 0 &&
        add(reply, entry->d_name, &about, entry->d_off, FUSE_FILL_DIR_PLUS)) {
      break;
    }
  }
  return 0;
}

static int release_folder(const char *path, Open *folder) {
  return result(closedir((DIR *)folder->fh));
}

static const struct fuse_operations OPERATIONS = {
    .init = start,          .getattr = get_attributes, .chmod = set_mode,
    .truncate = set_size,   .utimens = set_times,      .create = create_file,
    .open = open_file,      .read = read_file,         .write = write_file,
    .flush = flush_file,    .fsync = sync_any,         .release = release_file,
    .unlink = remove_file,  .mkdir = make_folder,      .rmdir = remove_folder,
    .rename = move,         .statfs = get_space,       .opendir = open_folder,
    .readdir = read_folder, .fsyncdir = sync_any,      .releasedir = release_folder,
};

/* It waits here and not in the operations, of which libfuse may call several for one request. */
static void *serve(void *session) {
  struct fuse_buf request = {0};
  for (int size; (size = fuse_session_receive_buf(session, &request)) > 0 || size == -EINTR;) {
    if (size > 0) {
      uint32_t opcode = ((struct fuse_in_header *)request.mem)->opcode;
      if (opcode < sizeof KINDS / sizeof *KINDS && KINDS[opcode]) {
        puts(KINDS[opcode]);
        usleep(round_trip);
      }
      fuse_session_process_buf(session, &request);
    }
  }
  exit(0);
}

int main(int count, char **arguments) {
  struct fuse_args options = FUSE_ARGS_INIT(1, arguments);
  struct fuse *mount = fuse_new(&options, &OPERATIONS, sizeof OPERATIONS, NULL);
  if (count != 4 || !mount || chdir(arguments[1]) || fuse_mount(mount, arguments[2])) {
    fputs("usage: slow-mount FOLDER MOUNT_POINT MILLISECONDS, with absolute paths\n", stderr);
    return 1;
  }
  round_trip = atoi(arguments[3]) * 1000;
  umask(0);
  setlinebuf(stdout);
  for (int i = 1; i < THREADS; i++) {
    pthread_t thread;
    pthread_create(&thread, NULL, serve, fuse_get_session(mount));
  }
  serve(fuse_get_session(mount));
}
