/*
 * Stands in for WinFsp's DLL, whose driver cannot run under Wine. It is built against WinFsp's own
 * headers, so the Java callbacks meet the real structs. The drive is an empty folder or letter; a
 * test reaches the callbacks through the call_ functions.
 */
#define EXPORT __declspec(dllexport)
#define FSP_FUSE_SYM(prototype, ...) EXPORT prototype;

#include <assert.h>
#include <fuse/fuse.h>
#include <stdio.h>
#include <windows.h>
#include <winternl.h>

/* This header expects Microsoft's compiler, and a macro from winfsp.h. */
#undef _ReadWriteBarrier
#define FSP_API
#include <winfsp/fsctl.h>

static struct fuse_operations operations;
static struct fuse_conn_info connection;
static char options[1024];
static WCHAR place[MAX_PATH];
static HANDLE exited;

EXPORT long FspVersion(uint32_t *version) {
  const char *wanted = getenv("STAND_IN_VERSION");
  *version = wanted ? strtoul(wanted, 0, 16) : 0x20001;
  return 0;
}

static FSP_FSCTL_TRANSACT_REQ request = {.Kind = FspFsctlTransactCreateKind};

/* The context starts with a pointer to the request. Its header would declare this as imported. */
EXPORT void *FspFileSystemGetOperationContext(void) {
  static void *context[] = {&request, 0};
  return context;
}

struct fuse_chan *fuse_mount(const char *mount_point, struct fuse_args *arguments) {
  MultiByteToWideChar(CP_UTF8, 0, mount_point, -1, place, MAX_PATH);
  return (struct fuse_chan *)place;
}

struct fuse *fuse_new(struct fuse_chan *channel, struct fuse_args *arguments,
                      const struct fuse_operations *table, size_t size, void *data) {
  memset(&operations, 0, sizeof operations);
  memcpy(&operations, table, min(size, sizeof operations));
  snprintf(options, sizeof options, "%s", arguments->argv[arguments->argc - 1]);
  request.Req.Create.CreateOptions = 0;
  exited = CreateEventW(0, TRUE, FALSE, 0);
  return (struct fuse *)&operations;
}

/* Removes a letter's folder, with whatever programs have written to it. It follows no link. */
static BOOL remove_tree(const WCHAR *path) {
  DWORD attributes = GetFileAttributesW(path);
  if (!(attributes & FILE_ATTRIBUTE_DIRECTORY)) {
    return DeleteFileW(path);
  }
  WCHAR inner[2 * MAX_PATH];
  WIN32_FIND_DATAW found;
  snwprintf(inner, ARRAYSIZE(inner), L"%ls\\*", path);
  HANDLE search = attributes & FILE_ATTRIBUTE_REPARSE_POINT ? INVALID_HANDLE_VALUE : FindFirstFileW(inner, &found);
  if (search != INVALID_HANDLE_VALUE) {
    do {
      if (wcscmp(found.cFileName, L".") && wcscmp(found.cFileName, L"..")) {
        snwprintf(inner, ARRAYSIZE(inner), L"%ls\\%ls", path, found.cFileName);
        remove_tree(inner);
      }
    } while (FindNextFileW(search, &found));
    FindClose(search);
  }
  return RemoveDirectoryW(path);
}

/* Wine lists a letter that is defined, but opens it only through an entry in its own folder. */
static BOOL show_letter(BOOL is_shown) {
  WCHAR entry[MAX_PATH];
  snwprintf(entry, MAX_PATH, L"%ls\\dosdevices\\%lc:", _wgetenv(L"WINECONFIGDIR"), towlower(place[0]));
  if (!is_shown) {
    return remove_tree(entry) && DefineDosDeviceW(DDD_REMOVE_DEFINITION, place, 0);
  }
  return DefineDosDeviceW(0, place, entry) &&
         (CreateDirectoryW(entry, 0) || GetLastError() == ERROR_ALREADY_EXISTS);
}

