package dev.coffer.cli.term;

import dev.coffer.fs.volume.Event;

/** Says what an event means, and what to do about it. */
public final class EventAdvice {
  private EventAdvice() {}

  public static String of(Event.Type kind) {
    return switch (kind) {
      case STORAGE_GONE -> "the vault's folder cannot be reached; connect its disk or share again";
      case DAMAGED -> "wait if it is syncing; else restore it from a backup, or run 'coffer check'";
      case NOT_DOWNLOADED -> "wait for the sync client, or have it keep the vault on this computer";
      case CONFLICT -> "a second version; compare the two, and delete or rename one";
      case UNKNOWN_ENTRY ->
          "its stored folder holds something that cannot be shown; run 'coffer check'";
      case HISTORY_GIVEN_UP -> "the disk was full, so the oldest history was deleted; make room";
      case NOT_KEPT_IN_HISTORY ->
          "history could not keep it, since it was too large or could not be read";
      case NOT_DELETED -> "deleting it failed; try again, and run 'coffer check' if it stays";
      case UNREADABLE -> "it cannot be read; check its owner, its mode and its disk, or exclude it";
      case NAME_COLLISION ->
          "left out, as another name there differs only in its Unicode form; rename one";
      case BAD_ENCODING -> "left out, as its name or its target is not valid Unicode; change that";
      case SPECIAL_FILE -> "left out, as a vault holds no pipe, socket, device or other view";
    };
  }
}
