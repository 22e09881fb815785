package dev.coffer.fuse.jnr;

import jnr.ffi.LibraryLoader;
import jnr.ffi.annotations.Encoding;
import jnr.ffi.types.int64_t;

/** The test's side of {@code winfsp-stand-in.c}. */
@Encoding("UTF-8")
public interface StandIn {
  String PROPERTY = "jnrfuse.winfsp.path";

  static StandIn load() {
    return LibraryLoader.create(StandIn.class).failImmediately().load(System.getProperty(PROPERTY));
  }

  void set_write_through(int isSet);

  void add_console_handler();

  void press_ctrl_c();

  String call_settings();

  String call_getattr(String path);

  String call_fgetattr(String path, @int64_t long number);

  String call_statfs();

  String call_readdir(String path);

  String call_readdir_plus(String path);

  void call_from_own_thread(int rounds);

  String call_getpath(String path);

  String call_readlink(String path);

  String call_create(String path);

  String call_open(String path, int flags);

  String call_read(@int64_t long number, @int64_t long position);

  String call_write(@int64_t long number, @int64_t long position, String text);

  String call_ftruncate(@int64_t long number, @int64_t long size);

  String call_utimens(String path, @int64_t long seconds, @int64_t long nanoseconds);

  String call_fsync(@int64_t long number);

  String call_fsyncdir(String path);

  String call_release(@int64_t long number);

  String call_setxattr(String path, String name, String value, int flags);

  String call_getxattr(String path, String name, int room);

  String call_listxattr(String path);

  String call_removexattr(String path, String name);

  String call_mkdir(String path);

  String call_rmdir(String path);

  String call_unlink(String path);

  String call_rename(String from, String to);

  String call_symlink(String target, String path);
}
