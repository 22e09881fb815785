package dev.coffer.fs.volume;

import dev.coffer.fs.store.FsException;

/** A volume that {@code coffer check} cannot examine, and that so explains its damage itself. */
public interface DamageReport {
  /** Says what to try about a damaged entry. */
  String adviceOnDamage();

  /**
   * Says which entries {@link Volume#unlisted} counts, and why. The text may hold clear names, and
   * must reach no log.
   */
  String describeUnlisted(Node directory) throws FsException;
}
