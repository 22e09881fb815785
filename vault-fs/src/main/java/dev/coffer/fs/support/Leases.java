package dev.coffer.fs.support;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * The clock for cached metadata. A <em>lease</em> is the time for which something that was read
 * from the store may be used without reading it again. It is one second, or zero for a shared
 * vault.
 */
public final class Leases {
  public static final long EXPIRED = 0;

  public static final Duration USUAL = Duration.ofSeconds(1);

  /** Runs the renewals that {@link #isDueForRenewal} calls for. */
  public final EarlyRenewals renewals = new EarlyRenewals();

  final StorageLatency latency = new StorageLatency();

  private final LongSupplier nanoClock;
  private final long origin;
  private final long length;

  public Leases(LongSupplier nanoClock, Duration length) {
    this.length = length.toNanos();
    this.nanoClock = nanoClock;
    this.origin = nanoClock.getAsLong();
  }

  /** Tells whether anything may be cached at all. */
  public boolean areGiven() {
    return length > 0;
  }

  public long newExpiry() {
    return now() + length;
  }

  public long expiryAfter(Duration time) {
    return now() + time.toNanos();
  }

  /** Returns the nanoseconds until {@code expiry}, or 0 once it has passed. */
  public long left(long expiry) {
    return Math.max(0, expiry - now());
  }

  public boolean holds(long expiry) {
    return expiry > now();
  }

  /** Tells whether the storage has lately taken milliseconds to answer, as a network mount does. */
  public boolean isStorageSlow() {
    return latency.isSlow();
  }

  /**
   * Tells whether metadata that is in use should be read again in the background. That is so on
   * slow storage, once half of the lease has passed.
   */
  public boolean isDueForRenewal(long expiry) {
    return latency.isSlow() && left(expiry) < length / 2;
  }

  long now() {
    return nanoClock.getAsLong() - origin;
  }
}