/* As with WinFsp, a folder must not exist before, and is gone afterwards. */
int fuse_loop_mt(struct fuse *fuse) {
  BOOL is_letter = place[2] == 0;
  memset(&connection, 0, sizeof connection);
  operations.init(&connection);
  if (!(is_letter ? show_letter(TRUE) : CreateDirectoryW(place, 0))) {
    return -1;
  }
  WaitForSingleObject(exited, INFINITE);
  return (is_letter ? show_letter(FALSE) : RemoveDirectoryW(place)) ? 0 : -1;
}

void fuse_exit(struct fuse *fuse) { SetEvent(exited); }
void fuse_unmount(const char *mount_point, struct fuse_chan *channel) {}
void fuse_destroy(struct fuse *fuse) { CloseHandle(exited); }
void fuse_opt_free_args(struct fuse_args *arguments) {}

/* Each call answers in words, with errors named by the C library's own numbers. */
static char answer[65536];

#define SAY(...) (snprintf(answer, sizeof answer, __VA_ARGS__), answer)
#define NAME(error) case -error: return #error
#define CHECK(call) do { int result = (call); if (result < 0) return outcome(result); } while (0)
#define OPEN(number) (&(struct fuse_file_info){.fh = number})

static const char *outcome(int result) {
  switch (result) {
    NAME(ENOENT); NAME(EIO); NAME(EEXIST); NAME(EINVAL); NAME(EROFS); NAME(ENOSYS);
    NAME(ENOTEMPTY); NAME(ENAMETOOLONG); NAME(ENOTDIR); NAME(EISDIR); NAME(ELOOP);
    NAME(ERANGE); NAME(ENODATA);
    default: return SAY("%d", result);
  }
}

static const char *describe(const struct fuse_stat *stat) {
  return SAY("mode=%o links=%u size=%lld modified=%lld.%09lld born=%s", stat->st_mode, stat->st_nlink,
             stat->st_size, stat->st_mtim.tv_sec, stat->st_mtim.tv_nsec,
             stat->st_birthtim.tv_sec > 0 ? "yes" : "no");
}

EXPORT const char *call_settings(void) {
  return SAY("%s case-insensitive=%d read-only=%d flush=%d", options,
             !!(connection.want & FSP_FUSE_CAP_CASE_INSENSITIVE),
             !!(connection.want & FSP_FUSE_CAP_READ_ONLY), !!operations.flush);
}

/* Holds for the opens and creates that follow. */
EXPORT void set_write_through(int is_set) {
  request.Req.Create.CreateOptions = FILE_NON_DIRECTORY_FILE | (is_set ? FILE_WRITE_THROUGH : 0);
}

static BOOL WINAPI swallow(DWORD event) { return TRUE; }

/* WinFsp adds such a handler soon after its first mount. Its own also ends every loop. */
EXPORT void add_console_handler(void) { SetConsoleCtrlHandler(swallow, TRUE); }

/* Runs this process's console handlers, on a new thread as Windows does. */
EXPORT void press_ctrl_c(void) {
  void *routine = GetProcAddress(GetModuleHandleW(L"kernelbase"), "CtrlRoutine");
  CloseHandle(CreateThread(0, 0, routine, (void *)CTRL_C_EVENT, 0, 0));
}

EXPORT const char *call_getattr(const char *path) {
  struct fuse_stat stat = {0};
  CHECK(operations.getattr(path, &stat));
  return describe(&stat);
}

EXPORT const char *call_fgetattr(const char *path, int64_t number) {
  struct fuse_stat stat = {0};
  CHECK(operations.fgetattr(path, &stat, OPEN(number)));
  return describe(&stat);
}

EXPORT const char *call_statfs(void) {
  struct fuse_statvfs stat = {0};
  CHECK(operations.statfs("/", &stat));
  return SAY("bytes=%llu longest=%llu", stat.f_blocks * stat.f_frsize, stat.f_namemax);
}

static int add_name(void *list, const char *name, const struct fuse_stat *stat, fuse_off_t offset) {
  strcat(strcat(list, name), "/");
  return 0;
}

EXPORT const char *call_readdir(const char *path) {
  answer[0] = 0;
  CHECK(operations.readdir(path, answer, add_name, 0, OPEN(-1)));
  return answer;
}

