package dev.coffer.fs.volume;

/**
 * A file, directory or link, apart from its name. It survives rename and unlink. While anyone holds
 * a node, lookups return that same object, until the file is changed from outside.
 */
public interface Node {
  /** Returns a number that its volume never gives to another node. The root's is 1. */
  long id();

  Kind kind();

  /** Returns for how many more nanoseconds the name that led here may be taken to do so. */
  long nameLease();

  /** Returns a number that changes whenever content cached from this node must be dropped. */
  int contentVersion();

  /** Whether a frontend that is short of memory may have the system forget this node's name. */
  default boolean isDispensable() {
    // A program would see its working directory as deleted.
    return kind() != Kind.DIRECTORY;
  }
}