/* As in WinFsp, attributes count only if the file system has announced them. */
static int add_size(void *list, const char *name, const struct fuse_stat *stat, fuse_off_t offset) {
  if (stat && (connection.want & FSP_FUSE_CAP_READDIR_PLUS)) {
    sprintf(strchr(list, 0), "%s mode=%o size=%lld/", name, stat->st_mode, stat->st_size);
  }
  return 0;
}

EXPORT const char *call_readdir_plus(const char *path) {
  answer[0] = 0;
  CHECK(operations.readdir(path, answer, add_size, 0, OPEN(-1)));
  return answer;
}

static DWORD WINAPI dispatch(void *rounds) {
  for (intptr_t left = (intptr_t)rounds; left > 0; left--) {
    call_getattr("/");
    call_statfs();
  }
  return 0;
}

/* Makes two calls in each round, on a thread that Java has not started, as WinFsp's are. */
EXPORT void call_from_own_thread(int rounds) {
  HANDLE thread = CreateThread(0, 0, dispatch, (void *)(intptr_t)rounds, 0, 0);
  WaitForSingleObject(thread, INFINITE);
  CloseHandle(thread);
}

EXPORT const char *call_getpath(const char *path) {
  CHECK(operations.getpath(path, answer, sizeof answer, OPEN(-1)));
  return answer;
}

EXPORT const char *call_readlink(const char *path) {
  CHECK(operations.readlink(path, answer, sizeof answer));
  return answer;
}

EXPORT const char *call_create(const char *path) {
  struct fuse_file_info file = {.flags = 2};
  CHECK(operations.create(path, 0700, &file));
  return SAY("%llu", file.fh);
}

EXPORT const char *call_open(const char *path, int flags) {
  struct fuse_file_info file = {.flags = flags};
  CHECK(operations.open(path, &file));
  return SAY("%llu", file.fh);
}

EXPORT const char *call_read(int64_t number, int64_t position) {
  memset(answer, 0, sizeof answer);
  CHECK(operations.read("", answer, sizeof answer - 1, position, OPEN(number)));
  return answer;
}

EXPORT const char *call_write(int64_t number, int64_t position, const char *text) {
  return outcome(operations.write("", text, strlen(text), position, OPEN(number)));
}

EXPORT const char *call_ftruncate(int64_t number, int64_t size) {
  return outcome(operations.ftruncate("", size, OPEN(number)));
}

EXPORT const char *call_utimens(const char *path, int64_t seconds, int64_t nanoseconds) {
  return outcome(operations.utimens(path, (struct fuse_timespec[]){{1, 0}, {seconds, nanoseconds}}));
}

EXPORT const char *call_setxattr(const char *path, const char *name, const char *value, int flags) {
  return outcome(operations.setxattr(path, name, value, strlen(value), flags));
}

EXPORT const char *call_getxattr(const char *path, const char *name, int room) {
  memset(answer, 0, sizeof answer);
  CHECK(operations.getxattr(path, name, answer, room));
  return answer;
}

EXPORT const char *call_listxattr(const char *path) {
  memset(answer, 0, sizeof answer);
  int length = operations.listxattr(path, answer, sizeof answer - 1);
  CHECK(length);
  for (int i = 0; i < length; i++) {
    answer[i] = answer[i] ? answer[i] : '/';
  }
  return answer;
}

EXPORT const char *call_removexattr(const char *path, const char *name) { return outcome(operations.removexattr(path, name)); }
EXPORT const char *call_fsync(int64_t number) { return outcome(operations.fsync("", 0, OPEN(number))); }
EXPORT const char *call_fsyncdir(const char *path) { return outcome(operations.fsyncdir(path, 0, OPEN(-1))); }
EXPORT const char *call_release(int64_t number) { return outcome(operations.release("", OPEN(number))); }
EXPORT const char *call_mkdir(const char *path) { return outcome(operations.mkdir(path, 0700)); }
EXPORT const char *call_rmdir(const char *path) { return outcome(operations.rmdir(path)); }
EXPORT const char *call_unlink(const char *path) { return outcome(operations.unlink(path)); }
EXPORT const char *call_rename(const char *from, const char *to) { return outcome(operations.rename(from, to)); }
EXPORT const char *call_symlink(const char *target, const char *path) { return outcome(operations.symlink(target, path)); }
